//! Asks Maintain what it wants, and turns its batch into work.

use serde_json::Value;

use super::session::{Contract, Session};
use super::source::{Wanted, WorkSource};
use super::{drift_list, retire};
use crate::aoci::maintain::{self, Candidate, Maintenance};
use crate::aoci::table;
use crate::base::{Error, Next, Result, Status, files};
use crate::index::{Entry, Need, ObjectId, Pass, Snapshot, layout};
use crate::maintain::order::{Bindings, Task, Worklist};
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
            Start::Maintain | Start::DriftLists => false,
        };
        Self {
            next: start,
            optimizing,
        }
    }
}

impl WorkSource for Survey {
    fn next(&mut self, session: &mut Session, _disproved: bool) -> Result<Wanted> {
        match std::mem::replace(&mut self.next, Start::Pass) {
            Start::Saved(work) => Ok(Wanted::Saved(work)),
            Start::DriftLists => drift_list::wanted(session, None),
            Start::Optimize(objects) => optimize(session, &objects),
            Start::Restart => restart(session),
            Start::Pass if !self.may_close(session) => match optimize(session, &[]) {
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
    let reply = session.call(maintain::TOOL, arguments(Preset::Maintain)?)?;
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
    let is_barred = |candidate: &Candidate| {
        session
            .limits
            .obstacle(&ObjectId::new(&candidate.path))
            .is_some()
    };
    if reply.candidates.is_empty() || reply.candidates.iter().any(is_barred) {
        return drift_list::wanted(session, reply.observe_review.review_digest);
    }
    let total = reply.code_plan.total_targets + reply.database_plan.total_targets;
    batch(session, reply, None, total).map(Wanted::Fresh)
}

/// The next batch of an optimization pass. This opens a pass, over `objects` if there are any, when none is open.
fn optimize(session: &mut Session, objects: &[String]) -> Result<Wanted> {
    session.pace()?;
    let (repo, mut arguments) = (session.author.repo, arguments(Preset::Optimize)?);
    if !objects.is_empty() {
        arguments["object_refs"] = objects.into();
    }
    let reply = session.call(maintain::TOOL, arguments)?;
    let code = if reply.is_error {
        reply.text.split([' ', ':']).nth(1).unwrap_or_default()
    } else {
        ""
    };
    let go_on = Next::driver(["preset", "optimize"]);
    if code.trim().ends_with("only_allowed_on_initial_request") {
        let message = "an optimization pass is open, and takes no other files until it is finished";
        return Err(Error::no(Status::PassOpen, message).next(go_on));
    }
    if code.contains("_requires_") || (reply.failure().is_some() && !reply.is_error) {
        let error = Error::no(Status::NotAligned, "only an aligned index can be optimized");
        return Err(error.next(Next::maintain()));
    }
    let restart = Pass::open(repo).map(|_| go_on.word("--restart"));
    let reply: Maintenance = reply.parse().map_err(|error| error.next(restart.clone()))?;
    let left = reply
        .optimization
        .total_targets
        .saturating_sub(reply.optimization.reviewed);
    let work = batch(session, reply, Some(Need::Review), left)?;
    // aoci can keep a pass's batch bound to the sources as they were, and then refuses it for ever.
    if let Some(task) = work.entries().find(|task| !task.is_current(repo)) {
        let message = format!(
            "the pass cannot go on, because {} changed during it",
            task.path
        );
        return Err(Error::no(Status::PassStuck, message).next(restart));
    }
    Ok(if work.tasks.is_empty() {
        Wanted::Nothing { checked: false }
    } else {
        Wanted::Fresh(work)
    })
}

/// Replaces the open pass by one over the entries that it has left.
fn restart(session: &mut Session) -> Result<Wanted> {
    let Snapshot { entries, pass, .. } = Snapshot::read(session.author.repo)?;
    let mut left = pass.unwrap_or_default().remaining_object_refs;
    left.retain(|object| entries.get(&ObjectId::from_reference(object)).is_some());
    // aoci 0.1 has no call that drops a pass, and its checkpoint is a local draft.
    files::remove_if_present(&session.author.repo.path(layout::PASS))?;
    if left.is_empty() {
        maintain(session)
    } else {
        optimize(session, &left)
    }
}

fn arguments(preset: Preset) -> Result<Value> {
    Ok(preset.steps()?.remove(0).args.into())
}

fn batch(
    session: &mut Session,
    mut reply: Maintenance,
    need: Option<Need>,
    total: usize,
) -> Result<Worklist> {
    let repo = session.author.repo;
    retire::adopt_rescued(session.author)?;
    if !reply.authoring_meta.is_empty() {
        reply.instructions.push(reply.authoring_meta);
        session.contract = Some(Contract::Served(reply.instructions));
    }
    let mut tasks = Vec::new();
    for candidate in reply.candidates {
        let existing = Entry::parse(&candidate.existing_entry);
        let need = need.unwrap_or(Need::of_entry(existing.as_ref()));
        let table = ObjectId::from_reference(&candidate.object_ref);
        let task = if table.is_table() {
            let mut planned = reply.database_plan.candidates.iter();
            let planned = planned.find(|planned| planned.candidate_id == candidate.candidate_id);
            let about = planned
                .map(|planned| table::describe(&planned.evidence_bundle))
                .unwrap_or_default();
            Task {
                digest: candidate.evidence_sha256,
                about,
                ..Task::new(table, need)
            }
        } else {
            let (digest, about) = (candidate.source_sha256, Vec::from_iter(candidate.reason()));
            Task {
                digest,
                about,
                ..Task::of_file(repo, ObjectId::new(candidate.path), need)?
            }
        };
        tasks.push(Task {
            existing,
            candidate_id: candidate.candidate_id,
            ..task
        });
    }
    let later = total.saturating_sub(tasks.len());
    // Before rc15 this list also holds `pending_curation:` files, which are no orphans.
    for path in reply
        .orphan_remove_candidates
        .iter()
        .filter_map(|object| object.strip_prefix("code:"))
    {
        tasks.push(Task::new(ObjectId::new(path), Need::Orphan));
    }
    for test in reply.observe_review.evidence {
        tasks.push(Task::of_file(
            repo,
            ObjectId::new(test.path),
            Need::Observed,
        )?);
    }
    let bindings = Bindings {
        code_batch: reply.code_plan.batch_id,
        database_batch: reply.database_plan.batch_id,
        review: reply.observe_review.review_digest,
    };
    Ok(Worklist {
        tasks,
        bindings,
        later,
    })
}
