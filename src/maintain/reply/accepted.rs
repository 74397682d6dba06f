//! What has become of a reply's lines.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::parse::Line;
use crate::base::json;
use crate::index::{Fault, ObjectId};
use crate::maintain::drafts::Draft;

/// How many lines of each kind get a remark. All are counted and kept.
pub const REFUSALS_NAMED: usize = 1_000;
const PROSE_NAMED: usize = 5;

/// A fault, with the place where it is.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    /// `None` for a line of an earlier reply.
    pub line: Option<usize>,
    #[serde(with = "json::or_empty")]
    pub path: Option<ObjectId>,
    #[serde(flatten)]
    pub fault: Fault,
}

#[derive(Debug, Default)]
pub struct Accepted {
    /// Each with the number of its line.
    pub drafts: BTreeMap<ObjectId, (usize, Draft)>,
    /// OLD and NEW of each `move` line.
    pub moves: Vec<(ObjectId, ObjectId)>,
    pub faults: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// The lines with faults, as typed.
    pub refused: Vec<String>,
    /// Prose around the lines, as typed.
    pub ignored: Vec<String>,
    /// The files that the refused lines are about.
    pub refused_paths: BTreeSet<ObjectId>,
}

impl Accepted {
    pub fn refuse(&mut self, line: &Line, path: Option<&ObjectId>, faults: Vec<Fault>) {
        self.refused_paths.extend(path.cloned());
        // One line may be about many files.
        if self
            .faults
            .last()
            .is_none_or(|last| last.line != Some(line.number))
        {
            self.refused.push(line.typed.clone());
        }
        if self.refused.len() <= REFUSALS_NAMED {
            self.faults.extend(
                faults
                    .into_iter()
                    .map(|fault| Remark::new(line.number, path, fault)),
            );
        }
    }

    /// The fault of a line whose file is that of line `number` too.
    pub fn rivalry(number: usize) -> Fault {
        let actual = format!("line {number} is about it too");
        Fault::new("path", actual, "one line for a file")
    }

    /// Takes back the entry that an earlier line gave `path`, because `line` gives it another.
    pub fn refuse_rival(&mut self, path: &ObjectId, line: &Line) {
        if let Some((
            number,
            Draft {
                line: Some(entry), ..
            },
        )) = self.drafts.get(path)
        {
            self.refused.push(entry.with_path(path));
            let fault = Self::rivalry(line.number);
            self.faults.push(Remark::new(*number, Some(path), fault));
            self.drafts.remove(path);
        }
    }

    pub fn warn(&mut self, line: &Line, path: &ObjectId, fault: Fault) {
        if self.warnings.len() < REFUSALS_NAMED {
            self.warnings
                .push(Remark::new(line.number, Some(path), fault));
        }
    }

    pub fn ignore(&mut self, line: &Line) {
        self.ignored.push(line.typed.clone());
        if self.ignored.len() <= PROSE_NAMED {
            let fault = Fault::new("shape", "ignored as prose", "an entry or a verdict");
            self.warnings.push(Remark::new(line.number, None, fault));
        }
    }
}

impl Remark {
    pub fn new(line: usize, path: Option<&ObjectId>, fault: Fault) -> Self {
        Self {
            line: Some(line),
            path: path.cloned(),
            fault,
        }
    }
}
