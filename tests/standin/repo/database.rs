//! Saved database evidence, and how the Database Volume stands against it.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::baseline::Baseline;
use super::{Repo, files};
use crate::digest::sha256;
use crate::failure::Outcome;
use crate::generation;

/// Each table's evidence, by its `database://` name.
pub type Tables = BTreeMap<String, Value>;

#[derive(Deserialize, Serialize)]
pub struct Snapshot {
    pub source_snapshot_sha256: String,
    pub tables: Tables,
}

impl Snapshot {
    /// Git ignores this file, so a fresh clone has no evidence.
    pub fn path(root: &Utf8Path, source: &str) -> Utf8PathBuf {
        root.join(format!(".aoci/database/evidence/{source}/snapshot.json"))
    }

    pub fn load(root: &Utf8Path, source: &str) -> Outcome<Option<Self>> {
        files::read_json(&Self::path(root, source))
    }
}

/// Holds the accepted snapshot digest of each source.
pub fn accepted_path(root: &Utf8Path) -> Utf8PathBuf {
    root.join(".aoci/database-baseline.json")
}

pub fn evidence_digest(evidence: &Value) -> String {
    sha256(evidence.to_string())
}

#[derive(Default)]
pub struct Assessment {
    pub tables: Tables,
    /// Tables whose entry is missing or stale.
    pub pending: Vec<String>,
    pub orphans: Vec<String>,
    pub findings: Vec<Value>,
    items: Vec<Value>,
    sources: Vec<Value>,
    lacks_evidence: bool,
}

pub fn assess(repo: &Repo, baseline: &Baseline) -> Outcome<Assessment> {
    let mut result = Assessment::default();
    let accepted: Value = files::read_json(&accepted_path(&repo.root))?.unwrap_or_default();
    if repo.assets.get("database").is_none() {
        if generation::is_late() {
            result.await_volume(repo, &accepted)?;
        }
        return Ok(result);
    }
    for declared in repo.config.list("database_sources") {
        let source = declared["source_id"].as_str().unwrap_or_default();
        if !is_collectable(declared) {
            result.find("database_source_engine_not_implemented", source);
            continue;
        }
        let snapshot = Snapshot::load(&repo.root, source)?;
        if snapshot
            .as_ref()
            .is_none_or(|snapshot| accepted[source] != snapshot.source_snapshot_sha256)
        {
            result.find("database_evidence_baseline_stale", source);
            result.lacks_evidence = true;
        }
        let state = if snapshot.is_some() {
            "cognition_current"
        } else {
            "evidence_unavailable"
        };
        result
            .sources
            .push(json!({"source_id": source, "state": state}));
        let prefix = format!("database://{source}/");
        let described = repo
            .database
            .entries
            .iter()
            .filter(|entry| entry.object.starts_with(&prefix));
        let Some(Snapshot { tables, .. }) = snapshot else {
            result.find(state, source);
            described.for_each(|entry| result.item(&entry.object, source, state));
            continue;
        };
        for (object, evidence) in &tables {
            let state = match repo.entry(object) {
                None => "cognition_missing",
                _ if baseline.table_bindings.get(object) == Some(&evidence_digest(evidence)) => {
                    "cognition_current"
                }
                _ => "cognition_stale",
            };
            result.item(object, source, state);
            if state != "cognition_current" {
                result.pending.push(object.clone());
            }
        }
        for orphan in described.filter(|entry| !tables.contains_key(&entry.object)) {
            result.item(&orphan.object, source, "cognition_orphan");
            result.orphans.push(orphan.object.clone());
        }
        result.tables.extend(tables);
    }
    Ok(result)
}

/// Whether aoci can read the schema of a declared source.
pub fn is_collectable(declared: &Value) -> bool {
    declared["engine"] != "mongodb"
}

impl Assessment {
    /// In 0.2 a source counts from its declaration: it owes evidence, and then the Volume.
    fn await_volume(&mut self, repo: &Repo, accepted: &Value) -> Outcome<()> {
        for declared in repo.config.list("database_sources") {
            if declared["enabled"] != true || !is_collectable(declared) {
                continue;
            }
            let source = declared["source_id"].as_str().unwrap_or_default();
            let mut state = json!({"source_id": source, "state": "evidence_unavailable"});
            match Snapshot::load(&repo.root, source)? {
                Some(snapshot) if accepted[source] == snapshot.source_snapshot_sha256 => {
                    state["state"] = "cognition_current".into();
                }
                Some(_) => state["error_code"] = "database_snapshot_not_accepted".into(),
                None => {}
            }
            if state["state"] == "evidence_unavailable" {
                self.find("evidence_unavailable", source);
            }
            self.sources.push(state);
            self.lacks_evidence = true;
        }
        if self.lacks_evidence && self.findings.is_empty() {
            self.findings.push(
                json!({"code": "database_evidence_bootstrap_required", "domain": "database"}),
            );
        }
        Ok(())
    }

    fn find(&mut self, code: &str, target: &str) {
        self.findings
            .push(json!({"code": code, "domain": "database", "target": target}));
    }

    fn item(&mut self, object: &str, source: &str, state: &str) {
        self.items
            .push(json!({"object_ref": object, "source_id": source, "state": state}));
        if state != "cognition_current" {
            self.find(&format!("database_{state}"), object);
        }
    }

    pub fn cognition(&self) -> Value {
        json!({
            "version": 1,
            "configured_sources": self.sources.len(),
            "cognition_current": self.findings.is_empty(),
            "sources": self.sources,
            "items": self.items,
        })
    }

    pub fn evidence(&self) -> Value {
        let state = match self.lacks_evidence {
            true => "evidence_required",
            false if self.sources.is_empty() => "not_applicable",
            false => "cognition_current",
        };
        json!({"state": state, "configured_sources": self.sources.len(), "baseline_current": state == "cognition_current"})
    }
}
