//! aoci's command line: running it, and reading `verify` and `check`.

use std::io;
use std::process::Command;
use std::time::Duration;

use camino::Utf8Path;
use serde_json::Value;

use super::facts::Facts;
use super::refusal::Refusal;
use super::reply::excerpt;
use crate::base::process::{self, Output};
use crate::base::{Environment, Error, Result, Settings, Status, files, json, threads};
use crate::store::{Binary, Repo, workspace};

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

    /// Why it failed. A later aoci gives some codes apart from the message.
    pub fn refusal(&self) -> Refusal {
        let envelope = self.json().unwrap_or_default();
        let by_code = envelope["error_code"].as_str().and_then(Refusal::of_code);
        by_code.unwrap_or_else(|| Refusal::of(&self.complaint()))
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Gate {
    Verify,
    Check,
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
        self.ran.code == 0
            && self
                .facts
                .as_ref()
                .is_some_and(|facts| facts.governance_aligned)
    }
}

/// A checked aoci, aimed at one repository.
pub struct Aoci<'a> {
    pub binary: &'a Binary,
    pub root: &'a Utf8Path,
    pub settings: &'a Settings,
    env: Environment,
}

impl<'a> Aoci<'a> {
    pub fn new(binary: &'a Binary, repo: &'a Repo, settings: &'a Settings) -> Self {
        let mut env = settings.child_env.clone();
        // aoci takes a lock in the temp folder for every write, and fails obscurely without one.
        if !settings.read_only
            && tempfile::tempfile().is_err()
            && let Ok(temp) = workspace::open(repo).map(|dir| dir.join("aoci-temp"))
            && files::writable(&temp)
        {
            ["TMPDIR", "TMP", "TEMP"]
                .iter()
                .for_each(|name| env.set(name, &temp));
        }
        Self {
            binary,
            root: &repo.root,
            settings,
            env,
        }
    }

    pub(super) fn command(&self, args: &[&str]) -> Command {
        let mut command = process::command(&self.binary.path, &self.env);
        command
            .arg("--repo")
            .arg(self.root)
            .args(args)
            .current_dir(self.root);
        command
    }

    /// Runs a command that changes nothing.
    pub fn run(&self, args: &[&str]) -> Result<Ran> {
        let timeout = self.settings.timeout;
        self.ran(
            args,
            timeout,
            process::run(self.command(args), &[], timeout),
        )
    }

    /// Runs a command that writes. It gets at least five minutes, since a scan reads the whole tree.
    pub fn write(&self, args: &[&str]) -> Result<Ran> {
        require_writable(self.settings, &format!("aoci {}", args[0]))?;
        let timeout = self.settings.timeout.max(Duration::from_secs(300));
        self.ran(
            args,
            timeout,
            process::run(self.command(args), &[], timeout),
        )
    }

    /// Runs a command that leaves a process behind on purpose.
    pub fn run_detaching(&self, args: &[&str]) -> Result<Ran> {
        let timeout = self.settings.timeout;
        let output = process::run_detaching(self.command(args), timeout);
        self.ran(args, timeout, output)
    }

    fn assess(&self, gate: Gate) -> Result<Assessment> {
        let ran = self.run(&[&gate.to_string(), "--json"])?;
        let governance = ran
            .json()?
            .get_mut("governance")
            .map(Value::take)
            .filter(Value::is_object);
        let facts = governance
            .map(|governance| json::typed(governance, "governance report"))
            .transpose()?;
        Ok(Assessment { gate, ran, facts })
    }

    /// Runs the gates side by side.
    pub(super) fn assess_all(&self, gates: &[Gate]) -> Result<Vec<Assessment>> {
        std::thread::scope(|scope| {
            let running: Vec<_> = gates
                .iter()
                .map(|gate| scope.spawn(|| self.assess(*gate)))
                .collect();
            running.into_iter().map(threads::joined).collect()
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
        let printed = String::from_utf8_lossy(&stdout);
        let report = args
            .contains(&"--json")
            .then(|| json::find_object(&printed))
            .flatten();
        let stdout = report.unwrap_or(&printed).to_owned();
        Ok(Ran {
            command,
            code,
            stdout,
            stderr: stderr_tail,
        })
    }

    pub(super) fn cannot_run(&self, cause: &io::Error) -> Error {
        Error::unusable(
            Status::AociUnusable,
            format!("cannot run {}: {cause}", self.binary.path),
        )
    }

    pub(super) fn timed_out(&self, during: &str, timeout: Duration) -> Error {
        Error::unusable(
            Status::AociTimeout,
            format!("aoci did not answer {during} within {timeout:?}"),
        )
        .detail("A large repository may need a longer --timeout-ms.")
    }
}

/// Fails under `readOnly`. `action` names what was about to happen.
pub fn require_writable(settings: &Settings, action: &str) -> Result<()> {
    if !settings.read_only {
        return Ok(());
    }
    let message = format!("{action} is refused, because readOnly is set");
    let source = "It comes from --read-only, AOCI_DRIVER_READ_ONLY or the settings file.";
    Err(Error::no(Status::ReadOnly, message).detail(source))
}

pub(super) fn with_stderr(error: Error, tail: &str) -> Error {
    if tail.is_empty() {
        error
    } else {
        error.detail("The end of its stderr:").detail(tail)
    }
}
