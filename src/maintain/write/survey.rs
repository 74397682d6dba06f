//! Asks Maintain what it wants, and turns its batch into work.

use serde_json::Value;

use crate::aoci::maintain::{Candidate, Maintenance, Pass};
use crate::aoci::{maintain, table};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::maintain::order::contract::Contract;
use crate::maintain::order::work;
use crate::maintain::order::work::{Bindings, Item, Need, Work, Written};
use crate::maintain::write::drift_list as lists;
use crate::maintain::write::session::Session;
use crate::steps::Preset;

/// The next work. `None` when aoci finds the index aligned.
pub fn maintain(session: &mut Session) -> Result<Option<Work>> {
    session.pace()?;
    let reply = session.call(maintain::TOOL, arguments(Preset::Maintain)?)?;
    let said = reply.text.clone();
    let mut reply: Maintenance = if reply.is_error {
        Maintenance::default()
    } else {
        reply.parse()?
    };
    let Some(facts) = reply.governance.take() else {
        // `check` tells a damaged index from a passing fault of this one call.
        return lists::work(session, String::new()).map_err(|error| {
            if error.status == Status::NoVerdict {
                error.detail(said)
            } else {
                error
            }
        });
    };
    if facts.aligned() {
        return Ok(None);
    }
    let review = &mut reply.observe_review;
    if review.truncated {
        *review = Default::default();
    }
    let unwritable = |candidate: &Candidate| session.limits.obstacle(&candidate.path).is_some();
    if reply.candidates.is_empty() || reply.candidates.iter().any(unwritable) {
        return lists::work(session, reply.observe_review.review_digest);
    }
    let total = reply.code_plan.total_targets + reply.database_plan.total_targets;
    batch(session, reply, None, total).map(Some)
}

/// The next batch of an optimization pass. This opens a pass, over `objects` if there are any, when none is open.
pub fn optimize(session: &mut Session, objects: &[String]) -> Result<Option<Work>> {
    session.pace()?;
    let mut arguments = arguments(Preset::Optimize)?;
    if !objects.is_empty() {
        arguments["object_refs"] = objects.into();
    }
    let reply = session.call(maintain::TOOL, arguments)?;
    let refusal = |word| reply.failure().is_some() && reply.text.contains(word);
    if refusal("only_allowed_on_initial_request") {
        let error = Error::no(
            Status::PassOpen,
            "an optimization pass is open, and takes no other files until it is finished",
        );
        return Err(error.next(Next::driver(["preset", "optimize"])));
    }
    if refusal("_requires_") || reply.failure().is_some_and(|_| !reply.is_error) {
        return Err(
            Error::no(Status::NotAligned, "only an aligned index can be optimized")
                .next(Next::maintain()),
        );
    }
    let repo = session.ctx.repo()?;
    let stuck = |error: Error| match Pass::open(repo) {
        Some(_) => error.next(Next::driver(["preset", "optimize", "--restart"])),
        None => error,
    };
    let reply: Maintenance = reply.parse().map_err(stuck)?;
    let left = reply
        .optimization
        .total_targets
        .saturating_sub(reply.optimization.reviewed);
    let work = batch(session, reply, Some(Need::Review), left)?;
    // aoci can keep a pass's batch bound to the sources as they were, and then refuses it for ever.
    if let Some(item) = work.entries().find(|item| !item.is_current(repo)) {
        return Err(stuck(Error::no(
            Status::PassStuck,
            format!(
                "the pass cannot go on, because {} changed during it",
                item.path
            ),
        )));
    }
    Ok((!work.items.is_empty()).then_some(work))
}

/// Replaces the open pass by one over the entries that it has left.
pub fn restart(session: &mut Session) -> Result<Option<Work>> {
    let repo = session.ctx.repo()?;
    let Written { entries, pass, .. } = Written::load(repo)?;
    let mut left = pass
        .map(|pass| pass.remaining_object_refs)
        .unwrap_or_default();
    left.retain(|object| {
        object
            .strip_prefix("code:")
            .is_some_and(|path| entries.contains_key(path))
    });
    Pass::abandon(repo)?;
    if left.is_empty() {
        maintain(session)
    } else {
        optimize(session, &left)
    }
}

fn arguments(preset: Preset) -> Result<Value> {
    Ok(preset
        .steps()?
        .into_iter()
        .next()
        .map(|step| step.args)
        .unwrap_or_default()
        .into())
}

fn batch(
    session: &mut Session,
    reply: Maintenance,
    need: Option<Need>,
    total: usize,
) -> Result<Work> {
    let repo = session.ctx.repo()?;
    if !reply.authoring_meta.is_empty() {
        session.contract = Some(Contract::Served {
            instructions: reply.instructions,
            meta: reply.authoring_meta,
        });
    }
    let mut items = Vec::new();
    for candidate in reply.candidates {
        let reason = candidate.reason();
        let Candidate {
            object_ref,
            path,
            existing_entry: existing,
            candidate_id,
            ..
        } = candidate;
        let need = need.unwrap_or(if existing.is_empty() {
            Need::New
        } else {
            Need::Changed
        });
        let item = if work::is_table(&object_ref) {
            let planned = reply
                .database_plan
                .candidates
                .iter()
                .find(|planned| planned.candidate_id == candidate_id);
            let about = planned
                .map(|planned| table::describe(&planned.evidence_bundle))
                .unwrap_or_default();
            Item {
                digest: candidate.evidence_sha256,
                about,
                ..Item::new(&object_ref, need)
            }
        } else {
            let about = reason.into_iter().collect();
            Item {
                digest: candidate.source_sha256,
                about,
                ..Item::of_file(repo, &path, need)?
            }
        };
        items.push(Item {
            existing,
            candidate_id,
            ..item
        });
    }
    let later = total.saturating_sub(items.len());
    // Before rc15 this list also holds `pending_curation:` files, which are no orphans.
    let orphans = reply
        .orphan_remove_candidates
        .iter()
        .filter_map(|object| object.strip_prefix("code:"));
    items.extend(orphans.map(|path| Item::new(path, Need::Orphan)));
    for test in &reply.observe_review.evidence {
        items.push(Item::of_file(repo, &test.path, Need::Observed)?);
    }
    let (code_batch, database_batch) = (reply.code_plan.batch_id, reply.database_plan.batch_id);
    Ok(Work {
        items,
        bindings: Bindings {
            code_batch,
            database_batch,
            review: reply.observe_review.review_digest,
        },
        later,
    })
}
