//! Turns a batch that Maintain has issued into work.

use serde_json::Value;

use super::retire;
use super::session::Session;
use crate::aoci::maintain::Maintenance;
use crate::aoci::table;
use crate::base::Result;
use crate::index::{Entry, Need, ObjectId};
use crate::maintain::contract::Contract;
use crate::maintain::order::{Bindings, Task, Worklist};
use crate::steps::Preset;

/// Those of the preset's call of Maintain.
pub fn arguments(preset: Preset) -> Result<Value> {
    Ok(preset.steps()?.remove(0).args.into())
}

/// `total` counts the entries of this batch and of those to come.
pub fn work(
    session: &mut Session,
    reply: Maintenance,
    need: Option<Need>,
    total: usize,
) -> Result<Worklist> {
    let repo = session.author.repo;
    retire::adopt_rescued(session.author)?;
    if let Some(texts) = reply.contract() {
        let contract = session.contract.insert(Contract::Served(texts));
        // A pass and a batch of tables have contracts of their own.
        if need.is_none() && reply.database_plan.batch_id.is_none() {
            contract.keep(repo, session.aoci.program());
        }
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
    // Before rc15 this list also holds the empty and binary files, which get their entries last.
    let unfit = reply
        .orphan_remove_candidates
        .iter()
        .filter(|object| object.starts_with("pending_curation:"));
    let later = (total + unfit.count()).saturating_sub(tasks.len());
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
        has_siblings: !reply.code_plan.siblings.is_empty(),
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
