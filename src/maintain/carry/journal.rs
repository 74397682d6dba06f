//! `journal.jsonl`: the lines and reviews that this checkout has seen, each with the digest that it is for.
//!
//! It covers what no commit has: a draft left on another branch, or an entry from before an edit that is undone.
//! It only saves work, so a failure to write or read it is not an error.

use std::cell::OnceCell;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::mentions::Digests;
use crate::base::{Result, files};
use crate::index::{Digest, Entry, Need, ObjectId, Role, Snapshot, Tree};
use crate::maintain::drafts::Draft;
use crate::store::{Repo, record, workspace};

const FILE: &str = "journal.jsonl";
/// Past this it loses its older half.
const LIMIT_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
pub struct Known {
    pub path: ObjectId,
    pub digest: Digest,
    /// `None` for a review.
    pub line: Option<Entry>,
    /// It was typed when the file had other bytes than its order's, and may have been meant for those.
    #[serde(default)]
    is_doubtful: bool,
}

/// A `move` line, or a move that a side of a merge has made.
#[derive(Serialize, Deserialize)]
struct Moved {
    old: ObjectId,
    new: ObjectId,
}

pub fn note_moves(repo: &Repo, moves: &[(ObjectId, ObjectId)]) {
    if !moves.is_empty() {
        let moved = moves.iter().cloned().map(|(old, new)| Moved { old, new });
        let _ = append(repo, moved);
    }
}

pub fn note_typed<'a>(repo: &Repo, drafts: impl Iterator<Item = &'a Draft>) {
    let known = drafts
        .filter(|draft| draft.need != Need::Orphan)
        .filter_map(|draft| {
            let digest = draft.digest?;
            let bytes = repo.read(&draft.path).ok().flatten();
            let bytes = bytes.filter(|bytes| Digest::of(bytes) == digest);
            Some(Known {
                path: draft.path.clone(),
                // Git may give the file other line ends when its branch is checked out again.
                digest: bytes.as_deref().map_or(digest, Digest::of_folded),
                line: draft.line.clone(),
                is_doubtful: bytes.is_none() && !draft.path.is_table(),
            })
        });
    let _ = append(repo, known);
}

/// Notes what the index has for other bytes of the files that `drafts` are about to change.
pub fn before_write(repo: &Repo, drafts: &[Draft]) {
    let Some(snapshot) = Snapshot::read(repo).ok().filter(Snapshot::is_whole) else {
        return;
    };
    let known = drafts.iter().filter_map(|Draft { path, digest, .. }| {
        let (recorded, line) = (
            snapshot.baseline.files.get(path)?,
            snapshot.entries.get(path).cloned(),
        );
        let is_work = line.is_some() == (recorded.role == Role::Index);
        (is_work && Some(recorded.sha256) != *digest).then(|| Known {
            path: path.clone(),
            digest: recorded.folded(),
            line,
            is_doubtful: false,
        })
    });
    let _ = append(repo, known);
}

fn append(repo: &Repo, known: impl Iterator<Item = impl Serialize>) -> Result<()> {
    let text: String = known
        .map(|known| record::encode(&known))
        .collect::<Result<_>>()?;
    let path = workspace::open(repo)?.join(FILE);
    // A writer that was killed may have left half a line.
    let length = files::append(&path, &format!("\n{text}"))?
        .metadata()
        .map_or(0, |found| found.len());
    if length > LIMIT_BYTES as u64 {
        let bytes = files::read_if_present(&path)?.unwrap_or_default();
        files::write(&path, &bytes[bytes.len().saturating_sub(LIMIT_BYTES / 2)..])?;
    }
    Ok(())
}

/// What is known under one of `digests`, the surest and then the newest first.
pub fn read(repo: &Repo, digests: &Digests) -> Vec<Known> {
    let mut known: Vec<Known> = records(repo, |line| !digests.files_in(line).is_empty());
    known.sort_by_key(|known| known.is_doubtful);
    known
}

/// The moves that this checkout has seen. They are read only when a line names a file that is gone.
pub struct PastMoves<'a> {
    repo: &'a Repo,
    newest_first: OnceCell<Vec<Moved>>,
}

impl<'a> PastMoves<'a> {
    pub fn of(repo: &'a Repo) -> Self {
        Self {
            repo,
            newest_first: OnceCell::new(),
        }
    }

    /// `line` with the present path of each moved file that it names.
    pub fn follow(&self, line: Entry) -> Entry {
        line.relinked(|named| self.new_name(named)).unwrap_or(line)
    }

    fn new_name(&self, named: &ObjectId) -> Option<ObjectId> {
        if self.repo.has(named) {
            return None;
        }
        let read = || records(self.repo, |line| line.contains("\"old\":"));
        let mut path = named.clone();
        for Moved { old, new } in self.newest_first.get_or_init(read).iter().rev() {
            match path.moved(old, new) {
                Some(moved) if self.repo.has(&moved) => return Some(moved),
                Some(moved) => path = moved,
                None => {}
            }
        }
        None
    }
}

/// Only the lines that `may_be_one` are parsed.
fn records<T: DeserializeOwned>(repo: &Repo, may_be_one: impl Fn(&str) -> bool) -> Vec<T> {
    let Ok(Some(path)) = workspace::existing(repo).map(|dir| Some(dir?.join(FILE))) else {
        return Vec::new();
    };
    let bytes = std::fs::read(&path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().rev().filter(|line| may_be_one(line));
    lines
        .filter_map(|line| record::decode(line.as_bytes(), &path).ok())
        .collect()
}
