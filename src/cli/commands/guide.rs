//! `guide`.

use crate::base::{Result, Status};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::hosts::guide;

/// Print the agent's manual: loading, maintaining and building an index
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(ctx: &Context, _args: Args) -> Result<Report> {
    let manual = guide::text(ctx.settings.shell, &ctx.speller().driver());
    Ok(
        Report::done(Status::Guide, "the agent's manual for aoci-driver")
            .line("")
            .block(&manual),
    )
}
