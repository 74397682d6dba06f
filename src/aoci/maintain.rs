//! The reply of `aoci_maintain`, and the checkpoint of an optimization pass.

use serde::Deserialize;
use serde_json::Value;

use crate::aoci::Facts;
use crate::aoci::update::Proof;
use crate::base::files;
use crate::store::repo::Repo;

pub const TOOL: &str = "aoci_maintain";
const CHECKPOINT: &str = ".aoci/drafts/code-cognition/optimization-active.json";

/// Its own `aligned` and `remaining` are left out, because both can say "done" while work exists.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Maintenance {
    pub status: String,
    pub message: String,
    pub governance: Option<Facts>,
    pub findings: Vec<Value>,
    pub candidates: Vec<Candidate>,
    pub code_plan: Plan,
    pub database_plan: Plan,
    pub orphan_remove_candidates: Vec<String>,
    pub instructions: Vec<String>,
    /// Present exactly when `instructions` is the authoring contract.
    pub authoring_meta: String,
    pub observe_review: Review,
    pub optimization: Progress,
    pub next_commands: Vec<String>,
    pub terminal_proof: Option<Proof>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Candidate {
    pub object_ref: String,
    pub path: String,
    pub existing_entry: String,
    pub source_sha256: String,
    pub evidence_sha256: String,
    pub candidate_id: String,
    selection_reason: String,
    /// Only in `database_plan`.
    pub evidence_bundle: Value,
}

impl Candidate {
    /// Why an entry was chosen for review, unless it is the reason that every entry has.
    pub fn reason(&self) -> Option<String> {
        let usual = ["", "c_importance_and_entry_cost", "explicit_object_ref"];
        (!usual.contains(&self.selection_reason.as_str()))
            .then(|| self.selection_reason.replace('_', " "))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub batch_id: String,
    #[serde(alias = "target_count")]
    pub total_targets: usize,
    pub candidates: Vec<Candidate>,
}

/// The changed test files that 0.2 lets a tool call confirm.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Review {
    pub review_digest: String,
    pub evidence: Vec<Candidate>,
    pub truncated: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub total_targets: usize,
    pub reviewed: usize,
}

/// An optimization pass that is not finished.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Pass {
    completed: bool,
    pub reviewed_count: usize,
    pub remaining_object_refs: Vec<String>,
}

impl Pass {
    /// Read from aoci's checkpoint, because asking the server would open a pass.
    pub fn open(repo: &Repo) -> Option<Self> {
        let checkpoint =
            serde_json::from_slice(&files::read_if_present(&repo.path(CHECKPOINT)).ok()??).ok()?;
        crate::base::json::typed::<Self>(checkpoint, "checkpoint")
            .ok()
            .filter(|pass| !pass.completed)
    }

    /// Forgets the pass. aoci 0.1 has no call for that, and its checkpoint is a local draft.
    pub fn abandon(repo: &Repo) -> anyhow::Result<()> {
        files::remove_if_present(&repo.path(CHECKPOINT))
    }

    pub fn awaits(&self, path: &str) -> bool {
        self.remaining_object_refs
            .iter()
            .any(|object| object.strip_prefix("code:") == Some(path))
    }
}
