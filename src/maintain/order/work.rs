//! The work that aoci wants done, each piece bound to the digest that its subject had when it was listed.

use serde::{Deserialize, Serialize};

use crate::base::json::or_empty;
use crate::base::{Result, text};
use crate::index::{Digest, Entry, Need, ObjectId, Snapshot, Tree};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub path: ObjectId,
    pub need: Need,
    /// Of the source, or of the table's evidence. `None` for a file that is gone.
    #[serde(with = "or_empty")]
    pub digest: Option<Digest>,
    /// `None` outside a batch.
    #[serde(default, with = "or_empty")]
    pub candidate_id: Option<String>,
    /// The entry that the index has now.
    #[serde(default, with = "or_empty")]
    pub existing: Option<Entry>,
    pub lines: Option<usize>,
    /// A table's schema, or why an entry was chosen.
    #[serde(default)]
    pub about: Vec<String>,
}

impl Task {
    pub fn new(path: ObjectId, need: Need) -> Self {
        Self {
            path,
            need,
            digest: None,
            candidate_id: None,
            existing: None,
            lines: None,
            about: Vec::new(),
        }
    }

    /// For the file as it is now.
    pub fn of_file(tree: &dyn Tree, path: ObjectId, need: Need) -> Result<Self> {
        let is_read = need != Need::Orphan && !path.is_table() && tree.size(&path).is_some();
        let bytes = if is_read { tree.read(&path)? } else { None };
        let (digest, lines) = (
            bytes.as_ref().map(Digest::of),
            bytes.as_deref().map(text::lines),
        );
        Ok(Self {
            digest,
            lines,
            ..Self::new(path, need)
        })
    }

    /// For a file that needs an entry written or kept.
    pub fn to_author(snapshot: &Snapshot, path: &ObjectId) -> Result<Self> {
        let existing = snapshot.entries.get(path).cloned();
        let need = Need::of_entry(existing.as_ref());
        Ok(Self {
            existing,
            ..Self::of_file(snapshot.tree, path.clone(), need)?
        })
    }

    /// For a file whose entry has to be replaced, for the reason `why`.
    pub fn to_reword(snapshot: &Snapshot, path: &ObjectId, why: String) -> Result<Self> {
        Ok(Self {
            need: Need::Rewrite,
            about: vec![why],
            ..Self::to_author(snapshot, path)?
        })
    }

    /// Whether the file is still the one that was listed. Only aoci knows that of a table.
    pub fn is_current(&self, tree: &dyn Tree) -> bool {
        self.path.is_table() || tree.digest(&self.path) == self.digest
    }

    /// Whether it was done since it was listed. A table shows that only by a new entry.
    pub fn is_done(&self, snapshot: &Snapshot) -> bool {
        let is_rewritten = snapshot
            .entries
            .get(&self.path)
            .is_some_and(|now| Some(now) != self.existing.as_ref());
        snapshot.settles(&self.path, self.need, self.digest)
            || (is_rewritten
                && (self.need == Need::Rewrite
                    || (self.path.is_table() && self.need.takes_entry())))
    }
}

/// The ids under which aoci issued the entries of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    #[serde(with = "or_empty")]
    pub code_batch: Option<String>,
    #[serde(with = "or_empty")]
    pub database_batch: Option<String>,
    /// Whether 0.2 has cut other batches beside the one of code.
    pub has_siblings: bool,
    /// 0.2's digest of the changed test files.
    #[serde(with = "or_empty")]
    pub review: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Worklist {
    #[serde(rename = "items")]
    pub tasks: Vec<Task>,
    pub bindings: Bindings,
    /// How many entries wait beyond these.
    pub later: usize,
}

impl Worklist {
    pub fn with(&self, need: Need) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(move |task| task.need == need)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.need.takes_entry())
    }

    pub fn has(&self, need: Need) -> bool {
        self.with(need).next().is_some()
    }

    pub fn is_batch(&self) -> bool {
        self.bindings.code_batch.is_some() || self.bindings.database_batch.is_some()
    }
}
