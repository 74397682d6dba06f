//! `guide`: the agent's manual.

use crate::base::{Load, Result, Status};
use crate::brief;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::hosts::guide;

/// Print the agent's manual: loading, maintaining and building an index
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(ctx: &Context, _args: Args) -> Result<Report> {
    let load = match ctx.repo() {
        Ok(repo) if brief::starts_with_brief(ctx.settings.load, repo, false) => Load::Brief,
        // A subagent has its parent's environment, so under `auto` the text has to serve both.
        _ => ctx.settings.load,
    };
    let manual = guide::text(ctx.settings.shell, &ctx.speller().driver(), load);
    Ok(
        Report::done(Status::Guide, "the agent's manual for aoci-driver")
            .line("")
            .block(&manual),
    )
}
