//! `refresh`.

use crate::base::{Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::verdict;
use crate::gate;
use crate::gate::plan::{self, Origin, OriginSource};
use crate::store::Action;

/// List what has changed since the last maintenance, without running aoci
///
/// A file is work when it differs from the Baseline or lacks an entry. Git only says where the change is.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Start from this revision [default: the maintained HEAD]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = ctx.indexed()?;
    let history = ctx.history()?;
    let maintained = history.maintained_head();
    let origin = Origin::choose(repo, gate::revision(&args.since), maintained.as_deref())?;
    let estimate = ctx.estimate()?;
    let files = plan::files(repo, &estimate, &origin)?;

    let mut report = if !estimate.faults.is_empty() {
        let headline = "the index needs repair before it can be maintained";
        Report::no(Status::Blocked, headline).next(estimate.next())
    } else if files.is_empty() {
        Report::done(Status::NoWork, "nothing to maintain")
    } else {
        let runs = files.chunk_by(|a, b| a.change == b.change);
        let tally: Vec<_> = runs
            .map(|run| format!("{} {}", text::thousands(run.len()), run[0].change))
            .collect();
        let headline = format!(
            "{} to maintain: {}",
            text::count(files.len(), "file"),
            tally.join(", ")
        );
        Report::done(Status::Work, headline).next(Next::maintain())
    };
    history.log(Action::Refresh, report.exit, &report.headline);

    let why_not_maintained_head = match &maintained {
        Some(head) => format!(
            "the maintained HEAD {} is not in this history",
            text::short(head)
        ),
        None => "no maintained HEAD is recorded".to_owned(),
    };
    let reason = match origin.source {
        OriginSource::Since => "given by --since".into(),
        OriginSource::Maintained => "the maintained HEAD".into(),
        OriginSource::Baseline => {
            format!("the last commit that touched the Baseline, as {why_not_maintained_head}")
        }
        OriginSource::None if repo.git.is_none() => "this is not a Git repository".into(),
        OriginSource::None => {
            format!("{why_not_maintained_head}, and the Baseline was never committed")
        }
    };
    report = report.line(match &origin.commit {
        Some(commit) => format!("since {}: {reason}", text::short(commit)),
        None => format!("no commit to start from: {reason}"),
    });
    report = report.lines(estimate.faults.iter().map(verdict::line));
    if let Some(stop) = &estimate.not_scanned {
        report = report
            .line(format!("cause: {stop}"))
            .lines(ctx.details(stop));
    }
    for file in &files {
        let from = file
            .from
            .as_ref()
            .map_or(String::new(), |from| format!("{from} -> "));
        let git = file.git.map_or(String::new(), |git| format!(" ({git})"));
        report = report.line(format!("{}: {from}{}{git}", file.change, file.path));
    }
    Ok(report
        .field("since", origin)
        .field("faults", &estimate.faults)
        .field("files", files))
}
