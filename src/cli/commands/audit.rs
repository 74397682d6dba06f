//! `audit`: aoci's verdict and the recent events.

use crate::aoci::Gate;
use crate::base::{Result, Status};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::verdict;
use crate::gate::{self, Filter};
use crate::store::{Action, Log};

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
    let history = ctx.history()?;
    let events = history.recent(Log::Events, args.limit)?;
    let gates = [Gate::Verify, Gate::Check];
    let filter = Filter::default();
    let judged = ctx
        .server()
        .and_then(|mut aoci| gate::judge(history.repo, &mut aoci, &gates, &filter));
    // The events are shown even if aoci fails, since that is when they help most.
    let report = ctx.or_error(judged.map(|judged| {
        let outline = verdict::outline(ctx, &judged, &gates, &filter, Status::Passed);
        verdict::with_findings(outline, &judged)
    }));
    history.log(Action::Audit, report.exit, &report.headline);
    Ok(report
        .line(if events.is_empty() {
            "no events are recorded"
        } else {
            "events, oldest first:"
        })
        .lines(events.iter().map(super::runs::describe))
        .field("events", events))
}
