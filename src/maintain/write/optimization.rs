//! The batches of an optimization pass, which reviews entries that are up to date.

use super::drift_list::DriftList;
use super::session::Session;
use super::source::Wanted;
use super::{batch, receipts};
use crate::aoci::maintain::{self, Maintenance};
use crate::aoci::refusal::Refusal;
use crate::base::{Error, Next, Notice, Result, Status, files};
use crate::index::layout::PASS;
use crate::index::{Need, ObjectId, Pass, Snapshot};
use crate::steps::Preset;

/// The next batch of an optimization pass. This opens a pass, over `objects` if there are any, when none is open.
pub fn next(session: &mut Session, objects: &[String]) -> Result<Wanted> {
    session.pace()?;
    let (repo, mut arguments) = (session.author.repo, batch::arguments(Preset::Optimize)?);
    if !objects.is_empty() {
        arguments["object_refs"] = objects.into();
    }
    let reply = session.call(maintain::TOOL, arguments)?;
    let refusal = reply.is_error.then(|| Refusal::of(&reply.text));
    let go_on = Next::driver(["preset", "optimize"]);
    if refusal == Some(Refusal::PassOpen) {
        let message = "an optimization pass is open, and takes no other files until it is finished";
        return Err(Error::no(Status::PassOpen, message).next(go_on));
    }
    if refusal == Some(Refusal::NotAligned) || (reply.failure().is_some() && !reply.is_error) {
        let error = Error::no(Status::NotAligned, "only an aligned index can be optimized");
        return Err(error.next(Next::maintain()));
    }
    if reply.is_error {
        // `check` names what blocks the index, and this tool does not.
        DriftList::ask(session)?;
    }
    let restart = Pass::open(repo).map(|_| go_on.word("--restart"));
    let reply: Maintenance = reply.parse().map_err(|error| error.next(restart.clone()))?;
    let left = reply
        .optimization
        .total_targets
        .saturating_sub(reply.optimization.reviewed);
    if let left @ 1.. = reply.optimization.dropped_open_pass {
        session.author.caller.tell(Notice::PassDropped(left));
    }
    let work = batch::work(session, reply, Some(Need::Review), left)?;
    // aoci can keep a pass's batch bound to the sources as they were, and then refuses it for ever.
    if let Some(task) = work.entries().find(|task| !task.is_current(repo)) {
        let message = format!(
            "the pass cannot go on, because {} changed during it",
            task.path
        );
        return Err(Error::no(Status::PassStuck, message).next(restart));
    }
    if !work.tasks.is_empty() {
        return Ok(Wanted::Fresh(work));
    }
    if Pass::open(repo).is_some() {
        let message = "the pass cannot go on, because the entries that it has left are gone";
        return Err(Error::no(Status::PassStuck, message).next(restart));
    }
    Ok(Wanted::Nothing { checked: false })
}

/// Replaces the open pass by one over the entries that it has left. `None` if it has none.
pub fn restart(session: &mut Session) -> Result<Option<Wanted>> {
    let repo = session.author.repo;
    // From a restart that was killed.
    if !repo.has(PASS) {
        receipts::bring_back(repo, PASS)?;
    }
    let Snapshot {
        entries,
        pass: Some(pass),
        ..
    } = Snapshot::read(repo)?
    else {
        return Ok(None);
    };
    let mut left = pass.remaining_object_refs;
    left.retain(|object| entries.get(&ObjectId::from_reference(object)).is_some());
    // aoci 0.1 has no call that drops a pass, and its checkpoint is a local draft.
    receipts::set_aside(repo, PASS)?;
    let wanted = (!left.is_empty()).then(|| next(session, &left)).transpose();
    if wanted.is_err() && !repo.has(PASS) {
        receipts::bring_back(repo, PASS)?;
    }
    files::remove_if_present(&receipts::aside(repo, PASS)?)?;
    wanted
}
