//! The one error type, and the exit codes.

use std::fmt;

use crate::base::Status;
use crate::base::next::Next;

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
    /// A stable word for scripts: the `status` of `--json`.
    pub status: Status,
    /// One line that names the cause.
    pub message: String,
    /// Further lines: evidence and advice.
    pub details: Vec<String>,
    pub next: Option<Next>,
}

impl Error {
    pub fn no(status: Status, message: impl Into<String>) -> Self {
        Self::new(Exit::No, status, message.into())
    }

    pub fn usage(status: Status, message: impl Into<String>) -> Self {
        Self::new(Exit::Usage, status, message.into())
    }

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
        self.details
            .extend(text.as_ref().lines().map(str::to_owned));
        self
    }

    pub fn next(mut self, next: Next) -> Self {
        self.next = Some(next);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// An `anyhow` chain is how I/O failures arrive, each with the name of its file.
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::unusable(Status::IoError, format!("{error:#}"))
    }
}
