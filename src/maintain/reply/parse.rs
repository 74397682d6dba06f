//! Reads an agent's reply to a work order, as models and people write it.
//!
//! Only what surrounds a line is forgiven: fences, bullets, backticks and the spelling of a path.
//! The tag and everything after it stay as typed.

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::{Status, input};
use crate::index::volume;

/// One line of the reply, or one item of its JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub typed: String,
    /// What it could mean, the literal reading first: a file may well be called `1. Intro.md`.
    pub readings: Vec<Reading>,
    /// The source digest that a JSON item states.
    pub digest: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The path or bare name. Empty for `reviewed` alone.
    pub name: String,
    pub says: Says,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Says {
    /// The entry from its tag's opening bracket on.
    Entry(String),
    Keep,
    Remove,
    Reviewed,
}

/// The lines that are neither blank nor a fence. `name` says where the text came from.
pub fn parse(text: &str, name: &str) -> Result<Vec<Line>> {
    let is_fence = |line: &str| {
        let language = line.trim_start_matches(['`', '~']);
        line.len() - language.len() >= 3 && !language.contains(['[', '`'])
    };
    // Files that were joined keep the byte order mark of each.
    let lines = (1..).zip(
        text.lines()
            .map(|line| line.trim_start_matches('\u{feff}').trim()),
    );
    let lines: Vec<_> = lines
        .filter(|(_, line)| !line.is_empty() && !is_fence(line))
        .collect();
    if lines.first().is_some_and(|(_, first)| opens_json(first)) {
        let json = lines
            .iter()
            .map(|(_, line)| *line)
            .collect::<Vec<_>>()
            .join("\n");
        return from_json(&input::parse_json(&json, name)?, name);
    }
    Ok(lines
        .into_iter()
        .map(|(number, typed)| Line::new(number, typed))
        .collect())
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

/// dsh-aoci's forms: a list of lines or of `{new_entry}` objects, alone or under `entries`, or one such object.
fn from_json(json: &Value, name: &str) -> Result<Vec<Line>> {
    let list = json.get("entries").unwrap_or(json);
    let items = list
        .as_array()
        .map_or(std::slice::from_ref(list), Vec::as_slice);
    let read = |(number, item): (usize, &Value)| {
        let typed = item
            .as_str()
            .or(item["new_entry"].as_str())
            .ok_or_else(|| {
                Error::usage(
                    Status::BadJson,
                    format!(
                        "item {number} of {name} is neither a line nor an object with new_entry"
                    ),
                )
            })?;
        let mut line = Line::new(number, typed.trim());
        line.digest = item["source_sha256"].as_str().map(str::to_owned);
        if let Some(path) = item["path"]
            .as_str()
            .or(item["object_ref"].as_str())
            .map(normalize)
        {
            // A line that names another file than its item does is left to stand or fall by its own name.
            line.readings
                .iter_mut()
                .filter(|r| bare(&r.name) == bare(&path))
                .for_each(|r| r.name = path.clone());
        }
        Ok(line)
    };
    (1..).zip(items).map(read).collect()
}

impl Line {
    fn new(number: usize, typed: &str) -> Self {
        let mut readings: Vec<_> = [typed, undecorated(typed)]
            .into_iter()
            .filter_map(reading)
            .collect();
        readings.dedup();
        Self {
            number,
            typed: typed.to_owned(),
            readings,
            digest: None,
        }
    }
}

/// Without a bullet, a list number or the order's line count before it, and without backticks around it.
fn undecorated(line: &str) -> &str {
    let is_marker = |word: &str| {
        let digits = word.trim_end_matches(['.', ')']);
        ["-", "*", "+", "•", ">"].contains(&word)
            || (!digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
    };
    let line = line
        .split_once(char::is_whitespace)
        .filter(|(word, _)| is_marker(word))
        .map_or(line, |(_, rest)| rest);
    let line = line.trim_start();
    let ticks = &line[..line.len() - line.trim_start_matches('`').len()];
    let inner = line[ticks.len()..].strip_suffix(ticks);
    // In "`a.rs`[CG5T]: … S:see `b`" the first backtick closes after the name, and the last belongs to S.
    inner
        .filter(|inner| volume::split(inner).is_none_or(|parts| !parts.name.contains('`')))
        .map_or(line, str::trim)
}

fn reading(line: &str) -> Option<Reading> {
    if let Some(volume::Parts { name, tag, rest }) = volume::split(line) {
        return Some(Reading {
            name: normalize(name),
            says: Says::Entry(format!("[{tag}]:{rest}")),
        });
    }
    let (verb, name) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let says = match verb.trim_end_matches(':').to_lowercase().as_str() {
        "keep" => Says::Keep,
        "remove" => Says::Remove,
        "reviewed" => Says::Reviewed,
        _ => return None,
    };
    Some(Reading {
        name: normalize(name),
        says,
    })
}

fn normalize(name: &str) -> String {
    let name = name.trim();
    let unquoted = ["`", "\"", "'", "**"]
        .into_iter()
        .find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.unwrap_or(name).replace('\\', "/");
    name.strip_prefix("code:")
        .unwrap_or(&name)
        .trim_start_matches("./")
        .to_owned()
}

/// The last name of a path, with which a Volume's line starts.
pub fn bare(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
