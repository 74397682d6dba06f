//! `audit`.

use crate::aoci::Gate;
use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::verdict as gate;
use crate::gate::verdict::Filter;
use crate::store::history;
use crate::store::history::Action;
use crate::store::ledger::Log;

/// Run verify and check side by side, and show this repository's recent events
///
/// It leaves the maintained HEAD alone.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many events to show
    #[arg(long, value_name = "N", default_value_t = 30)]
    limit: usize,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let events = history::recent(ctx, Log::Events, args.limit)?;
    let outcome = gate::judge(ctx, &[Gate::Verify, Gate::Check], &Filter::default());
    gate::record(ctx, Action::Audit, &outcome);
    // The history is most wanted when aoci cannot tell.
    let report = outcome.map_or_else(Report::from, |verdict| verdict.report());
    Ok(report
        .line(if events.is_empty() {
            "no events are recorded"
        } else {
            "events, oldest first:"
        })
        .lines(events.iter().map(history::describe))
        .field("events", events))
}
