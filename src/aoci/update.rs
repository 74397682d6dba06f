//! The reply of `aoci_update_entry`, sorted into the few outcomes that call for different steps.
//!
//! A refusal is an ordinary reply. Its kind is often told only by a word inside a finding's cause.

use serde::Deserialize;
use serde_json::Value;

use crate::aoci::{Ran, Reply};
use crate::base::error::Result;

pub const TOOL: &str = "aoci_update_entry";
pub const REMOVE_TOOL: &str = "aoci_remove_entry";
/// The lock's timeout has no code, only prose in either language.
const LOCK_WORDS: [&str; 4] = ["index lock", "index write lock", "索引写锁", "索引锁"];
const UNBOUND_WORDS: [&str; 3] = ["batch_mixed", "batch_id_required", "candidate_id"];
const OUTDATED_WORDS: [&str; 6] = [
    "write_conflict",
    "observe_review_stale",
    "removal_target_",
    "remove_target_",
    "_snapshot_changed",
    "index_source_stale",
];

/// The verdict that 0.2 attaches to the write that ends a maintenance.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Proof {
    aligned: bool,
    structure_valid: bool,
    check_passed: bool,
}

impl Proof {
    pub fn holds(&self) -> bool {
        self.aligned && self.structure_valid && self.check_passed
    }
}

#[derive(Debug)]
pub enum Outcome {
    /// `aligned` is only a hint that it is time for the closing proof.
    Applied {
        aligned: bool,
        proof: Option<Proof>,
    },
    /// Particular lines have faults.
    Lines(Vec<Objection>),
    Refused(Refusal, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// aoci's own lock is held, or its dead owner's is not yet 60 seconds old.
    Locked,
    OverBudget,
    NeedsPerson,
    /// This server wants a batch id.
    Unbound,
    /// A source, the batch or the index has moved on.
    Outdated,
    Other,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Objection {
    object_ref: String,
    path: String,
    rule_code: String,
    pub field: String,
    pub expected: String,
    pub actual: String,
    pub cause: String,
}

impl Objection {
    /// A finding, which is an object or a string.
    pub fn read(finding: &Value) -> Self {
        let whole = || Self {
            cause: finding.as_str().map_or(finding.to_string(), str::to_owned),
            ..Self::default()
        };
        crate::base::json::typed(finding.clone(), "finding")
            .ok()
            .filter(|read: &Self| !read.cause.is_empty())
            .unwrap_or_else(whole)
    }

    /// The file's path or the table's name.
    pub fn subject(&self) -> &str {
        let object = if self.object_ref.is_empty() {
            &self.path
        } else {
            &self.object_ref
        };
        object.strip_prefix("code:").unwrap_or(object)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Wire {
    status: String,
    aligned: bool,
    findings: Vec<Value>,
    next_commands: Vec<String>,
    terminal_proof: Option<Proof>,
}

impl Outcome {
    pub fn read(reply: Reply) -> Result<Self> {
        if reply.is_error {
            return Ok(Self::refused(reply.text));
        }
        let Wire {
            status,
            aligned,
            findings,
            next_commands,
            terminal_proof,
        } = reply.parse()?;
        if status == "applied" {
            return Ok(Self::Applied {
                aligned,
                proof: terminal_proof,
            });
        }
        let objections: Vec<_> = findings.iter().map(Objection::read).collect();
        let about_a_line = |objection: &Objection| {
            !objection.subject().is_empty()
                && !OUTDATED_WORDS
                    .iter()
                    .any(|word| objection.rule_code.contains(word))
        };
        if status == "repair_required" && objections.iter().any(about_a_line) {
            return Ok(Self::Lines(
                objections.into_iter().filter(about_a_line).collect(),
            ));
        }
        let causes = objections.iter().map(|objection| {
            match objection.cause.contains(&objection.rule_code) {
                true => objection.cause.clone(),
                false => format!("[{}] {}", objection.rule_code, objection.cause),
            }
        });
        Ok(Self::refused(
            causes.chain(next_commands).collect::<Vec<_>>().join("\n"),
        ))
    }

    /// `aoci_remove_entry` answers in prose.
    pub fn of_removal(reply: Reply) -> Self {
        if reply.failure().is_some() {
            Self::refused(reply.text)
        } else {
            Self::Applied {
                aligned: false,
                proof: None,
            }
        }
    }

    /// `scope acknowledge` or `scope resume`.
    pub fn of_command(ran: &Ran) -> Self {
        if ran.code == 0 {
            Self::Applied {
                aligned: false,
                proof: None,
            }
        } else {
            Self::refused(ran.complaint())
        }
    }

    fn refused(cause: String) -> Self {
        let kinds: [(&[&str], _); 5] = [
            (&LOCK_WORDS, Refusal::Locked),
            (&["whole_index_budget_exceeded"], Refusal::OverBudget),
            (
                &["human_approval", "approval_required", "independent_review"],
                Refusal::NeedsPerson,
            ),
            (&UNBOUND_WORDS, Refusal::Unbound),
            (&OUTDATED_WORDS, Refusal::Outdated),
        ];
        let kind = kinds
            .into_iter()
            .find(|(words, _)| words.iter().any(|word| cause.contains(word)));
        Self::Refused(kind.map_or(Refusal::Other, |(_, kind)| kind), cause)
    }
}
