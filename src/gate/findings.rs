//! aoci's findings as one item for each file, table, database source or fault of the whole index.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::aoci::Facts;
use crate::aoci::facts::{Drift, Finding};
use crate::base::text;
use crate::index::volume::DATABASE_SCHEME;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Of the whole index.
    Fault,
    Stale,
    Missing,
    /// Has an entry, and no record in the Baseline.
    Unbaselined,
    Orphan,
    /// A test file that needs a review.
    Observed,
    /// A database schema that is not at hand, or not accepted.
    Evidence,
    /// Has an entry, and is not in Git. This alone fails nothing here, only in a clone.
    Untracked,
}

impl Kind {
    /// What a finding is about. `None` for one that leaves the index aligned.
    pub fn of(finding: &Finding) -> Option<Self> {
        let code = finding.code.as_str();
        let informational = ["_line_ending_only", "_volume_baseline_drift"]
            .iter()
            .any(|end| code.ends_with(end));
        if informational || ["code_skipped", "code_curation_excluded"].contains(&code) {
            return None;
        }
        let state = ["code_", "database_cognition_", "database_"]
            .iter()
            .find_map(|lead| code.strip_prefix(lead));
        Some(match state.unwrap_or(code) {
            "stale" => Self::Stale,
            "missing" => Self::Missing,
            "unbaselined" => Self::Unbaselined,
            "orphan" => Self::Orphan,
            "observed_pending" => Self::Observed,
            "source_disabled" => Self::Evidence,
            state if state.starts_with("evidence_") => Self::Evidence,
            _ => Self::Fault,
        })
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// For a reader who sees one item alone, as in an annotation.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Fault => "is a fault of the whole index",
            Self::Stale => "changed since its entry was written",
            Self::Missing => "has no entry",
            Self::Unbaselined => "has an entry that the Baseline does not record",
            Self::Orphan => "has an entry, but is gone or out of scope",
            Self::Observed => "is observed, and its change needs a review",
            Self::Evidence => "lacks accepted database evidence",
            Self::Untracked => "has an entry, but Git does not track it",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Item {
    pub kind: Kind,
    /// A path, a table, a database source, or a fault's code.
    pub target: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Item {
    pub fn new(kind: Kind, target: impl Into<String>, note: impl Into<String>) -> Self {
        Self {
            kind,
            target: target.into(),
            note: note.into(),
        }
    }

    pub fn is_database(&self) -> bool {
        self.kind == Kind::Evidence || self.target.starts_with(DATABASE_SCHEME)
    }

    pub fn is_file(&self) -> bool {
        self.kind != Kind::Fault && !self.is_database()
    }

    /// The note as it follows a name.
    pub fn aside(&self) -> String {
        if self.note.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.note)
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}{}", self.kind.name(), self.target, self.aside())
    }
}

/// Everything that keeps the index from being aligned.
pub fn of_facts(facts: &Facts) -> Vec<Item> {
    let mut items = of_drift(&facts.code_drift, facts.has("observed_pending"));
    for finding in &facts.findings {
        let Finding {
            code,
            target,
            cause,
            ..
        } = finding;
        match Kind::of(finding) {
            // aoci reports a scope change along with every missing Baseline, and there is none to make.
            Some(Kind::Fault)
                if code == "scope_change_required" && facts.has("baseline_missing") => {}
            Some(Kind::Fault) => items.push(Item::new(
                Kind::Fault,
                code,
                format!("{target} {cause}").trim(),
            )),
            Some(Kind::Evidence) => {
                items.push(Item::new(
                    Kind::Evidence,
                    if target.is_empty() {
                        "database"
                    } else {
                        target
                    },
                    code,
                ));
            }
            Some(Kind::Observed) | None => {}
            Some(kind) => items.push(Item::new(kind, target, "")),
        }
    }
    distinct(items)
}

/// The items of the drift lists. `review` says whether changed test files count.
pub fn of_drift(drift: &Drift, review: bool) -> Vec<Item> {
    let lists = [
        (Kind::Missing, &drift.missing, ""),
        (Kind::Stale, &drift.stale, ""),
        (Kind::Unbaselined, &drift.unbaselined, ""),
        (Kind::Orphan, &drift.orphan, ""),
        (Kind::Observed, &drift.observed_new, "new"),
        (Kind::Observed, &drift.observed_changed, "changed"),
        (Kind::Observed, &drift.observed_removed, "removed"),
    ];
    let counted = lists
        .into_iter()
        .filter(|(kind, ..)| review || *kind != Kind::Observed);
    distinct(
        counted.flat_map(|(kind, paths, note)| {
            paths.iter().map(move |path| Item::new(kind, path, note))
        }),
    )
}

/// The first item for each target, by kind and then by name.
fn distinct(items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    let mut first = BTreeMap::new();
    for item in items {
        let fault = (item.kind == Kind::Fault).then(|| item.note.clone());
        first
            .entry((item.is_file(), item.target.clone(), fault))
            .or_insert(item);
    }
    let mut items: Vec<_> = first.into_values().collect();
    items.sort();
    items
}

/// `2 stale, 1 orphan`, for items in the order of their kinds.
pub fn tally(items: &[Item]) -> String {
    let counts = items
        .chunk_by(|a, b| a.kind == b.kind)
        .map(|run| match run[0].kind {
            Kind::Fault | Kind::Orphan => text::count(run.len(), &run[0].kind.name()),
            Kind::Evidence => format!("{} without database evidence", text::thousands(run.len())),
            kind => format!("{} {}", text::thousands(run.len()), kind.name()),
        });
    counts.collect::<Vec<_>>().join(", ")
}
