//! The `governance` object of `verify`, `check` and Maintain: aoci's verdict and its reasons.
//!
//! In a Maintain reply the lists are samples. `verify` and `check` have them whole.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::index::{Budget, Drift, Need, ObjectId};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The only thing that means aligned. Maintain's own `aligned` can be true while work exists.
    pub governance_aligned: bool,
    code_entry_count: Option<usize>,
    database_entry_count: usize,
    code_drift: DriftLists,
    pub budget: Budget,
    pub database_cognition: Databases,
    pub recovery_pending: bool,
    pub findings: Vec<Reason>,
    result: String,
    next_required_action: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct DriftLists {
    missing: Vec<ObjectId>,
    stale: Vec<ObjectId>,
    unbaselined: Vec<ObjectId>,
    orphan: Vec<ObjectId>,
    observed_new: Vec<ObjectId>,
    observed_changed: Vec<ObjectId>,
    observed_removed: Vec<ObjectId>,
}

impl Facts {
    pub fn has(&self, code: &str) -> bool {
        self.findings.iter().any(|reason| reason.code == code)
    }

    /// The findings that are faults of the whole index. A code that we do not know is one only if aoci is blocked.
    pub fn faults(&self) -> impl Iterator<Item = &Reason> {
        let is_blocked =
            self.result == "blocked" && self.next_required_action != "review_observed_evidence";
        self.findings
            .iter()
            .filter(move |reason| is_blocked && reason.meaning() == Meaning::Fault)
    }

    /// How many files and tables have an entry.
    pub fn entries(&self) -> Option<usize> {
        Some(self.code_entry_count? + self.database_entry_count)
    }

    /// Each file and table that keeps the index from being aligned, once.
    pub fn drift(&self) -> BTreeMap<ObjectId, Drift> {
        let lists = [
            (Drift::Missing, &self.code_drift.missing),
            (Drift::Stale, &self.code_drift.stale),
            (Drift::Unbaselined, &self.code_drift.unbaselined),
            (Drift::Orphan, &self.code_drift.orphan),
            (Drift::ObservedNew, &self.code_drift.observed_new),
            (Drift::ObservedChanged, &self.code_drift.observed_changed),
            (Drift::ObservedRemoved, &self.code_drift.observed_removed),
        ];
        let mut all = BTreeMap::new();
        for (drift, ids) in lists {
            if drift.need() != Need::Observed || self.has("observed_pending") {
                for id in ids {
                    all.entry(id.clone()).or_insert(drift);
                }
            }
        }
        // Tables are listed only here.
        for reason in &self.findings {
            if let Meaning::Drift(drift) = reason.meaning() {
                all.entry(ObjectId::new(&reason.target)).or_insert(drift);
            }
        }
        all
    }
}

/// One of aoci's findings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Reason {
    pub code: String,
    pub target: String,
    pub cause: String,
    pub safe_repair_action: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// It leaves the index aligned, or the drift lists say more.
    Informs,
    Drift(Drift),
    /// A database schema is not at hand, or not accepted.
    Evidence,
    /// Any other code. See [`Facts::faults`].
    Fault,
}

impl Reason {
    pub fn meaning(&self) -> Meaning {
        let code = self.code.as_str();
        let leads = ["code_", "database_cognition_", "database_"];
        match leads
            .iter()
            .find_map(|lead| code.strip_prefix(lead))
            .unwrap_or(code)
        {
            "stale" => Meaning::Drift(Drift::Stale),
            "missing" => Meaning::Drift(Drift::Missing),
            "unbaselined" => Meaning::Drift(Drift::Unbaselined),
            "orphan" => Meaning::Drift(Drift::Orphan),
            "observed_pending"
            | "skipped"
            | "curation_excluded"
            | "source_engine_not_implemented" => Meaning::Informs,
            _ if code.ends_with("_line_ending_only")
                || code.ends_with("_volume_baseline_drift") =>
            {
                Meaning::Informs
            }
            state if state.starts_with("evidence_") || state == "source_disabled" => {
                Meaning::Evidence
            }
            _ => Meaning::Fault,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Databases {
    pub sources: Vec<SourceState>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SourceState {
    pub source_id: String,
    pub state: String,
    pub error_code: String,
}
