//! `.aoci/baseline.json`: the bytes that each entry was written against.

use std::collections::BTreeMap;

use camino::Utf8Path;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files;
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::generation;

const PATH: &str = ".aoci/baseline.json";

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Fingerprint {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub role: String,
    pub sha256: String,
    pub size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalized_sha256: Option<String>,
}

#[derive(PartialEq)]
pub enum Likeness {
    Same,
    LineEndingOnly,
    Different,
}

impl Fingerprint {
    pub fn of(role: &str, bytes: &[u8]) -> Self {
        let digest = sha256(bytes);
        let normalized_sha256 = if is_binary(bytes) || bytes.len() > 4 << 20 {
            None
        } else if bytes.contains(&b'\r') {
            let is_kept = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
            Some(sha256(
                (0..bytes.len())
                    .filter(is_kept)
                    .map(|at| bytes[at])
                    .collect::<Vec<_>>(),
            ))
        } else {
            Some(digest.clone())
        };
        Self {
            role: role.into(),
            sha256: digest,
            size: bytes.len(),
            normalized_sha256,
        }
    }

    pub fn is_observed(&self) -> bool {
        self.role == "observe"
    }

    pub fn compare(&self, other: &Self) -> Likeness {
        if self.sha256 == other.sha256 {
            Likeness::Same
        } else if self.normalized_sha256.is_some()
            && self.normalized_sha256 == other.normalized_sha256
        {
            Likeness::LineEndingOnly
        } else {
            Likeness::Different
        }
    }
}

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(8000)].contains(&0)
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Baseline {
    version: u32,
    created_at: String,
    updated_at: String,
    pub files: BTreeMap<String, Fingerprint>,
    /// The scope and budget in force, as `Config::policy` gives them.
    pub managed_scope: Value,
    /// The evidence digest that each table's entry was written against.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub table_bindings: BTreeMap<String, String>,
}

impl Baseline {
    pub fn load(root: &Utf8Path) -> Outcome<Option<Self>> {
        let token = match generation::is_late() {
            true => "volumes_governance_baseline_invalid",
            false => "volumes_governance_facts_invalid",
        };
        files::read_json(&root.join(PATH)).map_err(|_| Failure::new("index_invalid", token))
    }

    pub fn stamp(&mut self, path: &str, role: &str, bytes: &[u8]) {
        self.files.insert(path.into(), Fingerprint::of(role, bytes));
    }

    pub fn save(&mut self, root: &Utf8Path) -> Outcome<()> {
        self.version = 1;
        // Finer than aoci's seconds, so that two branches conflict in it however quickly a test makes them.
        self.updated_at = format!("{:.6}", jiff::Timestamp::now());
        if self.created_at.is_empty() {
            self.created_at = self.updated_at.clone();
        }
        files::write_json(&root.join(PATH), self)
    }
}
