//! `refresh`.

use crate::base::error::{Exit, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::findings::Item;
use crate::gate::plan::Start;
use crate::gate::{estimate as drift, plan};
use crate::store::history;
use crate::store::history::Action;

/// List what has changed since the index was last maintained, without running aoci
///
/// A file is work when it differs from the Baseline or lacks an entry. Git only says where the change is.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Start from this revision [default: the maintained HEAD]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.repo()?.require_index()?;
    let start = Start::choose(ctx, args.since.as_deref())?;
    let estimate = drift::estimate(ctx)?;
    let steps = plan::steps(ctx, &estimate, &start)?;

    let runs = steps.chunk_by(|a, b| a.change == b.change);
    let tally: Vec<_> = runs
        .map(|run| format!("{} {}", text::thousands(run.len()), run[0].change))
        .collect();
    let report = if !estimate.faults().is_empty() {
        Report::no(
            Status::Blocked,
            "the index needs repair before it can be maintained",
        )
        .next(Next::driver(["verify"]))
    } else if steps.is_empty() {
        Report::done(Status::NoWork, "nothing to maintain")
    } else {
        let verdict = format!(
            "{} to maintain: {}",
            text::count(steps.len(), "file"),
            tally.join(", ")
        );
        Report::done(Status::Work, verdict).next(Next::maintain())
    };
    history::log(
        ctx,
        Action::Refresh,
        if estimate.faults().is_empty() {
            Exit::Done
        } else {
            Exit::No
        },
        &report.verdict,
    );
    Ok(report
        .line(match &start.commit {
            Some(commit) => format!("since {}: {}", text::short(commit), start.reason),
            None => format!("no commit to start from: {}", start.reason),
        })
        .lines(estimate.faults().iter().map(Item::to_string))
        .lines(steps.iter().map(ToString::to_string))
        .field("since", &start)
        .field("faults", estimate.faults())
        .field("files", &steps))
}
