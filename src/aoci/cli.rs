//! aoci's command line: running it, and reading `verify` and `check`.

use std::io;
use std::time::Duration;

use serde_json::Value;

use crate::aoci::reply::excerpt;
use crate::aoci::{Aoci, Facts};
use crate::base::error::{Error, Result};
use crate::base::process::Output;
use crate::base::{Status, process};

/// A finished aoci command, whatever its exit code.
#[derive(Clone, Debug)]
pub struct Ran {
    /// Its words after `aoci --repo ROOT`.
    pub command: String,
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The report or error envelope that `--json` printed.
    pub fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.stdout).map_err(|_| {
            let error = Error::unusable(
                Status::BadReply,
                format!("aoci {} printed no JSON (exit {})", self.command, self.code),
            );
            with_stderr(error.detail(excerpt(&self.stdout)), &self.stderr)
        })
    }

    /// aoci's own words for a failure.
    pub fn complaint(&self) -> String {
        let message = self
            .json()
            .ok()
            .and_then(|envelope| Some(envelope["message"].as_str()?.to_owned()));
        message.unwrap_or_else(|| {
            excerpt(if self.stderr.is_empty() {
                &self.stdout
            } else {
                &self.stderr
            })
        })
    }

    /// The run, if it exited 0.
    pub fn ok(self) -> Result<Self> {
        match self.code {
            0 => Ok(self),
            code => Err(Error::no(
                Status::AociRefused,
                format!("aoci {} failed (exit {code})", self.command),
            )
            .detail(self.complaint())),
        }
    }
}

/// The two commands that give a verdict. They share one assessment, and `check` adds aoci's gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    Verify,
    Check,
}

impl Gate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Verify => "verify",
            Self::Check => "check",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Assessment {
    pub gate: Gate,
    pub ran: Ran,
    /// `None` when aoci could not tell: no index, an unreadable one, or a legacy single file.
    pub facts: Option<Facts>,
}

impl Assessment {
    pub fn passed(&self) -> bool {
        self.ran.code == 0 && self.facts.as_ref().is_some_and(Facts::aligned)
    }
}

impl Aoci {
    /// Runs a command that changes nothing.
    pub fn run(&self, args: &[&str]) -> Result<Ran> {
        self.ran(
            args,
            self.timeout,
            process::run(self.command(args), &[], self.timeout),
        )
    }

    /// Runs a command that writes. It gets at least five minutes, since a scan reads the whole tree.
    pub fn write(&self, args: &[&str]) -> Result<Ran> {
        self.require_writable(&format!("aoci {}", args.first().unwrap_or(&"")))?;
        let timeout = self.timeout.max(Duration::from_secs(300));
        self.ran(
            args,
            timeout,
            process::run(self.command(args), &[], timeout),
        )
    }

    /// Runs a command that leaves a process behind on purpose.
    pub fn run_detaching(&self, args: &[&str]) -> Result<Ran> {
        self.ran(
            args,
            self.timeout,
            process::run_detaching(self.command(args), self.timeout),
        )
    }

    pub fn assess(&self, gate: Gate) -> Result<Assessment> {
        let ran = self.run(&[gate.name(), "--json"])?;
        let governance = ran
            .json()?
            .get_mut("governance")
            .map(Value::take)
            .filter(Value::is_object);
        let facts = governance
            .map(|governance| crate::base::json::typed(governance, "governance report"))
            .transpose()?;
        Ok(Assessment { gate, ran, facts })
    }

    /// Runs the gates side by side.
    pub fn assess_all(&self, gates: &[Gate]) -> Result<Vec<Assessment>> {
        std::thread::scope(|scope| {
            let running: Vec<_> = gates
                .iter()
                .map(|gate| scope.spawn(|| self.assess(*gate)))
                .collect();
            running.into_iter().map(process::joined).collect()
        })
    }

    fn ran(&self, args: &[&str], timeout: Duration, output: io::Result<Output>) -> Result<Ran> {
        let command = args.join(" ");
        let Output {
            code,
            stdout,
            stderr_tail,
        } = output.map_err(|cause| match cause.kind() {
            io::ErrorKind::TimedOut => self.timed_out(&command, timeout),
            _ => self.cannot_run(&cause),
        })?;
        let killed = || {
            with_stderr(
                Error::unusable(Status::AociDied, format!("aoci {command} was killed")),
                &stderr_tail,
            )
        };
        let code = code.ok_or_else(killed)?;
        Ok(Ran {
            command,
            code,
            stdout: String::from_utf8_lossy(&stdout).into_owned(),
            stderr: stderr_tail,
        })
    }

    pub fn cannot_run(&self, cause: &io::Error) -> Error {
        Error::unusable(
            Status::AociUnusable,
            format!("cannot run {}: {cause}", self.binary.path),
        )
    }

    pub fn timed_out(&self, during: &str, timeout: Duration) -> Error {
        Error::unusable(
            Status::AociTimeout,
            format!("aoci did not answer {during} within {timeout:?}"),
        )
        .detail("A large repository may need a longer --timeout-ms.")
    }
}

pub fn with_stderr(error: Error, tail: &str) -> Error {
    if tail.is_empty() {
        error
    } else {
        error.detail("The end of its stderr:").detail(tail)
    }
}
