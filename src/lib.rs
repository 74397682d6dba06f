//! Load, prove and maintain an AOCI repository index from a shell.
//!
//! The product is the command line. This library exists for the program, its tests and its
//! benchmark, and promises no stable interface. `docs/architecture.md` has the map.

pub mod aoci;
pub mod base;
pub mod cli;
pub mod gate;
pub mod git;
pub mod hosts;
pub mod index;
pub mod load;
pub mod maintain;
pub mod mcp;
pub mod setup;
pub mod steps;
pub mod store;

use std::ffi::OsString;

use crate::base::error::Exit;
use crate::base::process;
use crate::cli::app::Cli;
use crate::cli::context::Context;
use crate::cli::output;

/// Runs one invocation. It returns before the process ends, so that locks and children are released.
pub fn run(argv: Vec<OsString>) -> Exit {
    let mut cli = match Cli::read(&argv) {
        Ok(cli) => cli,
        Err(error) => return output::usage(&error, &argv),
    };
    cli.flags.json |= cli.command.asks_for_json();
    let (settings, fault) = cli::settings::resolve(&cli.flags);
    let ctx = Context::new(cli.flags, settings, fault, argv);
    let outcome = match ctx.settings_fault() {
        Some(fault) if cli.command.needs_settings() => Err(fault.clone()),
        _ => cli.command.run(&ctx),
    };
    if process::interrupted() {
        return Exit::Interrupted;
    }
    output::finish(&ctx, outcome)
}
