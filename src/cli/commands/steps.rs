//! `steps`: a sequence of calls.

use camino::Utf8PathBuf;

use crate::base::{Result, input};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::calls;
use crate::steps;

/// Run a sequence of tool calls in one server process
///
/// FILE is a JSON list of {"tool", "args", "id", "follow"}, of which only "tool" is required. An argument
/// {"$from": "STEP.FIELD"} takes its value from the reply of the earlier step with that id or number.
/// "follow": true calls again with each next_cursor. The first failure ends the run.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step file; - is standard input
    file: Utf8PathBuf,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let text = input::read_authored(&args.file, ctx.settings.shell)?;
    let steps = steps::parse(&text, input::name(&args.file), true)?;
    calls::report(ctx, &steps)
}
