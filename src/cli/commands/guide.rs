//! `guide`.

use crate::base::Status;
use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::hosts::guide;

/// Print the agent's manual: loading, maintaining and building an index
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(ctx: &Context, _args: Args) -> Result<Report> {
    let manual = guide::text(ctx.settings.shell, ctx.driver_word());
    Ok(
        Report::done(Status::Guide, "the agent's manual for aoci-driver")
            .line("")
            .block(&manual),
    )
}
