//! The work of each authoring command that needs aoci, from taking the lock to the [`Outcome`].

use super::claims::{self, Board, Terms};
use super::merge;
use super::order::Order;
use super::ordering::{self, Answered};
use super::outcome::{Outcome, Staged};
use super::session::Session;
use super::sheet::Sheet;
use super::write::{self, End, Start};
use crate::base::{Result, Status};
use crate::git::Operation;
use crate::index::layout::{BASELINE, WRITTEN};
use crate::index::line::Kind;
use crate::store::Repo;

pub enum Job {
    /// Maintenance by one agent, perhaps after its reply.
    Maintain(Start, Option<Box<Answered>>),
    /// With the two sides, if they were named.
    Merge(Option<[String; 2]>),
    Claim(Terms),
    /// Going on with a build, after `saved` lines of `agent`'s were saved.
    Share {
        agent: String,
        saved: usize,
    },
    /// The same, after the driver has refused some of the lines.
    RefusedShare(Box<Sheet>),
}

/// When the index's files are staged at the end of a job.
#[derive(Clone, Copy, PartialEq)]
enum Staging {
    Always,
    IfUnmerged,
}

impl Job {
    pub fn run(self, session: &mut Session) -> Result<Outcome> {
        match self {
            Self::Maintain(start, answered) => maintain(session, start, answered.as_deref()),
            Self::Merge(sides) => {
                session.lock_for_writing()?;
                merge::begin(session, sides)?;
                write_and_finish(session, Start::Check, None, Staging::Always)
            }
            Self::Claim(terms) => claims::claim(session, terms),
            Self::Share { agent, saved } => claims::next_share(session, &agent, saved),
            Self::RefusedShare(sheet) => {
                // Its own faults matter more to this agent than an error in sending, which it will meet again.
                let _ = claims::drain(session);
                Ok(Outcome::Order(sheet))
            }
        }
    }
}

fn maintain(session: &mut Session, start: Start, answered: Option<&Answered>) -> Result<Outcome> {
    // The paths of a `preset maintain`, where none stand for the whole index.
    let asked_for = match (&start, answered) {
        (Start::Maintain, None) => Some(&[][..]),
        (Start::Selection(paths), None) => Some(&paths[..]),
        _ => None,
    };
    // Taking the lock drops these, so a merge that is still open has to bring them again.
    let had_carried_rewrites = !session.checkout.carried_rewrites().is_empty();
    session.lock_for_writing()?;
    if asked_for.is_some() || had_carried_rewrites {
        merge::carry_if_open(session)?;
    }

    if let Some(paths) = asked_for
        && let Some(work) = ordering::work_without_aoci(session, paths)?
    {
        let sheet = ordering::issue(session, work, None)?;
        return Ok(Outcome::Order(Box::new(sheet)));
    }
    write_and_finish(session, start, answered, Staging::IfUnmerged)
}

/// Runs the write loop, and turns its end into an order or a closed job.
fn write_and_finish(
    session: &mut Session,
    start: Start,
    answered: Option<&Answered>,
    staging: Staging,
) -> Result<Outcome> {
    let repo = session.checkout.repo;
    let end = write::run(session, &mut *start.into_source());
    write::warn_dangling_relations(session)?;
    if let Some(answered) = answered {
        Order::add_to_tally(repo, answered.order.number, session.tally);
        // A command that goes on after a pause reports what the whole order has done.
        if answered.digest.is_none() {
            session.tally += answered.order.done;
        }
    }

    match end {
        Ok(End::Open(work)) => {
            let sheet = ordering::issue(session, work, answered)?;
            Ok(Outcome::Order(Box::new(sheet)))
        }
        Ok(End::SelectionDone { other_files }) => {
            let open = session.checkout.lines.open();
            Ok(Outcome::SelectionDone {
                other_files,
                waiting_reviews: open.filter(|line| line.kind == Kind::Reviewed).count(),
            })
        }
        Ok(End::Closed(closing)) => {
            // A shared build can end this way too.
            Board::change(repo, Board::close)?;
            Ok(Outcome::Closed(closing, stage_index(repo, staging)?))
        }
        // Only this checkout lacks the database evidence or the hidden files, so that must not hold up a merge.
        Err(error)
            if [Status::EvidenceRequired, Status::SparseCheckout].contains(&error.status) =>
        {
            match stage_index(repo, staging)? {
                Some(_) => {
                    Err(error.detail("The index's files are merged and staged all the same."))
                }
                None => Err(error),
            }
        }
        Err(error) => Err(error),
    }
}

/// Returns `None` if nothing was staged.
fn stage_index(repo: &Repo, staging: Staging) -> Result<Option<Staged>> {
    let Some(git) = &repo.git else {
        return Ok(None);
    };
    let is_unmerged = git.unmerged().is_ok_and(|files| files.contains(BASELINE));
    if staging == Staging::IfUnmerged && !is_unmerged {
        return Ok(None);
    }
    let operation = match git.open_merge()? {
        Some(sides) => sides.operation,
        None => Operation::Committed,
    };
    git.stage(&WRITTEN)?;
    Ok(Some(Staged {
        operation,
        is_empty: git.changed(&["--cached"])?.is_empty(),
    }))
}
