//! Saved database evidence, and how the Database Volume stands against it.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::baseline::Baseline;
use super::{Repo, files};
use crate::digest::sha256;
use crate::failure::Outcome;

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
    if repo.assets.get("database").is_none() {
        return Ok(result);
    }
    let accepted: Value = files::read_json(&accepted_path(&repo.root))?.unwrap_or_default();
    for source in repo
        .config
        .list("database_sources")
        .iter()
        .filter_map(|source| source["source_id"].as_str())
    {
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

impl Assessment {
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
