//! Reads what format 1 stored and today's format spells another way.
//!
//! Format 1 kept lines in three files, and wrote an empty string for an absent value. Its files are read beside
//! `lines.jsonl` until the next change of the store has taken them in.

use camino::Utf8Path;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::record;
use crate::base::{Result, Status, files, json};
use crate::index::line::{Kind, Origin, State};
use crate::index::{Digest, Entry, Fault, Line, Need, ObjectId};

const DRAFTS: &str = "drafts.jsonl";
const JOURNAL: &str = "journal.jsonl";
const RESCUED: &str = "rescued.json";

/// An open line, in `drafts.jsonl` or in a saved request.
#[derive(Deserialize)]
pub struct Draft {
    path: ObjectId,
    need: Need,
    digest: Option<Digest>,
    /// 0 for a line that answered no order.
    order: usize,
    line: Option<Entry>,
    #[serde(default)]
    faults: Vec<Fault>,
    /// Absent for a typed line.
    via: Option<Origin>,
}

/// A record of `journal.jsonl`.
#[derive(Deserialize)]
#[serde(untagged)]
enum JournalRecord {
    Move {
        old: ObjectId,
        new: ObjectId,
    },
    Work {
        path: ObjectId,
        digest: Digest,
        /// Absent for a review.
        line: Option<Entry>,
        #[serde(default)]
        is_doubtful: bool,
    },
}

#[derive(Deserialize)]
struct RescuedFile {
    lines: Vec<RescuedEntry>,
}

#[derive(Deserialize)]
struct RescuedEntry {
    path: ObjectId,
    line: Entry,
    source_sha256: Option<Digest>,
}

#[derive(Default)]
pub struct OldLines {
    pub lines: Vec<Line>,
    /// The records that cannot be read, and that may hold typed text.
    pub damaged: Vec<String>,
}

impl Draft {
    /// `None` if its need and its entry contradict each other.
    pub fn into_line(self) -> Option<Line> {
        let kind = Kind::answering(self.need, self.line)?;
        let order = Some(self.order).filter(|order| *order > 0);
        let origin = self.via.unwrap_or(Origin::Typed(order));
        let mut line = Line::new(&self.path, self.digest, kind, origin);
        if !self.faults.is_empty() {
            line.state = State::Refused(self.faults);
        } else if origin == Origin::Moved && line.digest.is_none() && line.entry().is_some() {
            line.state = State::Shown;
        }
        Some(line)
    }
}

impl JournalRecord {
    /// `None` for work that was typed after its file had changed again, and so fits no known bytes.
    fn into_line(self) -> Option<Line> {
        let line = match self {
            Self::Work {
                is_doubtful: true, ..
            } => return None,
            Self::Move { old, new } => Line::new(&old, None, Kind::Move(new), Origin::Moved),
            Self::Work {
                path, digest, line, ..
            } => {
                let kind = line.map_or(Kind::Reviewed, Kind::Changed);
                Line::new(&path, Some(digest), kind, Origin::Carried)
            }
        };
        Some(Line {
            state: State::Written,
            ..line
        })
    }
}

/// Reads a record of format 1.
pub fn decode<T: DeserializeOwned>(bytes: &[u8], path: &Utf8Path) -> Result<T> {
    let mut value: Value = record::decode(bytes, path)?;
    json::drop_empty_strings(&mut value);
    serde_json::from_value(value).map_err(|cause| record::damaged(path, cause))
}

/// The lines of the three files in `folder`, where they exist.
pub fn read_lines(folder: &Utf8Path) -> Result<OldLines> {
    let mut old = OldLines::default();

    // The journal held only copies, and its first record is often cut, so damage to it is passed over.
    let path = folder.join(JOURNAL);
    for text in record::split(&files::read_if_present(&path)?.unwrap_or_default()) {
        let record = decode(text.as_bytes(), &path).ok();
        old.lines.extend(record.and_then(JournalRecord::into_line));
    }

    let path = folder.join(DRAFTS);
    for text in record::split(&files::read_if_present(&path)?.unwrap_or_default()) {
        match decode(text.as_bytes(), &path).map(Draft::into_line) {
            Ok(Some(line)) => old.lines.push(line),
            Err(error) if error.status == Status::StateTooNew => return Err(error),
            Ok(None) | Err(_) => old.damaged.push(text),
        }
    }

    let path = folder.join(RESCUED);
    if let Some(bytes) = files::read_if_present(&path)? {
        match decode::<RescuedFile>(&bytes, &path) {
            Ok(file) => old.lines.extend(file.lines.into_iter().map(held_line)),
            Err(error) if error.status == Status::StateTooNew => return Err(error),
            Err(_) => old.damaged.extend(record::split(&bytes)),
        }
    }
    Ok(old)
}

fn held_line(rescued: RescuedEntry) -> Line {
    let kind = Kind::Changed(rescued.line);
    Line {
        state: State::Held,
        ..Line::new(&rescued.path, rescued.source_sha256, kind, Origin::Rescued)
    }
}

/// Removes the three files, once `lines.jsonl` has their lines.
pub fn remove_lines(folder: &Utf8Path) -> Result<()> {
    for name in [DRAFTS, JOURNAL, RESCUED] {
        files::remove_if_present(&folder.join(name))?;
    }
    Ok(())
}
