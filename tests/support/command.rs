//! Running a program in a world, and asserting on what it did.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::scrub::Scrubber;
use super::{World, sha256};

#[must_use]
pub struct Cmd<'a> {
    world: &'a World,
    program: String,
    args: Vec<String>,
    variables: BTreeMap<String, String>,
    folder: Utf8PathBuf,
    input: Vec<u8>,
}

impl<'a> Cmd<'a> {
    pub(super) fn new(
        world: &'a World,
        program: &str,
        args: Vec<String>,
        variables: BTreeMap<String, String>,
    ) -> Self {
        Self {
            world,
            program: program.into(),
            args,
            variables,
            folder: world.repo.clone(),
            input: Vec::new(),
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.input = bytes.as_ref().into();
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<str>) -> Self {
        self.variables.insert(name.into(), value.as_ref().into());
        self
    }

    pub fn env_remove(mut self, name: &str) -> Self {
        self.variables.remove(name);
        self
    }

    pub fn cwd(mut self, folder: impl AsRef<Utf8Path>) -> Self {
        self.folder = self.world.path(folder);
        self
    }

    /// Puts a file with these bytes in the place of `FILE`.
    pub fn file(self, bytes: impl AsRef<[u8]>) -> Self {
        // Named by content, so that threads never write each other's file.
        let path = self
            .world
            .scratch(&format!("{}.txt", sha256(&bytes)), bytes);
        self.fill("FILE", path.as_str())
    }

    /// Puts a number in the place of each `N`.
    pub fn n(self, number: u32) -> Self {
        self.fill("N", &number.to_string())
    }

    #[track_caller]
    fn fill(mut self, placeholder: &str, value: &str) -> Self {
        assert!(
            self.args.iter().any(|arg| arg == placeholder),
            "no {placeholder} in {:?}",
            self.args
        );
        self.args
            .iter_mut()
            .filter(|arg| *arg == placeholder)
            .for_each(|arg| *arg = value.into());
        self
    }

    /// Runs it as DSH's sandbox does: in its own process namespace, with nothing writable but a
    /// temp folder that ends with it and, if `may_write`, the repository.
    pub fn confined(mut self, may_write: bool) -> Self {
        let (repo, tmp, log) = (
            self.world.repo.as_str(),
            self.world.tmp.as_str(),
            self.world.call_log(),
        );
        let mut words: Vec<_> =
            "--ro-bind / / --dev /dev --proc /proc --unshare-pid --die-with-parent"
                .split(' ')
                .collect();
        words.extend(["--bind-try", log.as_str(), log.as_str()]);
        words.extend(
            may_write
                .then_some(["--tmpfs", tmp, "--bind", repo, repo])
                .into_iter()
                .flatten(),
        );
        words.push(&self.program);
        self.args.splice(
            ..0,
            words.into_iter().map(str::to_owned).collect::<Vec<_>>(),
        );
        self.program = "bwrap".into();
        self
    }

    pub fn into_command(self) -> Command {
        let mut command = Command::new(self.program);
        command
            .args(self.args)
            .env_clear()
            .envs(self.variables)
            .current_dir(self.folder);
        command
    }

    pub fn spawn(self) -> Running {
        self.spawn_with(|_| {})
    }

    /// `prepare` has the last word on the command.
    pub fn spawn_with(mut self, prepare: impl FnOnce(&mut Command)) -> Running {
        let name = if self.program == self.world.aoci {
            "aoci"
        } else {
            Utf8Path::new(&self.program).file_stem().unwrap()
        };
        let line = format!("{name} {}", self.args.join(" "));
        let (scrubber, input) = (self.world.scrubber(), std::mem::take(&mut self.input));
        let mut command = self.into_command();
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        prepare(&mut command);
        let mut child = command
            .spawn()
            .unwrap_or_else(|error| panic!("{line}: {error}"));
        let mut stdin = child.stdin.take().unwrap();
        // A program may rightly exit without reading its input.
        thread::spawn(move || stdin.write_all(&input).ok());
        let streams = [
            drain(child.stdout.take().unwrap()),
            drain(child.stderr.take().unwrap()),
        ];
        Running {
            child,
            streams,
            line,
            scrubber,
        }
    }

    pub fn run(self) -> Run {
        self.spawn().wait()
    }
}

fn drain(mut stream: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into()
    })
}

pub struct Running {
    child: Child,
    streams: [JoinHandle<String>; 2],
    line: String,
    scrubber: Scrubber,
}

impl Running {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        // SAFETY: `kill` takes no pointers, and the id is of a child that we have not yet reaped.
        assert_eq!(unsafe { libc::kill(self.id() as i32, signal) }, 0);
    }

    pub fn wait(mut self) -> Run {
        let exit = exit_code(self.child.wait().unwrap());
        let [stdout, stderr] = self.streams.map(|stream| stream.join().unwrap());
        Run {
            exit,
            stdout,
            stderr,
            line: self.line,
            scrubber: self.scrubber,
        }
    }
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap()
}

/// A finished invocation. It displays as a transcript that is the same on every machine.
#[derive(Clone)]
pub struct Run {
    /// The exit code, or 128 plus the signal that ended it.
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    line: String,
    scrubber: Scrubber,
}

impl Run {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert!(self.exit == code, "expected exit {code}:\n{self}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: impl AsRef<str>) -> &Self {
        assert!(
            self.holds(text.as_ref()),
            "expected {:?}:\n{self}",
            text.as_ref()
        );
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: impl AsRef<str>) -> &Self {
        assert!(
            !self.holds(text.as_ref()),
            "did not expect {:?}:\n{self}",
            text.as_ref()
        );
        self
    }

    fn holds(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }

    /// Standard output, which must be exactly one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{self}"))
    }

    /// The first line of standard output or, when that is empty, of standard error.
    pub fn first_line(&self) -> &str {
        self.stdout
            .lines()
            .chain(self.stderr.lines())
            .next()
            .unwrap_or_default()
    }

    /// The command on a last line that starts with `next: `, on either stream.
    pub fn next(&self) -> Option<&str> {
        [&self.stdout, &self.stderr]
            .into_iter()
            .find_map(|stream| stream.lines().last()?.strip_prefix("next: "))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut transcript = format!("$ {}\nexit {}\n", self.line.trim_end(), self.exit);
        for (name, stream) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !stream.is_empty() {
                transcript += &format!(
                    "--- {name}\n{stream}{}",
                    if stream.ends_with('\n') { "" } else { "\n" }
                );
            }
        }
        formatter.write_str(&self.scrubber.scrub(&transcript))
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
