//! What a job costs, and running one command so that its own memory and processor time can be read.

use std::{
    os::unix::process::CommandExt,
    time::{Duration, Instant},
};

use crate::support::{Cmd, Run, World};

#[derive(Clone, Debug, Default)]
pub struct Cost {
    pub shell_calls: usize,
    pub printed: usize,
    /// The most that one shell call printed.
    pub largest: usize,
    pub typed: usize,
    pub time: Duration,
    /// Of the client alone, without aoci or Git.
    pub own_time: Duration,
    pub peak_kib: usize,
    in_this_call: usize,
}

impl Cost {
    /// Starts a new shell call. Commands that need no decision between them share one.
    pub fn turn(&mut self) {
        (self.shell_calls, self.in_this_call) = (self.shell_calls + 1, 0);
    }

    /// Runs a command, for which the agent typed `typed` bytes.
    pub fn run(&mut self, command: Cmd, typed: usize) -> Run {
        let start = Instant::now();
        // SAFETY: ptrace is async-signal-safe, and with this request reads no pointer.
        let running = command.spawn_with(|command| unsafe {
            command.pre_exec(|| {
                libc::ptrace(libc::PTRACE_TRACEME, 0, 0, 0);
                Ok(())
            });
        });
        let (own_time, peak_kib) = at_exit(running.id() as i32);
        let run = running.wait();
        self.time += start.elapsed();
        (self.own_time, self.peak_kib) = (self.own_time + own_time, self.peak_kib.max(peak_kib));
        self.count(typed, run.stdout.len() + run.stderr.len());
        run
    }

    pub fn count(&mut self, typed: usize, printed: usize) {
        (self.typed, self.printed, self.in_this_call) = (
            self.typed + typed,
            self.printed + printed,
            self.in_this_call + printed,
        );
        self.largest = self.largest.max(self.in_this_call);
    }
}

/// Lets a traced child run until it is about to end. `wait4` would add its children's use to its own.
fn at_exit(pid: i32) -> (Duration, usize) {
    let (mut status, mut clock, mut time) = (
        0,
        0,
        libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        },
    );
    // SAFETY: the pointers are to live locals, and the process is our own stopped child.
    unsafe {
        loop {
            assert!(libc::waitpid(pid, &mut status, 0) == pid && libc::WIFSTOPPED(status));
            if status >> 16 == libc::PTRACE_EVENT_EXIT {
                break;
            }
            libc::ptrace(libc::PTRACE_SETOPTIONS, pid, 0, libc::PTRACE_O_TRACEEXIT);
            let signal = libc::WSTOPSIG(status);
            libc::ptrace(
                libc::PTRACE_CONT,
                pid,
                0,
                if signal == libc::SIGTRAP { 0 } else { signal },
            );
        }
        libc::clock_getcpuclockid(pid, &mut clock);
        libc::clock_gettime(clock, &mut time);
        let peak = peak_kib(pid as u64);
        libc::ptrace(libc::PTRACE_DETACH, pid, 0, 0);
        (Duration::new(time.tv_sec as u64, time.tv_nsec as u32), peak)
    }
}

pub fn peak_kib(pid: u64) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// Puts a script before aoci that records each start and each request.
pub fn count_calls(w: &mut World) {
    let (aoci, log) = (&w.aoci, w.scratch("aoci.log", ""));
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in\n*--version) exec '{aoci}' \"$@\" ;;\n*' mcp') tee -a '{log}' | '{aoci}' \"$@\" ;;\n\
         *) echo command >>'{log}'; exec '{aoci}' \"$@\" ;;\nesac\n"
    );
    w.aoci = w.scratch("aoci", script);
    w.program("chmod", ["+x", w.aoci.as_str()]).run().exits(0);
    w.set_env("AOCI_BIN", &w.aoci);
}

/// The tool calls and aoci commands since the last time that this was asked.
pub fn take_calls(w: &World) -> usize {
    let log = w.read(w.root.join("scratch/aoci.log"));
    w.scratch("aoci.log", "");
    log.lines()
        .filter(|line| *line == "command" || line.contains("\"tools/call\""))
        .count()
}

/// What an agent cannot avoid reading and typing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Floor {
    pub read: usize,
    pub typed: usize,
}

pub fn heading(title: &str, floor: Floor) {
    println!("\n### {title}\n");
    if floor.read > 0 {
        let [read, typed] = [floor.read, floor.typed].map(thousands);
        println!("Floor: {read} bytes to read, {typed} to type.\n");
    }
    println!(
        "| Route | Shell calls | Server calls | Printed | ÷ floor | Largest | Typed | ÷ floor | Time | Peak memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
}

pub fn row(route: &str, cost: &Cost, calls: usize, floor: Floor) {
    let seconds = cost.time.as_secs_f64();
    if cost.peak_kib == 0 {
        return println!("| {route} | | {calls} | | | | | | {seconds:.1} s | |");
    }
    let ratio = |bytes: usize, least: usize| {
        if least == 0 {
            String::new()
        } else {
            format!("{:.2}", bytes as f64 / least as f64)
        }
    };
    let [printed, largest, typed] = [cost.printed, cost.largest, cost.typed].map(thousands);
    let (over_read, over_typed) = (
        ratio(cost.printed, floor.read),
        ratio(cost.typed, floor.typed),
    );
    println!(
        "| {route} | {} | {calls} | {printed} | {over_read} | {largest} | {typed} | {over_typed} | {seconds:.1} s | {} |",
        cost.shell_calls,
        megabytes(cost.peak_kib)
    );
}

pub fn megabytes(kib: usize) -> String {
    format!("{:.1} MB", kib as f64 * 1024.0 / 1e6)
}

fn thousands(n: usize) -> String {
    match n {
        0..1000 => n.to_string(),
        _ => format!("{},{:03}", thousands(n / 1000), n % 1000),
    }
}
