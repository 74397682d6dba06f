//! A stand-in for the `aoci` program: its command line, its MCP server and its files.
//!
//! It shares no code with the driver, so that a mistake in one cannot hide in the other.
//! `docs/testing.md` lists the variables that choose a generation or a fault.

#![recursion_limit = "256"]

mod call_log;
mod cli;
mod digest;
mod failure;
mod faults;
mod generation;
mod mcp;
mod repo;
mod texts;
mod tools;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    call_log::record(serde_json::json!({"event": "start", "args": args}));
    ExitCode::from(cli::run(&args))
}
