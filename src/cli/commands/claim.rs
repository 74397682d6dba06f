//! `claim`.

use clap::builder::RangedU64ValueParser;

use crate::aoci::update::UPDATE_ITEMS;
use crate::base::{Error, Result, Status, text};
use crate::cli::authoring;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::maintain::Job;
use crate::maintain::claims::{Board, Terms};

/// Take a share of a large build, as one of several agents
///
/// Prints a work order of pending files that nobody else holds. `submit` answers it and prints the
/// next share. An agent that still holds files gets those again.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The most files in a share, up to 200
    #[arg(long, value_name = "N", default_value_t = Terms::DEFAULT.size)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=UPDATE_ITEMS as u64))]
    size: usize,

    /// How long a share is held before it is lent again
    #[arg(long, value_name = "SECONDS", default_value_t = Terms::DEFAULT.seconds)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    lease: u64,

    /// Give this agent's share back
    #[arg(long, conflicts_with_all = ["size", "lease"])]
    release: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.require_writable("claim")?;
    let repo = ctx.indexed()?;
    if !args.release {
        let terms = Terms {
            size: args.size,
            seconds: args.lease,
        };
        let checkout = ctx.checkout()?;
        return authoring::run(ctx, checkout, Job::Claim(terms), terms.command());
    }
    let Some(agent) = &ctx.settings.agent else {
        let error = Error::usage(Status::NoAgent, "--release needs the claim's name");
        return Err(error.detail("Add the --session of its next: line."));
    };
    let freed = Board::change(repo, |board| board.release(agent))?;
    let headline = format!("released {}", text::count(freed, "file"));
    Ok(Report::done(Status::Released, headline).field("released", freed))
}
