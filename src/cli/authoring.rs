//! Runs a job that writes entries, for the commands that have one, and records how it ended.

use super::context::Context;
use super::report::Report;
use super::wording::{maintenance, order};
use crate::base::{Error, Exit, Next, Result, Status, text};
use crate::index::{Need, Pass};
use crate::maintain::write::Closing;
use crate::maintain::{Author, Drafts, Job, Outcome, Session, retries};
use crate::store::Action;

/// aoci 0.1 takes a call for each removal, so with more lines than this a pause may come many times.
const MANY_LINES: usize = 50;

/// `again` is the command that goes on after a pause or a fault.
pub fn run(ctx: &Context, job: Job, again: Next) -> Result<Report> {
    let (action, saved) = match job {
        Job::Alone(..) | Job::Merge(_) => (Action::Maintain, 0),
        Job::Share { saved, .. } => (Action::Build, saved),
        Job::Claim(_) | Job::RefusedShare(_) => (Action::Build, 0),
    };
    let (author, history, aoci) = (ctx.author()?, ctx.history()?, Box::new(ctx.server()?));
    let mut session = Session::new(ctx.write_lock()?, aoci, ctx.settings.governance)?;
    let outcome = job.run(&mut session);
    if outcome.is_ok() || !session.applied.is_empty() {
        retries::reset(author);
    }
    let counts = maintenance::counts(session.tally);
    let done = counts
        .as_ref()
        .map_or(String::new(), |counts| format!("{counts}; "));
    let ended = match outcome {
        Ok(Outcome::Closed(closing, staged)) => {
            if let Closing::Aligned(entries) = closing {
                history.aligned(ctx.binary()?, Some(entries));
            }
            let counts = counts.as_deref().unwrap_or("nothing to write");
            let report = maintenance::closed(closing, counts, Pass::open(author.repo));
            Ok(staged.into_iter().fold(report, maintenance::staged))
        }
        Ok(Outcome::NoShare(why, progress)) => Ok(maintenance::no_share(
            why,
            progress,
            &(order::saved_lead(saved) + &done),
        )),
        Ok(Outcome::Order(sheet)) => {
            if !sheet.order.work.has(Need::Review) {
                history.drifted();
            }
            Ok(order::report(ctx, *sheet, &done))
        }
        Err(error) if error.status == Status::Paused => {
            let left = Drafts::load(author.repo)?.all().len();
            Ok(
                Report::done(Status::Paused, format!("paused: {done}{error}"))
                    .lines((left > 0).then(|| text::count(left, "saved line") + " to go"))
                    .lines(
                        (left > MANY_LINES)
                            .then_some("With --time-budget 0, one long call does them all."),
                    )
                    .next(again),
            )
        }
        Err(error) => {
            let error = error.detail(
                counts
                    .as_ref()
                    .map_or(String::new(), |counts| format!("Before that: {counts}.")),
            );
            Err(with_way_on(author, error, again))
        }
    };
    match &ended {
        Ok(report) if counts.is_none() && report.exit == Exit::Done => {}
        Ok(report) => history.log(action, report.exit, &report.verdict),
        Err(error) => history.log(action, error.exit, &error.message),
    }
    ended.map(|report| report.field("counts", session.tally))
}

fn with_way_on(author: Author, error: Error, again: Next) -> Error {
    if !retries::may_pass(&error) {
        error
    } else if retries::allow(author, &error) {
        error.next(again)
    } else {
        error.needs_person(
            "trying again does not help. Mend the cause, and then run ",
            again,
        )
    }
}
