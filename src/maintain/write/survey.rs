//! Asks aoci what it wants of one agent.

use serde_json::json;

use super::session::Session;
use super::source::{Wanted, WorkSource};
use super::{batch, drift_list, optimization, retire};
use crate::aoci::Reply;
use crate::aoci::maintain::{self, Maintenance};
use crate::base::{Result, Status};
use crate::gate::blockers;
use crate::index::{Need, ObjectId, Pass, Snapshot};
use crate::maintain::drafts::Author;
use crate::maintain::order::{Order, Worklist};
use crate::maintain::reply::stray;
use crate::steps::Preset;

/// How a survey learns its first work.
#[derive(Debug)]
pub enum Start {
    Maintain,
    /// Opens a pass if none is open: over these references, or else over everything.
    Optimize(Vec<String>),
    /// Goes on with the open pass, and opens none.
    Pass,
    /// Replaces the open pass.
    Restart,
    /// Without asking for a batch.
    DriftLists,
    /// After an order without a batch, of which nothing is left open.
    Answered,
    /// A batch that aoci issued earlier. It refuses one that is out of date, so asking again would only cost time.
    Saved(Worklist),
}

/// aoci itself as the source of work.
pub struct Survey {
    next: Start,
    optimizing: bool,
}

impl Survey {
    pub fn new(start: Start) -> Self {
        let optimizing = match &start {
            Start::Optimize(_) | Start::Pass | Start::Restart => true,
            Start::Saved(work) => work.has(Need::Review),
            Start::Maintain | Start::DriftLists | Start::Answered => false,
        };
        Self {
            next: start,
            optimizing,
        }
    }
}

impl WorkSource for Survey {
    fn next(&mut self, session: &mut Session, _disproved: bool) -> Result<Wanted> {
        let later = if self.optimizing {
            Start::Pass
        } else {
            Start::Maintain
        };
        match std::mem::replace(&mut self.next, later) {
            Start::Saved(work) => Ok(Wanted::Saved(work)),
            // 0.2 takes a batch, its removals and its reviews in one call, and attaches the proof.
            Start::Answered if session.is_0_2() => maintain(session),
            Start::DriftLists | Start::Answered => {
                session.aoci.wake();
                drift_list::wanted(session, None)
            }
            Start::Optimize(objects) => optimization::next(session, &objects),
            Start::Restart => optimization::restart(session)?.map_or_else(|| maintain(session), Ok),
            Start::Pass if !self.may_close(session) => match optimization::next(session, &[]) {
                // A file was edited meanwhile, and the pass waits for that.
                Err(error) if error.status == Status::NotAligned => maintain(session),
                outcome => outcome,
            },
            Start::Pass | Start::Maintain => maintain(session),
        }
    }

    fn may_close(&self, session: &Session) -> bool {
        !self.optimizing || Pass::open(session.author.repo).is_none()
    }
}

fn maintain(session: &mut Session) -> Result<Wanted> {
    session.pace()?;
    let reply = ask(session)?;
    let said = reply.text.clone();
    let mut reply: Maintenance = if reply.is_error {
        Maintenance::default()
    } else {
        reply.parse()?
    };
    let Some(facts) = &reply.governance else {
        // `check` tells a damaged index from a passing fault of this one call.
        return drift_list::wanted(session, None).map_err(|error| match error.status {
            Status::NoVerdict => error.detail(said),
            _ => error,
        });
    };
    if facts.governance_aligned {
        retire::adopt_rescued(session.author)?;
        return Ok(Wanted::Nothing { checked: false });
    }
    if reply.observe_review.truncated {
        reply.observe_review = Default::default();
    }
    // The drift lists leave out the files of one such folder, and go on with the rest.
    if let Some(stop) = reply
        .stop
        .as_ref()
        .filter(|stop| stop.rule_code == "code_root_unspellable")
    {
        return Err(stop.error());
    }
    if reply.candidates.is_empty() || has_obstacles(session, &reply)? {
        return drift_list::wanted(session, reply.observe_review.review_digest);
    }
    let total = reply.code_plan.total_targets + reply.database_plan.total_targets;
    batch::work(session, reply, None, total).map(Wanted::Fresh)
}

/// Calls Maintain. 0.2 deals each process another of its sibling batches, so the one of an open order is named.
fn ask(session: &mut Session) -> Result<Reply> {
    let (Author { repo, caller }, arguments) =
        (session.author, batch::arguments(Preset::Maintain)?);
    let latest = Order::latest(repo, caller.agent, None).ok().flatten();
    if let Some(Order { work, .. }) = latest.filter(|order| order.work.bindings.has_siblings) {
        let snapshot = Snapshot::read(repo)?;
        if work
            .entries()
            .all(|task| task.is_current(repo) && !task.is_done(&snapshot))
        {
            let mut named = arguments.clone();
            named["batch_id"] = json!(work.bindings.code_batch);
            let reply = session.call(maintain::TOOL, named)?;
            if !reply.is_error {
                return Ok(reply);
            }
        }
    }
    session.call(maintain::TOOL, arguments)
}

/// Whether a batch holds something that must not be ordered. It goes in only whole.
fn has_obstacles(session: &Session, reply: &Maintenance) -> Result<bool> {
    let repo = session.author.repo;
    let files: Vec<_> = reply
        .candidates
        .iter()
        .map(|candidate| ObjectId::new(&candidate.path))
        .filter(|id| !id.is_empty())
        .collect();
    let is_new = |id: &ObjectId| {
        reply
            .candidates
            .iter()
            .any(|candidate| candidate.path == **id && candidate.existing_entry.is_empty())
    };
    let orphans = reply
        .orphan_remove_candidates
        .iter()
        .map(|object| ObjectId::from_reference(object));
    let observed = reply
        .observe_review
        .evidence
        .iter()
        .map(|file| ObjectId::new(&file.path));
    Ok(
        !blockers::barred(repo, &session.limits, &Vec::from_iter(&files), is_new)?.is_empty()
            || !stray::among(repo, files.iter().filter(|id| is_new(id)))?.is_empty()
            || !repo
                .hidden_among(&Vec::from_iter(orphans.chain(observed)))?
                .is_empty(),
    )
}
