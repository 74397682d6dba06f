//! Load, prove and maintain an AOCI repository index from a shell.
//!
//! The product is the command line. This library exists for the program, its tests and its
//! benchmark, and promises no stable interface. `docs/architecture.md` has the map.

pub mod aoci;
pub mod authoring;
pub mod bundle;
pub mod cli;
pub mod commands;
pub mod context;
pub mod error;
pub mod files;
pub mod git;
pub mod governance;
pub mod input;
pub mod install;
pub mod mcp;
pub mod next;
pub mod output;
pub mod process;
pub mod reading;
pub mod redaction;
pub mod repo;
pub mod settings;
pub mod state;
pub mod steps;
pub mod text;

use std::ffi::OsString;

use crate::{cli::Cli, context::Context, error::Exit, settings::Settings};

/// Runs one invocation. It returns before the process ends, so that locks and children are released.
pub fn run(argv: Vec<OsString>) -> Exit {
    let mut cli = match Cli::read(&argv) {
        Ok(cli) => cli,
        Err(error) => return output::usage(&error, &argv),
    };
    cli.flags.json |= cli.command.asks_for_json();
    let (settings, fault) = Settings::resolve(&cli.flags);
    let ctx = Context::new(settings, fault, argv);
    let outcome = match ctx.settings_fault() {
        Some(fault) if cli.command.needs_settings() => Err(fault.clone()),
        _ => cli.command.run(&ctx),
    };
    if process::interrupted() {
        return Exit::Interrupted;
    }
    output::finish(&ctx, outcome)
}
