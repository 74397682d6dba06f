//! Lines about entries as models and people type them: replies to an order, and answers to a challenge.
//!
//! Only what surrounds a line is forgiven: fences, bullets and backticks. What is inside stays as typed.

use serde_json::Value;

use super::entry::Parts;
use crate::base::{Error, Result, Status, input, text};

const MOST_LINES: usize = 50_000;

pub enum Typed<'a> {
    /// Those that are neither blank nor a fence, each with its number.
    Lines(Vec<(usize, &'a str)>),
    Json(Value),
}

/// `name` says where the text came from.
pub fn read<'a>(text: &'a str, name: &str) -> Result<Typed<'a>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        // Files that were joined keep the byte order mark of each.
        let line = line.trim_start_matches('\u{feff}').trim();
        let language = line.trim_start_matches(['`', '~']);
        let is_fence = line.len() - language.len() >= 3 && !language.contains(['[', '`']);
        if !line.is_empty() && !is_fence {
            lines.push((number, line));
        }
        require_within_limit(lines.len(), name)?;
    }
    if !lines.first().is_some_and(|(_, first)| opens_json(first)) {
        return Ok(Typed::Lines(lines));
    }
    // Objects take far more memory than their text, so they are counted before they are made.
    require_within_limit(text.matches('{').count().saturating_sub(1), name)?;
    let json: Vec<_> = lines.into_iter().map(|(_, line)| line).collect();
    input::parse_json(&json.join("\n"), name).map(Typed::Json)
}

pub fn require_within_limit(lines: usize, name: &str) -> Result<()> {
    if lines <= MOST_LINES {
        return Ok(());
    }
    let message = format!(
        "{name} has more than the limit of {} lines",
        text::thousands(MOST_LINES)
    );
    Err(Error::usage(Status::InputTooLarge, message))
}

/// `[id].tsx[CG5T]: …` and `{{name}}.txt[CG5T]: …` do not.
fn opens_json(line: &str) -> bool {
    let rest = |open| {
        line.strip_prefix(open)
            .map(|rest: &str| rest.trim_start().chars().next())
    };
    matches!(rest('{'), Some(None | Some('"' | '}')))
        || matches!(rest('['), Some(None | Some('"' | '{' | ']')))
}

/// The line without its bullet and backticks.
pub fn unbulleted(line: &str) -> &str {
    match line.split_once(char::is_whitespace) {
        Some(("-" | "*" | "+" | "•" | ">", rest)) => unquoted(rest.trim_start()),
        _ => unquoted(line),
    }
}

/// The same without the number of a list's item, and that number.
pub fn undecorated(line: &str) -> (Option<usize>, &str) {
    let rest = unbulleted(line);
    let numbered = rest
        .split_once(char::is_whitespace)
        .and_then(|(word, after)| {
            let digits = word
                .trim_start_matches('#')
                .trim_end_matches(['.', ':', ')']);
            Some((Some(digits.parse().ok()?), unquoted(after.trim_start())))
        });
    numbered.unwrap_or((None, rest))
}

fn unquoted(line: &str) -> &str {
    let inner = line.trim_start_matches('`');
    let ticks = &line[..line.len() - inner.len()];
    // In "`a.rs`[CG5T]: … S:see `b`" the first backtick closes after the name, and the last belongs to S.
    match inner.strip_suffix(ticks) {
        Some(inner) if Parts::of(inner).is_none_or(|parts| !parts.name.contains('`')) => {
            inner.trim()
        }
        _ => line,
    }
}
