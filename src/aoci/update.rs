//! The answer to a write, sorted into the few outcomes that call for different steps.

use serde::Deserialize;
use serde_json::Value;

use super::program::Ran;
use super::refusal::Refusal;
use super::reply::Reply;
use crate::base::{Error, Result, Status, json};
use crate::index::{Fault, ObjectId};

pub const TOOL: &str = "aoci_update_entry";
pub const REMOVE_TOOL: &str = "aoci_remove_entry";
/// The most entries and removals that one update takes.
pub const UPDATE_ITEMS: usize = 200;

/// The verdict that 0.2 attaches to the write that ends a maintenance.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TerminalProof {
    aligned: bool,
    structure_valid: bool,
    check_passed: bool,
}

impl TerminalProof {
    pub fn holds(&self) -> bool {
        self.aligned && self.structure_valid && self.check_passed
    }
}

/// The `status` of an update or of Maintain.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Applied,
    RepairRequired,
    Acknowledged,
    HumanApprovalRequired,
    #[default]
    #[serde(other)]
    Other,
}

/// A fault of the repository that no entry can mend, as a later aoci reports it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Stop {
    pub rule_code: String,
    actual: String,
    cause: String,
    safe_next_action: String,
}

impl Stop {
    pub fn error(&self) -> Error {
        let message = format!(
            "aoci stopped ({}): {} {}",
            self.rule_code, self.cause, self.actual
        );
        Error::no(Status::Blocked, message.trim()).needs_person(&self.safe_next_action, None)
    }
}

#[derive(Debug)]
pub enum WriteAnswer {
    /// `aligned` is only a hint that it is time for the closing proof. `proven` makes that needless.
    ///
    /// `is_repeat` says that aoci wrote nothing, because it has had the same update before.
    Applied {
        aligned: bool,
        proven: bool,
        is_repeat: bool,
    },
    /// Particular lines have faults.
    Objected(Vec<(ObjectId, Fault)>),
    /// With aoci's words.
    Refused(Refusal, String),
    Stopped(Stop),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct UpdateReply {
    status: Progress,
    stop: Option<Stop>,
    aligned: bool,
    applied: usize,
    findings: Vec<Value>,
    next_commands: Vec<String>,
    terminal_proof: TerminalProof,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Objection {
    object_ref: String,
    path: String,
    rule_code: String,
    field: String,
    expected: String,
    actual: String,
    cause: String,
}

impl Objection {
    /// A finding, which is an object or a string.
    fn read(finding: Value) -> Self {
        let cause = finding.as_str().map_or(finding.to_string(), str::to_owned);
        let read = json::typed(finding, "finding").ok();
        read.filter(|read: &Self| !read.cause.is_empty())
            .unwrap_or(Self {
                cause,
                ..Self::default()
            })
    }

    /// The object and its fault, if this is about one line that its author can mend.
    fn about_a_line(&self) -> Option<(ObjectId, Fault)> {
        let Self {
            field,
            expected,
            actual,
            cause,
            ..
        } = self;
        let object = [&self.object_ref, &self.path]
            .into_iter()
            .find(|name| !name.is_empty())?;
        let field = if field.is_empty() { "entry" } else { field };
        let fault = if actual.is_empty() || expected.is_empty() {
            Fault::new(field, cause, "a line that aoci accepts")
        } else {
            Fault::new(field, format!("{actual} ({cause})"), expected)
        };
        let is_outdated = Refusal::of_code(&self.rule_code) == Some(Refusal::Outdated);
        (!is_outdated).then(|| (ObjectId::from_reference(object), fault))
    }
}

impl WriteAnswer {
    pub const APPLIED: Self = Self::Applied {
        aligned: false,
        proven: false,
        is_repeat: false,
    };

    pub fn of_update(reply: Reply) -> Result<Self> {
        if reply.is_error {
            return Ok(Self::Refused(Refusal::of(&reply.text), reply.text));
        }
        let reply: UpdateReply = reply.parse()?;
        if reply.status == Progress::Applied {
            return Ok(Self::Applied {
                aligned: reply.aligned,
                proven: reply.terminal_proof.holds(),
                is_repeat: reply.applied == 0,
            });
        }
        if let Some(stop) = reply.stop.filter(|_| reply.findings.is_empty()) {
            return Ok(Self::Stopped(stop));
        }
        let objections: Vec<_> = reply.findings.into_iter().map(Objection::read).collect();
        let faults: Vec<_> = objections
            .iter()
            .filter_map(Objection::about_a_line)
            .collect();
        if reply.status == Progress::RepairRequired && !faults.is_empty() {
            return Ok(Self::Objected(faults));
        }
        let mut causes = Vec::new();
        for Objection {
            rule_code, cause, ..
        } in objections
        {
            let has_code = cause.starts_with(&format!("[{rule_code}]")) || rule_code.is_empty();
            causes.push(if has_code {
                cause
            } else {
                format!("[{rule_code}] {cause}")
            });
        }
        let mut kinds = causes.iter().map(|cause| Refusal::of(cause));
        let refusal = kinds
            .find(|kind| *kind != Refusal::Other)
            .unwrap_or(Refusal::Other);
        Ok(Self::Refused(
            refusal,
            [causes, reply.next_commands].concat().join("\n"),
        ))
    }

    /// `aoci_remove_entry` answers in prose.
    pub fn of_removal(reply: Reply) -> Self {
        match reply.failure() {
            None => Self::APPLIED,
            Some(_) => Self::Refused(Refusal::of(&reply.text), reply.text),
        }
    }

    /// `scope acknowledge` or `scope resume`.
    pub fn of_command(ran: &Ran) -> Self {
        match ran.code {
            0 => Self::APPLIED,
            _ => Self::Refused(ran.refusal(), ran.complaint()),
        }
    }
}
