//! Machine batches: how work is cut into them, their receipts on disk, and their candidates.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::merge;
use crate::digest::identity;
use crate::failure::Outcome;
use crate::generation;
use crate::repo::governance::Facts;
use crate::repo::meta::scale_letters;
use crate::repo::{Repo, database, domain_of, files};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Kind {
    Ordinary,
    /// One of several that were cut together and may apply in any order.
    Sibling,
    Optimization,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Target {
    pub object: String,
    /// The digest of the source, or of the table's evidence.
    pub binding: String,
}

#[derive(Deserialize, Serialize)]
pub struct Batch {
    pub id: String,
    pub kind: Kind,
    pub volume_sha256: String,
    pub targets: Vec<Target>,
}

pub fn drafts(root: &Utf8Path) -> Utf8PathBuf {
    root.join(".aoci/drafts/code-cognition")
}

impl Target {
    pub fn file(facts: &Facts, path: &str) -> Self {
        Self {
            object: format!("code:{path}"),
            binding: facts.inventory[path].fingerprint.sha256.clone(),
        }
    }

    pub fn table(facts: &Facts, object: &str) -> Self {
        Self {
            object: object.into(),
            binding: database::evidence_digest(&facts.database.tables[object]),
        }
    }

    fn lines(&self, repo: &Repo) -> usize {
        let bytes = std::fs::read(repo.root.join(self.object.trim_start_matches("code:")))
            .unwrap_or_default();
        bytes.split_inclusive(|&byte| byte == b'\n').count()
    }
}

/// How many of `targets` fit one reply: by count, by bytes and, in 0.2, by lines to read.
pub fn fitting(repo: &Repo, targets: &[Target], with_contract: bool) -> usize {
    let budget = repo
        .config
        .number("maintain_transport_budget_bytes", 24 << 10);
    let room = budget.saturating_sub(if with_contract { 14_000 } else { 9_000 });
    let (mut bytes, mut lines) = (0, 0);
    let fit = targets
        .iter()
        .take(repo.config.batch_limit())
        .take_while(|target| {
            bytes += 300 + 2 * target.object.len() + repo.entry(&target.object).map_or(0, str::len);
            lines += if generation::is_late() {
                target.lines(repo)
            } else {
                0
            };
            bytes <= room && lines <= 20_000
        });
    fit.count().max(1).min(targets.len())
}

impl Batch {
    /// The same repository gives the same batch, in any process.
    pub fn issue(repo: &Repo, kind: Kind, targets: &[Target]) -> Outcome<Self> {
        let volume_sha256 = repo.assets.sha256(domain_of(&targets[0].object)).to_owned();
        let id = identity(&[
            &format!("{kind:?}"),
            &volume_sha256,
            &json!(targets).to_string(),
        ]);
        let batch = Self {
            id,
            kind,
            volume_sha256,
            targets: targets.into(),
        };
        files::write_json(&Self::receipt(&repo.root, &batch.id), &batch)?;
        Ok(batch)
    }

    pub fn load(root: &Utf8Path, id: &str) -> Outcome<Option<Self>> {
        files::read_json(&Self::receipt(root, id))
    }

    fn receipt(root: &Utf8Path, id: &str) -> Utf8PathBuf {
        drafts(root).join(format!(
            "{}-{id}.json",
            if generation::is_late() {
                "batch"
            } else {
                "candidate"
            }
        ))
    }

    pub fn candidate_id(&self, target: &Target) -> String {
        identity(&[&self.id, &target.object])
    }

    pub fn candidates(&self, repo: &Repo) -> Vec<Value> {
        self.targets
            .iter()
            .map(|target| self.candidate(repo, target))
            .collect()
    }

    fn candidate(&self, repo: &Repo, target: &Target) -> Value {
        let existing = repo.entry(&target.object);
        let mut candidate = json!({
            "domain": domain_of(&target.object),
            "change": if existing.is_some() { "update" } else { "create" },
            "object_ref": target.object,
            "candidate_id": self.candidate_id(target),
            "model_authoring_only": true,
        });
        if let Some(line) = existing {
            candidate["existing_entry"] = line.into();
        }
        let more = match target.object.strip_prefix("code:") {
            Some(path) if generation::is_late() => {
                let lines = target.lines(repo);
                json!({"path": path, "source_sha256": target.binding, "file_lines": lines, "expected_e": scale_letters(lines)})
            }
            Some(path) => {
                json!({"path": path, "source_sha256": target.binding, "batch_id": self.id})
            }
            None => {
                json!({"evidence_version": "database-evidence/v1", "evidence_sha256": target.binding, "batch_id": self.id})
            }
        };
        merge(&mut candidate, more);
        candidate
    }

    pub fn code_plan(&self, repo: &Repo, total: usize, remaining: usize) -> Value {
        json!({
            "version": "code-cognition-batch/v1",
            "plan_id": identity(&["plan", &self.id]),
            "batch_id": self.id,
            "code_volume_path": "aoci.code.txt",
            "code_volume_sha256": self.volume_sha256,
            "total_targets": total,
            "max_entries": repo.config.batch_limit(),
            "included": self.targets.len(),
            "remaining": remaining,
            "complete_candidate_set_for_current_batch": true,
            "continuation_required": self.targets.len() < total,
            "next_action": "author_complete_current_machine_batch",
        })
    }

    pub fn database_plan(&self, facts: &Facts) -> Value {
        let candidates = self.targets.iter().map(|target| {
            json!({
                "candidate_id": self.candidate_id(target),
                "object_ref": target.object,
                "table_evidence_sha256": target.binding,
                "evidence_bundle": {"object_ref": target.object, "table_evidence": facts.database.tables[&target.object]},
            })
        });
        json!({
            "version": "database-cognition-candidate/v1",
            "batch_id": self.id,
            "database_volume_path": "aoci.database.txt",
            "database_volume_sha256": self.volume_sha256,
            "target_count": self.targets.len(),
            "remaining": facts.database.pending.len() - self.targets.len(),
            "candidates": candidates.collect::<Vec<_>>(),
        })
    }
}
