//! One finding for each file, table, database source or fault of the whole index.

use serde::Serialize;

use crate::aoci::Facts;
use crate::aoci::facts::{Meaning, Reason};
use crate::index::{Drift, ObjectId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FindingKind {
    /// Of the whole index.
    Fault,
    Stale,
    Missing,
    /// Has an entry, and no record in the Baseline.
    Unbaselined,
    Orphan,
    /// A watched file, such as a test, that needs a review.
    Observed,
    /// A database schema that is not at hand, or not accepted.
    Evidence,
    /// Has an entry, and is not in Git. This alone fails nothing here, only in a clone.
    Untracked,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// A path, a table, a database source, or a fault's code.
    pub target: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Finding {
    pub fn new(kind: FindingKind, target: impl ToString, note: impl Into<String>) -> Self {
        let (target, note) = (target.to_string(), note.into());
        Self { kind, target, note }
    }

    pub fn of_drift(id: &ObjectId, drift: Drift) -> Self {
        let (kind, note) = match drift {
            Drift::Missing => (FindingKind::Missing, ""),
            Drift::Stale => (FindingKind::Stale, ""),
            Drift::Unbaselined => (FindingKind::Unbaselined, ""),
            Drift::Orphan => (FindingKind::Orphan, ""),
            Drift::ObservedNew => (FindingKind::Observed, "new"),
            Drift::ObservedChanged => (FindingKind::Observed, "changed"),
            Drift::ObservedRemoved => (FindingKind::Observed, "removed"),
        };
        Self::new(kind, id, note)
    }

    pub fn is_database(&self) -> bool {
        self.kind == FindingKind::Evidence || ObjectId::new(&self.target).is_table()
    }

    pub fn is_file(&self) -> bool {
        self.kind != FindingKind::Fault && !self.is_database()
    }

    /// The note as it follows a name.
    pub fn aside(&self) -> String {
        match self.note.as_str() {
            "" => String::new(),
            note => format!(" ({note})"),
        }
    }
}

/// Everything that keeps the index from being aligned, by kind and then by name.
pub fn of_facts(facts: &Facts) -> Vec<Finding> {
    let mut all: Vec<_> = facts
        .drift()
        .iter()
        .map(|(id, drift)| Finding::of_drift(id, *drift))
        .collect();
    for Reason {
        code,
        target,
        cause,
        ..
    } in facts.faults()
    {
        // aoci reports a scope change along with every missing Baseline, and there is none to make.
        if code != "scope_change_required" || !facts.has("baseline_missing") {
            all.push(Finding::new(
                FindingKind::Fault,
                code,
                format!("{target} {cause}").trim(),
            ));
        }
    }
    for reason in facts
        .findings
        .iter()
        .filter(|reason| reason.meaning() == Meaning::Evidence)
    {
        let target = if reason.target.is_empty() {
            "database"
        } else {
            &reason.target
        };
        if all
            .iter()
            .all(|known| known.target != target || known.is_file())
        {
            all.push(Finding::new(FindingKind::Evidence, target, &reason.code));
        }
    }
    all.sort();
    all.dedup();
    all
}
