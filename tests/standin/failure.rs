//! A refusal, in the terms that both the command line and the tools report.

use std::fmt;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }

    pub fn bad_args(message: impl ToString) -> Self {
        Self::new("bad_args", message)
    }

    pub fn conflict(message: impl ToString) -> Self {
        Self::new("write_conflict", message)
    }

    pub fn exit_code(&self) -> u8 {
        match self.code {
            "usage" => 1,
            "internal" => 10,
            "not_initialized"
            | "config"
            | "database_source_not_found"
            | "database_credential_env_missing" => 3,
            _ => 2,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{}] {}", self.code, self.message)
    }
}
