//! The `governance` object of `verify`, `check` and Maintain: aoci's verdict and its reasons.
//!
//! In a Maintain reply the lists are samples. `verify` and `check` have them whole.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Facts {
    governance_aligned: bool,
    pub structure_valid: bool,
    /// `aligned`, `authoring_required`, `evidence_required` or `blocked`.
    pub result: String,
    pub code_source_count: Option<usize>,
    pub code_entry_count: Option<usize>,
    pub database_entry_count: Option<usize>,
    pub code_drift: Drift,
    pub budget: Budget,
    pub database_cognition: Database,
    pub recovery_pending: bool,
    pub pending_transaction_files: Vec<String>,
    pub findings: Vec<Finding>,
    /// Present when some list was cut.
    pub list_truncation: Option<serde_json::Value>,
}

impl Facts {
    /// The only thing that means aligned. Maintain's own `aligned` can be true while work exists.
    pub fn aligned(&self) -> bool {
        self.governance_aligned
    }

    pub fn has(&self, code: &str) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }
}

/// Paths by what is wrong with them. A new file is both missing and unbaselined.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Drift {
    pub missing: Vec<String>,
    pub orphan: Vec<String>,
    pub stale: Vec<String>,
    pub unbaselined: Vec<String>,
    pub observed_new: Vec<String>,
    pub observed_changed: Vec<String>,
    pub observed_removed: Vec<String>,
    /// Empty, binary and oversized files, which need no entry (from rc15).
    pub skipped: Vec<String>,
}

impl Drift {
    /// The files that need an entry written or kept, each once, in path order.
    pub fn to_author(&self) -> Vec<&str> {
        sorted(&[&self.missing, &self.stale, &self.unbaselined])
    }

    /// The test files that need a review, in path order.
    pub fn observed(&self) -> Vec<&str> {
        sorted(&[
            &self.observed_new,
            &self.observed_changed,
            &self.observed_removed,
        ])
    }
}

fn sorted<'a>(lists: &[&'a Vec<String>]) -> Vec<&'a str> {
    let paths: std::collections::BTreeSet<_> = lists
        .iter()
        .copied()
        .flatten()
        .map(String::as_str)
        .collect();
    paths.into_iter().collect()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub code: String,
    pub domain: String,
    pub target: String,
    pub cause: String,
    pub safe_repair_action: String,
}

/// The size limits of the index and of its R and S fields. A token is three bytes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Budget {
    /// The bands bind only under `enforce`.
    pub mode: String,
    pub whole_index_tokens: usize,
    pub max_tokens: usize,
    pub r: Vec<Band>,
    pub s: Vec<Band>,
    pub violations: Vec<Violation>,
}

/// A limit that is passed: by one entry's field, or with no `path` by the whole index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Violation {
    pub path: String,
    pub field: String,
    pub actual_tokens: usize,
    pub max_tokens: usize,
}

/// A limit for entries whose importance is between `min_c` and `max_c`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Band {
    pub min_c: u8,
    pub max_c: u8,
    pub max_tokens: usize,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Database {
    pub sources: Vec<Source>,
    pub items: Vec<Table>,
    pub next_action: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Source {
    pub source_id: String,
    pub state: String,
    pub error_code: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Table {
    pub object_ref: String,
    pub source_id: String,
    pub state: String,
}
