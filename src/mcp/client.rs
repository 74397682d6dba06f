//! One conversation with one server process.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::frame::{self, Frame};
use crate::base::process::Child;

const PROTOCOL: &str = "2025-06-18";
/// How long a server may take to exit once its stdin is closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);
/// How often a waiting client checks that the server is still running. Its stdout closing shows that sooner,
/// unless a grandchild holds the pipe open.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Why a request has no result. After any but `Refused`, nobody knows whether it was carried out.
#[derive(Debug)]
pub enum Failure {
    Refused(String),
    Died(Option<ExitStatus>),
    TimedOut,
    FrameTooLarge,
}

pub struct Client {
    child: Child,
    /// Lines for a writer thread, so that the timeout also covers a server that does not read.
    outbox: Option<Sender<String>>,
    /// `None` stands for a line over the limit.
    inbox: Receiver<Option<Frame>>,
    timeout: Duration,
    last_id: u64,
    /// Set when the server has died or misbehaved, so that dropping the client does not wait for it.
    broken: bool,
}

impl Client {
    pub fn start(command: Command, timeout: Duration) -> io::Result<Self> {
        let (child, mut stdin, stdout) = Child::spawn(command)?;
        let (outbox, lines) = mpsc::channel::<String>();
        thread::spawn(move || {
            lines
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (frames, inbox) = mpsc::sync_channel(16);
        thread::spawn(move || read_frames(stdout, &frames));
        Ok(Self {
            child,
            outbox: Some(outbox),
            inbox,
            timeout,
            last_id: 0,
            broken: false,
        })
    }

    /// The handshake. Returns the server's answer.
    pub fn initialize(&mut self) -> Result<Value, Failure> {
        let client = json!({"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")});
        let answer = self.request(
            "initialize",
            json!({"protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": client}),
        )?;
        self.send(json!({"method": "notifications/initialized"}));
        Ok(answer)
    }

    /// Sends one request, once, and waits for its reply.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        let outcome = self.await_reply();
        self.broken |= matches!(
            outcome,
            Err(Failure::Died(_) | Failure::TimedOut | Failure::FrameTooLarge)
        );
        outcome
    }

    pub fn stderr_tail(&self) -> String {
        self.child.stderr_tail()
    }

    fn await_reply(&mut self) -> Result<Value, Failure> {
        let start = Instant::now();
        let mut ended = None;
        while let Some(left) = self.timeout.checked_sub(start.elapsed()) {
            match self.inbox.recv_timeout(left.min(POLL_INTERVAL)) {
                // A null id is how a server refuses a request that it could not read.
                Ok(Some(Frame::Reply { id, outcome }))
                    if id == self.last_id || (id.is_null() && outcome.is_err()) =>
                {
                    return outcome.map_err(Failure::Refused);
                }
                Ok(Some(Frame::Request { id, method })) => self.send(match method.as_str() {
                    "ping" => json!({"id": id, "result": {}}),
                    _ => {
                        json!({"id": id, "error": {"code": -32601, "message": "method not found"}})
                    }
                }),
                Ok(Some(_)) => {}
                Ok(None) => return Err(Failure::FrameTooLarge),
                // After the server has ended, one more interval is allowed for a reply that was still in the pipe.
                Err(RecvTimeoutError::Timeout) if ended.is_some() => {
                    return Err(Failure::Died(ended));
                }
                Err(RecvTimeoutError::Timeout) => ended = self.child.wait(Duration::ZERO),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::Died(self.child.wait(POLL_INTERVAL * 5)));
                }
            }
        }
        Err(Failure::TimedOut)
    }

    fn send(&self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        // A closed pipe shows as the server's death when the reply is awaited.
        if let Some(outbox) = &self.outbox {
            let _ = outbox.send(format!("{message}\n"));
        }
    }
}

impl Drop for Client {
    /// Closes stdin and waits. Dropping the child then signals and kills what is left.
    fn drop(&mut self) {
        self.outbox = None;
        if !self.broken {
            self.child.wait(EXIT_TIMEOUT);
        }
    }
}

fn read_frames(stdout: PipeReader, frames: &SyncSender<Option<Frame>>) {
    let mut stdout = BufReader::with_capacity(64 << 10, stdout);
    loop {
        let mut line = Vec::new();
        let frame = match stdout
            .by_ref()
            .take(frame::LIMIT_BYTES + 1)
            .read_until(b'\n', &mut line)
        {
            Ok(0) | Err(_) => return,
            Ok(n) => (n as u64 <= frame::LIMIT_BYTES).then(|| frame::parse(&line)),
        };
        drop(line);
        if frame != Some(Frame::Other) && frames.send(frame).is_err() {
            return;
        }
    }
}
