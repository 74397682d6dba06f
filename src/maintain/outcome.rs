//! How an authoring command ends when it does not simply succeed, and its record in the ledgers.

use std::collections::BTreeMap;

use crate::base::error::{Error, Exit, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::output::Report;
use crate::maintain::reply::accept::Remark;
use crate::maintain::write::session::Session;
use crate::store::history;
use crate::store::history::Action;

/// For each path, the number of its line in the reply.
pub type Numbers = BTreeMap<String, usize>;

/// Faults that pass, after which the same work can simply be tried again.
const PASSING: [Status; 6] = [
    Status::WriterBusy,
    Status::WriteConflict,
    Status::SourceChanged,
    Status::AociDied,
    Status::AociTimeout,
    Status::IoError,
];

/// Adds what was written, and `again` as the next step where going on makes sense.
pub fn report(
    session: &Session,
    action: Action,
    ended: Result<Report>,
    again: Next,
) -> Result<Report> {
    let (ctx, tally) = (session.ctx, session.tally);
    let ended = ended.or_else(|mut error| {
        if error.status == Status::Paused {
            return Ok(Report::done(
                Status::Paused,
                format!("paused: {}", tally.then(&error.message)),
            )
            .next(again));
        }
        if !tally.is_empty() {
            error = error.detail(format!("Before that: {tally}."));
        }
        let next = error
            .next
            .take()
            .or(PASSING.contains(&error.status).then_some(again));
        Err(Error { next, ..error })
    });
    let (exit, headline) = ended.as_ref().map_or_else(
        |e| (e.exit, &e.message),
        |report| (report.exit, &report.verdict),
    );
    if !tally.is_empty() || exit != Exit::Done {
        history::log(ctx, action, exit, headline);
    }
    ended.map(|report| report.field("counts", tally))
}

/// The report of lines that aoci refused. `rest` says what is left to do.
pub fn objected(session: &Session, numbers: Option<&Numbers>, rest: &str) -> Report {
    let number = |remark: &Remark| {
        numbers
            .and_then(|numbers| numbers.get(&remark.path))
            .copied()
    };
    let remarks: Vec<_> = session
        .objections
        .iter()
        .map(|remark| Remark {
            line: number(remark),
            ..remark.clone()
        })
        .collect();
    let lines = text::count(remarks.chunk_by(|a, b| a.path == b.path).count(), "line");
    Report::no(
        Status::Refused,
        format!("refused by aoci: {lines}; {}", session.tally.then(rest)),
    )
    .lines(remarks.iter().map(Remark::to_string))
    .field("faults", remarks)
}
