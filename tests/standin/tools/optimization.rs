//! Optimization passes over aligned entries, and their checkpoint on disk.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::batch::{self, Batch, Kind, Target};
use super::{list, merge, text};
use crate::digest::{identity, sha256};
use crate::failure::{Failure, Outcome};
use crate::generation;
use crate::repo::entry::Line;
use crate::repo::governance::Facts;
use crate::repo::{Repo, files};

#[derive(Default, Deserialize, Serialize)]
struct Checkpoint {
    version: String,
    optimization_id: String,
    current_batch_id: String,
    remaining_object_refs: Vec<String>,
    reviewed_count: usize,
    no_change_count: usize,
    replaced_count: usize,
    completed: bool,
}

fn path(root: &Utf8Path) -> Utf8PathBuf {
    batch::drafts(root).join("optimization-active.json")
}

impl Checkpoint {
    fn total(&self) -> usize {
        self.reviewed_count + self.remaining_object_refs.len()
    }

    fn status(&self, included: usize, remaining: usize) -> Value {
        json!({
            "version": "cognition-optimization/v1",
            "optimization_id": self.optimization_id,
            "state": if self.completed { "complete" } else { "review_required" },
            "total_targets": self.total(),
            "included": included,
            "reviewed": self.reviewed_count,
            "no_change": self.no_change_count,
            "replaced": self.replaced_count,
            "remaining": remaining,
            "continuation_required": remaining > 0,
        })
    }
}

/// Opens a pass or goes on with the open one. Returns the fields to add to Maintain's reply.
pub fn next_batch(repo: &Repo, facts: &Facts, arguments: &Value) -> Outcome<Value> {
    if !facts.is_aligned() {
        return Err(Failure::bad_args(
            "cognition_optimization_requires_aligned_governance",
        ));
    }
    let chosen: Vec<String> = list(&arguments["object_refs"])
        .iter()
        .map(|object| text(object).into())
        .collect();
    let open = files::read_json::<Checkpoint>(&path(&repo.root))?.filter(|pass| !pass.completed);
    let dropped = match &open {
        Some(pass) if !chosen.is_empty() => pass.remaining_object_refs.len(),
        _ => 0,
    };
    let mut pass = match open {
        Some(pass) if chosen.is_empty() => pass,
        Some(_) if !generation::is_late() => {
            return Err(Failure::bad_args(
                "cognition_optimization_object_refs_only_allowed_on_initial_request",
            ));
        }
        _ => start(repo, chosen)?,
    };
    pass.remaining_object_refs
        .retain(|object| repo.entry(object).is_some());
    let paths = pass
        .remaining_object_refs
        .iter()
        .take(repo.config.batch_limit());
    let mut targets: Vec<Target> = paths
        .map(|object| Target::file(facts, &object["code:".len()..]))
        .collect();
    targets.truncate(batch::fitting(repo, &targets, true));
    if targets.is_empty() {
        pass.completed = true;
        return Ok(json!({"optimization": pass.status(0, 0)}));
    }
    let batch = Batch::issue(repo, Kind::Optimization, &targets)?;
    pass.current_batch_id = batch.id.clone();
    files::write_json(&path(&repo.root), &pass)?;

    let mut candidates = batch.candidates(repo);
    for candidate in &mut candidates {
        let line = text(&candidate["existing_entry"]);
        let more = json!({
            "existing_entry_sha256": sha256(line),
            "importance": Line::parse(line).map_or(0, |line| line.importance()),
            "selection_reason": "explicit_object_ref",
        });
        merge(candidate, more);
    }
    let remaining = pass.remaining_object_refs.len() - targets.len();
    let mut status = pass.status(targets.len(), remaining);
    status["current_batch_id"] = batch.id.as_str().into();
    if dropped > 0 {
        status["dropped_open_pass"] = dropped.into();
    }
    Ok(json!({
        "next_action": "review_complete_cognition_optimization_batch",
        "candidates": candidates,
        "code_plan": batch.code_plan(repo, pass.total(), remaining),
        "optimization": status,
    }))
}

fn start(repo: &Repo, mut objects: Vec<String>) -> Outcome<Checkpoint> {
    if let Some(unknown) = objects
        .iter()
        .find(|object| repo.code.line(object).is_none())
    {
        return Err(Failure::bad_args(format!(
            "cognition_optimization_object_ref_unknown: {unknown}"
        )));
    }
    if objects.is_empty() {
        objects = repo
            .code
            .entries
            .iter()
            .map(|entry| entry.object.clone())
            .collect();
    }
    Ok(Checkpoint {
        version: "cognition-optimization-checkpoint/v1".into(),
        optimization_id: identity(&[&repo.assets.identity(), &objects.join("\n")]),
        remaining_object_refs: objects,
        ..Checkpoint::default()
    })
}

/// Counts an applied batch, once, and returns the pass's status.
pub fn advance(root: &Utf8Path, batch: &Batch, replaced: usize) -> Outcome<Value> {
    let mut pass: Checkpoint = files::read_json(&path(root))?.unwrap_or_default();
    let count = batch.targets.len();
    if pass.current_batch_id == batch.id {
        pass.current_batch_id.clear();
        pass.remaining_object_refs.drain(..count);
        pass.reviewed_count += count;
        pass.replaced_count += replaced;
        pass.no_change_count += count - replaced;
        pass.completed = pass.remaining_object_refs.is_empty();
        files::write_json(&path(root), &pass)?;
    }
    Ok(pass.status(count, pass.remaining_object_refs.len()))
}
