//! A command of the driver's, what it printed over all its pages, and the bounds on each page.

use camino::Utf8Path;

use super::fault::{Checked, Rule};
use super::said::Said;
use crate::support::Run;

const DEFAULT_MAX_BYTES: usize = 48_000;
const MAX_LINES: usize = 1_900;

#[derive(Clone)]
pub struct Command {
    /// As a shell takes it. With a reply it holds `FILE`.
    pub line: String,
    pub reply: Option<Written>,
}

/// A reply, and what its author means by it.
#[derive(Clone)]
pub struct Written {
    pub order: usize,
    pub bytes: Vec<u8>,
    pub says: Vec<Said>,
    pub is_piped: bool,
    pub is_flawed: bool,
}

impl Written {
    /// Whether `output` has accepted every line.
    pub fn is_taken(&self, output: &Output) -> bool {
        output.exit != 2 && !self.is_flawed && !output.verdict.contains("refused")
    }
}

impl Command {
    pub fn plain(line: impl Into<String>) -> Self {
        Self {
            line: line.into(),
            reply: None,
        }
    }

    pub fn is_the_drivers(&self) -> bool {
        // The program's path may be quoted, and hold spaces.
        let mut words = self.line.split([' ', '\'', '"']);
        words.any(|word| Utf8Path::new(word).file_stem() == Some("aoci-driver"))
    }

    /// Whether it ends a stop of Git's.
    pub fn goes_on(&self) -> bool {
        let words = ["--continue", "--skip", "commit"];
        !self.is_the_drivers() && words.iter().any(|word| self.has_word(word))
    }

    pub fn has_word(&self, wanted: &str) -> bool {
        self.line.split(' ').any(|word| word == wanted)
    }

    pub fn value_of(&self, flag: &str) -> Option<&str> {
        let mut words = self.line.split([' ', '=']);
        words.find(|word| *word == flag)?;
        words.next()
    }
}

#[derive(Clone)]
pub struct Output {
    pub exit: i32,
    pub verdict: String,
    pub text: String,
    /// Of the last page.
    pub next: Option<Command>,
    pub was_killed: bool,
}

impl Output {
    pub fn of(pages: &[Run], was_killed: bool) -> Self {
        let mut text = String::new();
        for page in pages {
            text += &page.stdout;
            text += &page.stderr;
        }
        Self {
            exit: pages[0].exit,
            verdict: pages[0].first_line().to_owned(),
            text,
            next: pages[pages.len() - 1].next().map(Command::plain),
            was_killed,
        }
    }

    pub fn says_aligned(&self) -> bool {
        self.verdict.starts_with("aligned")
    }

    /// Whether it ends a merge.
    pub fn has_staged(&self) -> bool {
        self.text.contains("the index is staged")
    }

    pub fn needs_a_person(&self) -> bool {
        self.text.to_lowercase().contains("needs a person")
    }
}

pub fn has_another_page(page: &Run) -> bool {
    page.next()
        .is_some_and(|next| Command::plain(next).has_word("page"))
}

pub fn check_bounds(page: &Run, max_bytes: Option<usize>) -> Checked {
    if !(0..=3).contains(&page.exit) {
        return Rule::BadExit.broken(format!("exit {}", page.exit));
    }
    let limit = max_bytes.unwrap_or(DEFAULT_MAX_BYTES);
    let bytes = page.stdout.len() + page.stderr.len();
    let lines = page.stdout.lines().count() + page.stderr.lines().count();
    if bytes > limit || lines > MAX_LINES {
        return Rule::OverLimit.broken(format!(
            "{bytes} bytes in {lines} lines, where the limits are {limit} and {MAX_LINES}"
        ));
    }
    Ok(())
}
