//! The steps of a merge: find the sides, carry their work, and at the end stage the index.

use super::start;
use crate::base::{Error, Next, Result, Status, text};
use crate::gate::{Estimate, blockers};
use crate::git::{Git, Operation, Sides};
use crate::index::Snapshot;
use crate::index::layout::{BASELINE, WRITTEN};
use crate::maintain::carry;
use crate::maintain::write::{self, Session};
use crate::store::Repo;

/// Leaves a whole index, and drafts of both sides' work. The session must hold the writers' lock.
pub fn begin(session: &mut Session, named: Option<[String; 2]>) -> Result<()> {
    let repo = session.author.repo;
    let Some(git) = &repo.git else {
        return Err(Error::usage(
            Status::BadUsage,
            format!("merge needs Git, and {} is not in Git", repo.root),
        ));
    };

    require_resolved(git)?;
    let mut sides = git.last_merge()?;
    if let Some([ours, theirs]) = named {
        let operation = sides.map_or(Operation::Committed, |found| found.operation);
        sides = Some(Sides {
            operation,
            ..git.sides(ours, theirs)?
        });
    }
    if let Some(sides) = &sides {
        // A write that was killed has left the index as only its own request can close it.
        if !repo.open_transactions().is_empty() {
            write::replay(session)?;
        }
        start::prepare(session.author, git, sides)?;
        carry_sides(session, git, sides)?;
    }
    Ok(())
}

/// For an author who has taken one side's index by hand, or has had Git choose.
pub fn carry_if_open(session: &Session) -> Result<()> {
    let repo = session.author.repo;
    let Some(git) = &repo.git else {
        return Ok(());
    };
    // Where Git does not work, aoci's report says why.
    let open = git.open_merge().ok().flatten();
    let Some(sides) = open.or_else(|| git.mixed_merge().ok()?) else {
        return Ok(());
    };
    if !repo.open_transactions().is_empty() {
        return Ok(());
    }
    if !Snapshot::read(repo)?.is_whole() {
        return Err(blockers::diagnose(repo, ""));
    }
    require_resolved(git)?;
    carry_sides(session, git, &sides)
}

fn carry_sides(session: &Session, git: &Git, sides: &Sides) -> Result<()> {
    let here = Estimate::of(session.author.repo, session.aoci.version())?;
    carry::from_sides(session.author, &session.limits, git, sides, &here)
}

/// Fails while anything but the index conflicts.
fn require_resolved(git: &Git) -> Result<()> {
    let mut sources = git.unmerged()?;
    sources.retain(|id| !WRITTEN.contains(&&**id));
    if sources.is_empty() {
        return Ok(());
    }
    let message = format!(
        "Git still has conflicts in {}, so nothing was changed",
        text::count(sources.len(), "file")
    );
    let mut error = Error::no(Status::SourcesConflict, message);
    for id in sources {
        error = error.line(format!("conflict: {id}"), None);
    }
    Err(error.line(
        "Resolve each and `git add` it. Leave the index's files alone, and run ",
        Next::merge(),
    ))
}

/// The operation of Git's that the index was staged for.
#[derive(Clone, Copy, Debug)]
pub struct Staged {
    pub operation: Operation,
    /// Whether its commit would change nothing.
    pub is_empty: bool,
}

/// Stages the index if Git waits for that, or if `is_asked`.
pub fn conclude(repo: &Repo, is_asked: bool) -> Result<Option<Staged>> {
    let Some(git) = &repo.git else {
        return Ok(None);
    };
    let is_waiting = git
        .unmerged()
        .is_ok_and(|unmerged| unmerged.contains(BASELINE));
    if !is_asked && !is_waiting {
        return Ok(None);
    }
    let operation = git
        .open_merge()?
        .map_or(Operation::Committed, |sides| sides.operation);
    git.stage(&WRITTEN)?;
    let is_empty = git.changed(&["--cached"])?.is_empty();
    Ok(Some(Staged {
        operation,
        is_empty,
    }))
}
