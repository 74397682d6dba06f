//! What the stand-in was asked, read back from its log.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use camino::Utf8PathBuf;
use serde::Deserialize;
use serde_json::Value;

use super::World;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Call {
    Start {
        pid: u32,
        args: Vec<String>,
    },
    Tool {
        pid: u32,
        name: String,
        arguments: Value,
    },
    /// The client's reply to a request of the server's.
    Answer {
        pid: u32,
        message: Value,
    },
}

impl World {
    pub(super) fn call_log(&self) -> Utf8PathBuf {
        self.root.join("calls.jsonl")
    }

    /// Every call so far, in order. A real aoci leaves none.
    pub fn calls(&self) -> Vec<Call> {
        let log = fs::read_to_string(self.call_log()).unwrap_or_default();
        let whole_lines = log
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        whole_lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn clear_calls(&self) {
        self.write(self.call_log(), "");
    }

    pub fn tool_calls(&self) -> Vec<String> {
        let names = self.calls().into_iter().filter_map(|call| match call {
            Call::Tool { name, .. } => Some(name),
            _ => None,
        });
        names.collect()
    }

    pub fn tool_arguments(&self, tool: &str) -> Vec<Value> {
        let arguments = self.calls().into_iter().filter_map(|call| match call {
            Call::Tool {
                name, arguments, ..
            } if name == tool => Some(arguments),
            _ => None,
        });
        arguments.collect()
    }

    /// The arguments of each process, without `--repo PATH`.
    pub fn cli_calls(&self) -> Vec<String> {
        let lines = self.calls().into_iter().filter_map(|call| {
            let Call::Start { mut args, .. } = call else {
                return None;
            };
            if let Some(at) = args.iter().position(|arg| arg == "--repo") {
                args.drain(at..at + 2);
            }
            args.retain(|arg| !arg.starts_with("--repo="));
            Some(args.join(" "))
        });
        lines.collect()
    }

    /// Waits until a tool or command of this name has been asked for, and returns that process.
    #[track_caller]
    pub fn wait_for_call(&self, wanted: &str) -> u32 {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let found = self.calls().into_iter().find_map(|call| match call {
                Call::Tool { pid, name, .. } if name == wanted => Some(pid),
                Call::Start { pid, args } if args.iter().any(|arg| arg == wanted) => Some(pid),
                _ => None,
            });
            if let Some(pid) = found {
                return pid;
            }
            assert!(
                Instant::now() < deadline,
                "{wanted} was never called: {:?}",
                self.calls()
            );
            sleep(Duration::from_millis(10));
        }
    }
}

/// Whether a process still runs. One that has ended but that nobody has reaped does not.
#[cfg(unix)]
pub fn is_alive(pid: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    // SAFETY: signal 0 only asks whether the process exists.
    !status.contains(") Z ") && unsafe { libc::kill(pid as i32, 0) } == 0
}

/// Whether a process is gone, or goes within half a minute.
#[cfg(unix)]
pub fn ends(pid: u32) -> bool {
    (0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        !is_alive(pid)
    })
}
