//! The one error type, and the exit codes.

use std::fmt;

use super::next::Next;
use super::status::Status;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How an invocation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    /// Done, or the next step was handed over.
    Done = 0,
    /// The answer is no: drift, a tool error, a refused entry, a blocker.
    No = 1,
    /// Bad usage or bad input.
    Usage = 2,
    /// aoci, Git or the disk is unusable.
    Unusable = 3,
    /// Ctrl-C or SIGTERM.
    Interrupted = 130,
}

impl From<Exit> for std::process::ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// What went wrong, why, and what to run about it.
#[derive(Clone, Debug)]
pub struct Error {
    pub exit: Exit,
    pub status: Status,
    /// One line that names the cause.
    pub message: String,
    /// Further lines: evidence and advice.
    pub details: Vec<Detail>,
    pub next: Option<Next>,
}

/// A line of an error. Only the command line knows how to spell the command that ends it.
#[derive(Clone, Debug)]
pub struct Detail {
    pub text: String,
    pub command: Option<Next>,
}

impl Error {
    /// The command worked, and its answer is no. It exits 1.
    pub fn no(status: Status, message: impl Into<String>) -> Self {
        Self::new(Exit::No, status, message.into())
    }

    /// The command line or the input is wrong. It exits 2.
    pub fn usage(status: Status, message: impl Into<String>) -> Self {
        Self::new(Exit::Usage, status, message.into())
    }

    /// aoci, Git or the disk failed. It exits 3.
    pub fn unusable(status: Status, message: impl Into<String>) -> Self {
        Self::new(Exit::Unusable, status, message.into())
    }

    fn new(exit: Exit, status: Status, message: String) -> Self {
        Self {
            exit,
            status,
            message,
            details: Vec::new(),
            next: None,
        }
    }

    /// Adds each line of `text` below the message.
    pub fn detail(mut self, text: impl AsRef<str>) -> Self {
        for line in text.as_ref().lines() {
            self = self.line(line, None);
        }
        self
    }

    /// Adds exactly one line, so a file's name may be part of `text`.
    pub fn line(mut self, text: impl Into<String>, command: impl Into<Option<Next>>) -> Self {
        self.details.push(Detail {
            text: text.into(),
            command: command.into(),
        });
        self
    }

    /// Says that no `next:` can settle this, and what someone has to do.
    pub fn needs_person(self, task: impl fmt::Display, command: impl Into<Option<Next>>) -> Self {
        self.line(format!("This needs a person: {task}"), command)
    }

    pub fn next(mut self, next: impl Into<Option<Next>>) -> Self {
        self.next = next.into();
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// I/O failures arrive as `anyhow` errors, whose context names the file.
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::unusable(Status::IoError, format!("{error:#}"))
    }
}
