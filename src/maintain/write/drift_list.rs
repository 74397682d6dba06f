//! Work from the drift lists of `check`, for when aoci issues no batch. They also say whether an unbound update is safe.

use std::collections::BTreeSet;

use super::session::Session;
use super::source::Wanted;
use super::{replay, retire};
use crate::aoci::update::UPDATE_ITEMS;
use crate::aoci::{Facts, Gate};
use crate::base::{Error, Next, Notice, Result, Status};
use crate::gate::blockers;
use crate::index::{Drift, Need, ObjectId, Snapshot, Tree, scope};
use crate::maintain::drafts::Drafts;
use crate::maintain::order::{Task, Worklist};
use crate::maintain::reply::stray;
use crate::store::Repo;

/// How many files without a draft an order takes from the lists. It is aoci's own default for a batch.
const LISTED: usize = 50;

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
        let (mut to_author, mut others, drift) = (Vec::new(), Vec::new(), facts.drift());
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
        if let Some(error) = beyond
            .clone()
            .filter(|_| to_author.len() + others.len() > 0)
        {
            session.author.caller.tell(Notice::Remains(error));
        }
        Ok(Some(Self {
            to_author,
            others,
            beyond,
        }))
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
    let Some(DriftList {
        to_author,
        others,
        beyond,
    }) = DriftList::ask(session)?
    else {
        return Ok(Wanted::Nothing { checked: true });
    };
    if to_author.is_empty() && others.is_empty() {
        return Err(beyond.unwrap_or_else(|| no_batch("")));
    }
    let repo = session.author.repo;
    let (drafts, snapshot) = (Drafts::load(repo)?, Snapshot::read(repo)?);
    let (mut work, mut room_for_drafted, mut room_for_fresh) =
        (Worklist::default(), UPDATE_ITEMS, LISTED);
    for id in &to_author {
        let room = if drafts.get(id).is_some() {
            &mut room_for_drafted
        } else {
            &mut room_for_fresh
        };
        if *room == 0 {
            work.later += 1;
            continue;
        }
        *room -= 1;
        let about = Vec::from_iter(scope::unfit(repo, id).map(str::to_owned));
        work.tasks.push(Task {
            about,
            ..Task::to_author(&snapshot, id)?
        });
    }
    work.tasks.extend(others);
    work.bindings.review = review;
    Ok(Wanted::Fresh(work))
}

/// Work exists that only a batch can carry, and aoci issues none. `said` is its refusal of anything else.
pub fn no_batch(said: &str) -> Error {
    Error::no(
        Status::NoBatch,
        "work exists, but aoci issued no batch for it",
    )
    .detail(said)
    .needs_person(
        "let aoci write in .aoci/drafts, and mend whatever else blocks it in the report of ",
        Next::verify(),
    )
}
