//! Child processes that cannot outlive the driver.
//!
//! All three streams are `std::io::pipe`s. On Windows those come from `CreatePipe`, the only kind
//! that DSH's restricted token may write to, and an inherited stream breaks under a parent with no
//! console. No window flag is set, because `CREATE_NO_WINDOW` kills the child in that sandbox.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tether;

use std::io::{
    PipeReader, PipeWriter, Read, Write, {self},
};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread::{
    JoinHandle, {self},
};
use std::time::{Duration, Instant};

use camino::Utf8Path;

pub use crate::base::process::tether::{interrupted, is_alive};
use crate::base::settings::Environment;

/// How much of a child's stderr is kept for error messages.
const TAIL_BYTES: usize = 2_000;
/// How long a child that was asked to end may take. aoci finishes a write in progress first.
const GRACE: Duration = Duration::from_secs(2);

/// A command that sees only `env`.
pub fn command(program: &Utf8Path, env: &Environment) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(env.iter());
    command
}

/// A running child. Dropping it ends the child and everything that the child started.
///
/// On Linux the child also gets SIGTERM when the thread that started it ends, so keep it on that thread.
pub struct Child {
    process: std::process::Child,
    tether: tether::Tether,
    stderr: Drain,
}

impl Child {
    /// Starts `command`, and returns the child with its stdin and stdout.
    pub fn spawn(mut command: Command) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let ((their_stdin, stdin), (stdout, their_stdout), (stderr, their_stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        command
            .stdin(their_stdin)
            .stdout(their_stdout)
            .stderr(their_stderr);
        let (process, tether) = tether::spawn(command)?;
        Ok((
            Self {
                process,
                tether,
                stderr: Drain::start(stderr, TAIL_BYTES),
            },
            stdin,
            stdout,
        ))
    }

    /// Waits for the child to end, for at most `limit`.
    pub fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        poll(limit, || self.process.try_wait().ok().flatten())
    }

    /// The end of what the child wrote to stderr.
    pub fn stderr_tail(&self) -> String {
        String::from_utf8_lossy(&self.stderr.take())
            .trim()
            .to_owned()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.wait(Duration::ZERO).is_none() && self.tether.ask_to_end() {
            self.wait(GRACE);
        }
        self.tether.kill();
        let _ = self.process.wait();
    }
}

/// What a finished command said.
#[derive(Debug)]
pub struct Output {
    /// `None` when a signal ended it.
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr_tail: String,
}

/// Runs `command` to its end with `input` on stdin. Passing `timeout` is an error of kind `TimedOut`.
pub fn run(command: Command, input: &[u8], timeout: Duration) -> io::Result<Output> {
    run_child(command, input, timeout).map(|(_, output)| output)
}

/// Like [`run`], for a command whose purpose is to leave a process behind.
pub fn run_detaching(command: Command, timeout: Duration) -> io::Result<Output> {
    let (mut child, output) = run_child(command, &[], timeout)?;
    child.tether.release();
    Ok(output)
}

fn run_child(command: Command, input: &[u8], timeout: Duration) -> io::Result<(Child, Output)> {
    let (mut child, mut stdin, stdout) = Child::spawn(command)?;
    let input = input.to_vec();
    // A child that does not read all of its input says so through its exit code.
    thread::spawn(move || stdin.write_all(&input));
    let stdout = Drain::start(stdout, usize::MAX);
    let status = child.wait(timeout).ok_or_else(|| {
        io::Error::new(
            io::ErrorKind::TimedOut,
            format!("it did not finish within {timeout:?}"),
        )
    })?;
    let output = Output {
        code: status.code(),
        stdout: stdout.take(),
        stderr_tail: child.stderr_tail(),
    };
    Ok((child, output))
}

/// The result of work that ran beside ours. Its panic becomes our own.
pub fn joined<T>(work: thread::ScopedJoinHandle<T>) -> T {
    work.join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Asks `ready` until it has an answer or `limit` has passed, more rarely as time goes on.
pub fn poll<T>(limit: Duration, mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match ready() {
            None if start.elapsed() < limit => {
                thread::sleep(
                    (start.elapsed() / 100)
                        .clamp(Duration::from_micros(200), Duration::from_millis(20)),
                );
            }
            answer => return answer,
        }
    }
}

/// Empties a pipe on a thread, so that the child never blocks on it.
struct Drain {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Drain {
    /// Keeps the last `keep` bytes.
    fn start(mut pipe: PipeReader, keep: usize) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut block = vec![0; 64 << 10];
            while let (Ok(n @ 1..), Ok(mut bytes)) = (pipe.read(&mut block), shared.lock()) {
                bytes.extend(&block[..n]);
                let excess = bytes.len().saturating_sub(keep);
                bytes.drain(..excess);
            }
        });
        Self { bytes, reader }
    }

    /// What has arrived. The wait for the pipe's end is bounded, because a grandchild may hold it open.
    fn take(&self) -> Vec<u8> {
        poll(Duration::from_millis(500), || {
            self.reader.is_finished().then_some(())
        });
        self.bytes
            .lock()
            .map(|mut bytes| std::mem::take(&mut *bytes))
            .unwrap_or_default()
    }
}
