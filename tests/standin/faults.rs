//! Misbehaviour on request, through `AOCI_STANDIN_*` variables.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::call_log;

pub fn setting(name: &str) -> Option<String> {
    std::env::var(format!("AOCI_STANDIN_{name}"))
        .ok()
        .filter(|value| !value.is_empty())
}

pub fn number(name: &str) -> Option<usize> {
    setting(name)?.parse().ok()
}

pub fn is_on(name: &str) -> bool {
    setting(name).is_some()
}

/// A tool call, JSON-RPC request or command at which a fault can strike.
pub struct Moment<'a> {
    pub name: &'a str,
    /// How many calls of that name this process has seen, this one included.
    pub nth: usize,
}

impl Moment<'_> {
    /// Whether the trigger held by the variable `fault` names this moment.
    pub fn triggers(&self, fault: &str) -> bool {
        setting(fault).is_some_and(|trigger| {
            trigger == self.name
                || trigger == format!("{}:{}", self.name, self.nth)
                || (trigger == "*" && !matches!(self.name, "--version" | "mcp"))
        })
    }

    pub fn before_work(&self) {
        let is_costly = self.name.starts_with("aoci_") || matches!(self.name, "verify" | "check");
        if let Some(delay) = number("DELAY_MS")
            && (self.triggers("DELAY") || (is_costly && !is_on("DELAY")))
        {
            sleep(Duration::from_millis(delay as u64));
        }
        while self.name.starts_with("aoci_")
            && setting("WAIT_FOR").is_some_and(|file| !std::fs::exists(file).unwrap_or(true))
        {
            sleep(Duration::from_millis(10));
        }
        if self.triggers("HANG") && may_strike("HANG") {
            hang();
        }
        if self.triggers("DIE") && may_strike("DIE") {
            die(self.name);
        }
    }

    pub fn before_reply(&self) {
        if let Some(bytes) = number("STDERR_BYTES") {
            let line = "stand-in: noise\n";
            let _ = std::io::stderr().write_all(line.repeat(bytes / line.len()).as_bytes());
        }
        if self.triggers("DIE_AFTER") && may_strike("DIE_AFTER") {
            die(self.name);
        }
    }

    pub fn huge_text(&self) -> Option<String> {
        self.triggers("HUGE")
            .then(|| "x".repeat(number("HUGE_BYTES").unwrap_or(80 << 20)))
    }
}

/// Marks the end of one step of a write, where `DIE_IN_WRITE` can cut it short.
pub fn write_step(step: &str) {
    if setting("DIE_IN_WRITE").is_some_and(|wanted| wanted == step) && may_strike("DIE_IN_WRITE") {
        die(step);
    }
}

pub fn lock_times_out() -> bool {
    (0..number("LOCK_TIMEOUTS").unwrap_or(0)).any(|n| call_log::claim(&format!("lock-{n}")))
}

/// Does nothing for five minutes: longer than any test, yet a failed one leaves no process for good.
pub fn hang() -> ! {
    sleep(Duration::from_secs(300));
    die("the end of a hang")
}

fn may_strike(fault: &str) -> bool {
    !is_on("ONCE") || call_log::claim(fault)
}

#[expect(clippy::exit, reason = "dying without unwinding is the fault")]
fn die(moment: &str) -> ! {
    let _ = writeln!(std::io::stderr(), "stand-in: dying at {moment}");
    std::process::exit(70)
}
