//! `runs`.

use crate::base::error::Result;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::store::history;
use crate::store::ledger::Log;

/// Show this repository's recent builds, maintenances and checks, dsh-aoci's included
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many runs to show
    #[arg(long, value_name = "N", default_value_t = 15)]
    limit: usize,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let runs = history::recent(ctx, Log::Runs, args.limit)?;
    let verdict = match runs.len() {
        0 => "no runs are recorded for this repository".to_owned(),
        n => format!("{}, oldest first", text::count(n, "run")),
    };
    Ok(Report::done(Status::Listed, verdict)
        .lines(runs.iter().map(history::describe))
        .field("runs", runs))
}
