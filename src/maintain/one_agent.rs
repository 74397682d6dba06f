//! Maintenance by one agent: runs the write loop, and ends with an order or the closing proof.

use super::claims::Board;
use super::merge;
use super::order::Order;
use super::ordering::{Answered, issue, plain_drift};
use super::outcome::Outcome;
use super::write::{self, End, Session, Start, Survey};
use crate::base::{Error, Result, Status};

pub fn maintain(
    session: &mut Session,
    start: Start,
    answered: Option<&Answered>,
) -> Result<Outcome> {
    session.hold(session.lock.wait()?)?;
    if matches!(start, Start::Maintain) && answered.is_none() {
        merge::carry_if_open(session)?;
        if let Some(work) = plain_drift(session)? {
            return issue(session, work, None).map(Outcome::from);
        }
    }
    finish(session, start, answered, false)
}

/// Settles the index after Git has merged the sources of the `named` commits, or of the last merge.
pub fn merge(session: &mut Session, named: Option<[String; 2]>) -> Result<Outcome> {
    session.hold(session.lock.wait()?)?;
    merge::begin(session, named)?;
    finish(session, Start::DriftLists, None, true)
}

/// Runs the write loop. `stages` has the index staged at its end even if Git does not wait for that.
fn finish(
    session: &mut Session,
    start: Start,
    answered: Option<&Answered>,
    stages: bool,
) -> Result<Outcome> {
    let (repo, ended) = (
        session.author.repo,
        write::run(session, &mut Survey::new(start)),
    );
    write::mind_relations(session)?;
    if let Some(Answered { order, digest, .. }) = answered {
        Order::record(session.author.repo, order.number, |done| {
            *done += session.tally
        });
        // A command that goes on from a pause tells what the whole order has done.
        if digest.is_none() {
            session.tally += order.done;
        }
    }
    // A want of database evidence or of hidden files is this checkout's, and must not hold up a merge.
    let is_local =
        |error: &Error| [Status::EvidenceRequired, Status::SparseCheckout].contains(&error.status);
    if let Err(error) = &ended
        && is_local(error)
        && merge::conclude(repo, stages)?.is_some()
    {
        return Err(error
            .clone()
            .detail("The index's files are merged and staged all the same."));
    }
    match ended? {
        End::Open(work) => issue(session, work, answered).map(Outcome::from),
        End::Closed(closing) => {
            // A shared build can end this way too.
            Board::change(session.author.repo, Board::close)?;
            Ok(Outcome::Closed(closing, merge::conclude(repo, stages)?))
        }
    }
}
