//! How a job that writes entries ends, and its record in the ledgers.

use super::order;
use crate::base::{Exit, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::{Need, Pass};
use crate::maintain::claims::Board;
use crate::maintain::write::{Closing, Tally};
use crate::maintain::{Job, NoShare, Outcome, Session};
use crate::store::Action;

/// Faults that pass, after which the same work can simply be tried again.
const PASSING: [Status; 6] = [
    Status::WriterBusy,
    Status::WriteConflict,
    Status::SourceChanged,
    Status::AociDied,
    Status::AociTimeout,
    Status::IoError,
];

/// `again` is the command that goes on after a pause or a fault.
pub fn run(ctx: &Context, job: Job, again: Next) -> Result<Report> {
    let (action, saved) = match job {
        Job::Alone(..) => (Action::Maintain, 0),
        Job::Share { saved, .. } => (Action::Build, saved),
        Job::Claim(_) | Job::RefusedShare(_) => (Action::Build, 0),
    };
    let mut session = Session::new(
        ctx.write_lock()?,
        Box::new(ctx.server()?),
        ctx.settings.governance,
    )?;
    let (outcome, tally) = (job.run(&mut session), session.tally);
    let counts = counts(tally);
    let done = counts
        .as_ref()
        .map_or(String::new(), |counts| format!("{counts}; "));
    let history = ctx.history()?;
    let ended = match outcome {
        Ok(Outcome::Closed(closing)) => closed(
            ctx,
            closing,
            counts.as_deref().unwrap_or("nothing to write"),
        ),
        Ok(Outcome::NoShare(why)) => no_share(ctx, why, order::saved_lead(saved) + &done),
        Ok(Outcome::Order(sheet)) => {
            if !sheet.order.work.has(Need::Review) {
                history.drifted();
            }
            Ok(order::report(*sheet, &done))
        }
        Err(error) if error.status == Status::Paused => {
            Ok(Report::done(Status::Paused, format!("paused: {done}{error}")).next(again))
        }
        Err(mut error) => {
            if error.next.is_none() && PASSING.contains(&error.status) {
                error = error.next(again);
            }
            Err(counts.iter().fold(error, |error, counts| {
                error.detail(format!("Before that: {counts}."))
            }))
        }
    };
    match &ended {
        Ok(report) if counts.is_none() && report.exit == Exit::Done => {}
        Ok(report) => history.log(action, report.exit, &report.verdict),
        Err(error) => history.log(action, error.exit, &error.message),
    }
    ended.map(|report| report.field("counts", tally))
}

/// `2 written, 1 kept`, if anything was done.
fn counts(tally: Tally) -> Option<String> {
    let all = [
        (tally.written, "written"),
        (tally.kept, "kept"),
        (tally.removed, "removed"),
        (tally.reviewed, "reviewed"),
    ];
    let some = all.iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = some
        .map(|(count, word)| format!("{} {word}", text::thousands(*count)))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn closed(ctx: &Context, closing: Closing, counts: &str) -> Result<Report> {
    let report = match closing {
        Closing::Aligned(entries) => {
            ctx.history()?.aligned(ctx.binary()?, entries);
            Report::done(Status::Aligned, format!("aligned: {counts}"))
        }
        Closing::Unverified => Report::done(Status::Unverified, format!("unverified: {counts}"))
            .line("governance is relaxed, so the closing proof was skipped"),
    };
    let Some(pass) = Pass::open(ctx.repo()?) else {
        return Ok(report);
    };
    let left = text::count(pass.remaining_object_refs.len(), "entry");
    let report = report.line(format!("an optimization pass is open, with {left} left"));
    Ok(report.next(Next::driver(["preset", "optimize"])))
}

fn no_share(ctx: &Context, why: NoShare, done: String) -> Result<Report> {
    let (why, next) = match why {
        NoShare::OtherWritesDrafts(name) => (format!("{name} writes the drafts"), None),
        NoShare::OthersHold(files) => (
            format!("other agents hold {}", text::count(files, "file")),
            None,
        ),
        NoShare::RestIsForOne => (
            "the rest is work for one agent".into(),
            Some(Next::maintain()),
        ),
        NoShare::BuildEnded => ("the build has ended".into(), None),
    };
    let progress = Board::load(ctx.repo()?)?.progress(ctx.repo()?)?;
    let report = Report::done(Status::NoShare, format!("{done}no share is left: {why}"));
    Ok(report.field("build", progress).next(next))
}
