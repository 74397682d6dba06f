//! What a command has to say, before it is text or JSON.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::{Exit, Next, Status, text};

/// A first line, a body and a next step. Text that is added is escaped, so that it cannot forge a line of output.
#[derive(Clone, Debug)]
pub struct Report {
    pub exit: Exit,
    pub status: Status,
    /// The first line.
    pub headline: String,
    /// Whole lines, each with its line end.
    pub body: String,
    pub next: Option<Next>,
    /// Further members of the `--json` object.
    pub fields: Map<String, Value>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A first line, a body that is paged if it is too long, notes and a next step.
    Guided,
    /// The command has cut its own page.
    Paged,
    /// The body is all that is printed, as it is.
    Raw,
}

impl Report {
    pub fn new(exit: Exit, status: Status, headline: impl Into<String>) -> Self {
        let headline = headline.into();
        Self {
            exit,
            status,
            headline,
            body: String::new(),
            next: None,
            fields: Map::new(),
            form: Form::Guided,
        }
    }

    /// Exit 0.
    pub fn done(status: Status, headline: impl Into<String>) -> Self {
        Self::new(Exit::Done, status, headline)
    }

    /// Exit 1.
    pub fn no(status: Status, headline: impl Into<String>) -> Self {
        Self::new(Exit::No, status, headline)
    }

    /// Adds one line. Line ends inside `line` are spelled out, so a file name may be part of it.
    pub fn line(mut self, line: impl AsRef<str>) -> Self {
        self.body.push_str(&text::escape_line(line.as_ref()));
        self.body.push('\n');
        self
    }

    pub fn lines(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// Adds text that has lines of its own.
    pub fn block(self, text: &str) -> Self {
        self.lines(text.lines())
    }

    pub fn next(mut self, next: impl Into<Option<Next>>) -> Self {
        self.next = next.into();
        self
    }

    pub fn field(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(
            name.to_owned(),
            serde_json::to_value(value).unwrap_or_default(),
        );
        self
    }

    /// Says that the body is one page already, cut to fit the output limit.
    pub fn paged(mut self) -> Self {
        self.form = Form::Paged;
        self
    }

    /// Prints `text` alone, unpaged and unguarded: for a format that has its own escaping.
    pub fn raw(mut self, text: String) -> Self {
        self.body = text;
        self.form = Form::Raw;
        self
    }
}
