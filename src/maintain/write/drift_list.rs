//! Work from the drift lists of `check`, for when aoci issues no batch. They also say whether an unbound update is safe.

use std::collections::{BTreeMap, BTreeSet};

use super::session::Session;
use super::source::Wanted;
use super::{replay, retire};
use crate::aoci::{Facts, Gate};
use crate::base::{Error, Next, Notice, Result, Status};
use crate::gate::{Estimate, blockers};
use crate::index::{Drift, Need, ObjectId, Snapshot, Tree, scope};
use crate::maintain::order::{Task, Worklist};
use crate::maintain::reply::stray;
use crate::store::Repo;

/// What `check` lists, when nothing blocks a write.
pub struct DriftList {
    /// Files that need an entry and can have one, in path order.
    pub to_author: Vec<ObjectId>,
    /// Orphans, observed files, and entries to reword.
    pub others: Vec<Task>,
    /// What will remain when those are settled.
    pub beyond: Option<Error>,
}

impl DriftList {
    /// `None` when aoci finds the index aligned.
    pub fn ask(session: &mut Session) -> Result<Option<Self>> {
        // Another client's write makes a passing false alarm, so a block is believed the second time.
        let (facts, evidence) = match look(session)? {
            Ok(seen) => seen,
            Err(_) => {
                replay::run(session)?;
                look(session)??
            }
        };
        retire::adopt_rescued(session.author)?;
        if facts.governance_aligned {
            return Ok(None);
        }
        let repo = session.author.repo;
        if facts.has("cognition_budget_exceeded") {
            return too_long(repo, &facts).map(Some);
        }
        let list = Self::sort(session, &facts.drift(), evidence)?;
        if let Some(error) = list.beyond.clone().filter(|_| !list.is_empty()) {
            session.author.caller.tell(Notice::Remains(error));
        }
        Ok(Some(list))
    }

    /// The same from the snapshot, without aoci. `None` where that sees a blocker.
    pub fn estimate(session: &Session) -> Result<Option<Self>> {
        let estimate = Estimate::of(session.author.repo, session.aoci.version())?;
        let is_plain = estimate.faults.is_empty() && estimate.hidden == 0;
        is_plain
            .then(|| Self::sort(session, &estimate.drift, None))
            .transpose()
    }

    pub fn is_empty(&self) -> bool {
        self.to_author.is_empty() && self.others.is_empty()
    }

    /// Files first, then the others.
    pub fn into_tasks(self, repo: &Repo) -> Result<Vec<Task>> {
        let (snapshot, mut tasks) = (Snapshot::read(repo)?, Vec::new());
        for id in &self.to_author {
            let about = Vec::from_iter(scope::unfit(repo, id).map(str::to_owned));
            tasks.push(Task {
                about,
                ..Task::to_author(&snapshot, id)?
            });
        }
        tasks.extend(self.others);
        Ok(tasks)
    }

    fn sort(
        session: &Session,
        drift: &BTreeMap<ObjectId, Drift>,
        evidence: Option<Error>,
    ) -> Result<Self> {
        let (repo, mut to_author, mut others) = (session.author.repo, Vec::new(), Vec::new());
        let hidden = Vec::from_iter(repo.hidden_among(drift.keys())?);
        // aoci acknowledges all observed files at once, and would forget those that are hidden.
        let hides_observed = hidden.iter().any(|id| drift[id].need() == Need::Observed);
        for (id, drift) in drift.clone() {
            match drift.need() {
                need if hidden.binary_search(&id).is_ok()
                    || (need == Need::Observed && hides_observed) => {}
                // A table is written only in a batch, and not judged without evidence.
                need if id.is_table() && (need != Need::Orphan || evidence.is_some()) => {}
                need if need.takes_entry() => to_author.push(id),
                need => others.push(Task::of_file(repo, id, need)?),
            }
        }
        others.sort_by_key(|task| task.need);
        let is_new = |id: &ObjectId| drift[id] == Drift::Missing;
        let barred = blockers::barred(repo, &session.limits, &Vec::from_iter(&to_author), is_new)?;
        let replies = stray::among(repo, to_author.iter().filter(|id| is_new(id)))?;
        let left_out: BTreeSet<_> = barred.iter().map(|(id, _)| id).chain(&replies).collect();
        to_author.retain(|id| !left_out.contains(id));
        let beyond = stray::error(&replies)
            .or(blockers::unindexable(&barred))
            .or(evidence)
            .or(blockers::sparse(&hidden));
        Ok(Self {
            to_author,
            others,
            beyond,
        })
    }
}

/// While an entry is over a limit, aoci takes no other write.
fn too_long(repo: &Repo, facts: &Facts) -> Result<DriftList> {
    let (snapshot, mut others) = (Snapshot::read(repo)?, Vec::new());
    for id in blockers::too_long(&facts.budget) {
        others.push(match repo.size(&id) {
            Some(_) => {
                Task::to_reword(&snapshot, &id, "its entry is over a limit in bytes".into())?
            }
            None => Task::new(id, Need::Orphan),
        });
    }
    Ok(DriftList {
        to_author: Vec::new(),
        others,
        beyond: None,
    })
}

/// The facts, with the want of database evidence, which holds up no file. Any other blocker is the inner error.
fn look(session: &mut Session) -> Result<Result<(Facts, Option<Error>)>> {
    session.pace()?;
    let repo = session.author.repo;
    let assessment = session.timed(|aoci| aoci.assess(&[Gate::Check]))?.remove(0);
    let Some(facts) = assessment.facts else {
        return Ok(Err(blockers::diagnose(repo, &assessment.ran.complaint())));
    };
    Ok(match blockers::find(repo, &*session.aoci, &facts)? {
        Some(blocker) if blocker.status == Status::OverBudget && blocker.next.is_some() => {
            Ok((facts, None))
        }
        Some(blocker) if blocker.status != Status::EvidenceRequired => Err(blocker),
        evidence => Ok((facts, evidence)),
    })
}

/// `review` is 0.2's digest of the changed test files, if Maintain just gave one.
pub fn wanted(session: &mut Session, review: Option<String>) -> Result<Wanted> {
    let Some(list) = DriftList::ask(session)? else {
        return Ok(Wanted::Nothing { checked: true });
    };
    if list.is_empty() {
        return Err(list.beyond.unwrap_or_else(|| no_batch("")));
    }
    let mut work = Worklist {
        tasks: list.into_tasks(session.author.repo)?,
        ..Worklist::default()
    };
    work.bindings.review = review;
    Ok(Wanted::Fresh(work))
}

/// Work exists that only a batch can carry, and aoci issues none. `said` is its refusal of anything else.
pub fn no_batch(said: &str) -> Error {
    let task = match said {
        "" => "let aoci write in .aoci/drafts, and mend whatever else blocks it in the report of ",
        _ => {
            "use an aoci that takes an update without a batch, or mend what keeps this one from issuing one in the report of "
        }
    };
    Error::no(
        Status::NoBatch,
        "work exists, but aoci issued no batch for it",
    )
    .detail(said)
    .needs_person(task, Next::verify())
}
