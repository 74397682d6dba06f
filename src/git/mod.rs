//! Runs Git in a repository: never through a shell, and with nothing that the repository configures.

pub mod queries;

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::error::{Error, Result};
use crate::base::process::Output;
use crate::base::{Environment, Settings, Status, process};

#[derive(Clone, Debug)]
pub struct Git {
    program: Utf8PathBuf,
    root: Utf8PathBuf,
    env: Environment,
    timeout: Duration,
}

impl Git {
    pub fn new(settings: &Settings, root: &Utf8Path) -> Result<Self> {
        let program = settings.env.which("git").ok_or_else(|| {
            Error::unusable(Status::GitMissing, "git is not on PATH")
                .detail("Install Git; aoci needs it too.")
        })?;
        let mut env = settings.child_env.clone();
        env.set("GIT_OPTIONAL_LOCKS", "0");
        env.set("GIT_TERMINAL_PROMPT", "0");
        Ok(Self {
            program,
            root: root.to_owned(),
            env,
            timeout: settings.timeout.max(Duration::from_secs(60)),
        })
    }

    /// Runs Git and returns whatever it said. For `diff`, pass `--no-ext-diff --no-textconv`.
    pub fn attempt(&self, args: &[&str], input: &[u8]) -> Result<Output> {
        let mut command = process::command(&self.program, &self.env);
        // A file-system monitor is a program that a repository's configuration names.
        command
            .arg("-C")
            .arg(&self.root)
            .args(["-c", "core.fsmonitor=false"])
            .args(args);
        process::run(command, input, self.timeout).map_err(|cause| {
            Error::unusable(
                Status::GitFailed,
                format!("cannot run {}: {cause}", self.program),
            )
        })
    }

    /// The stdout of a Git command that must succeed.
    pub fn output(&self, args: &[&str]) -> Result<Vec<u8>> {
        let output = self.attempt(args, &[])?;
        if output.code == Some(0) {
            return Ok(output.stdout);
        }
        Err(Error::unusable(
            Status::GitFailed,
            format!("git {} failed in {}", args.join(" "), self.root),
        )
        .detail(output.stderr_tail))
    }

    /// The commit that `revision` names, if any. The id is then safe to pass on.
    pub fn commit(&self, revision: &str) -> Result<Option<String>> {
        let revision = format!("{revision}^{{commit}}");
        let output = self.attempt(
            &[
                "rev-parse",
                "--quiet",
                "--verify",
                "--end-of-options",
                &revision,
            ],
            &[],
        )?;
        let id = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        Ok(
            (output.code == Some(0) && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
                .then_some(id),
        )
    }
}

/// The fields of output that was asked for with `-z`.
pub fn fields(output: &[u8]) -> impl Iterator<Item = String> {
    output
        .split(|byte| *byte == 0)
        .filter(|field| !field.is_empty())
        .map(|field| String::from_utf8_lossy(field).into_owned())
}

/// Git's folder for the work tree that holds `folder`, found without running Git.
pub fn folder_of(folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let top = folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())?;
    // In a linked work tree or a submodule, `.git` is a file that names the real folder.
    match std::fs::read_to_string(top.join(".git")) {
        Ok(link) => Some(top.join(link.strip_prefix("gitdir:")?.trim())),
        Err(_) => Some(top.join(".git")),
    }
}
