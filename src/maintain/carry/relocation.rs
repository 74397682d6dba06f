//! The moves that the sides of a merge have maintained, so that each side's lines can be read as after the merge.

use std::collections::BTreeSet;

use crate::index::moves::{self, Moves};
use crate::index::{Entry, ObjectId, Snapshot};
use crate::store::Repo;

pub struct Relocation<'a> {
    repo: &'a Repo,
    moves: Moves,
    /// The old and the new path of each moved file, and of each folder that it has moved with.
    paths: BTreeSet<(ObjectId, ObjectId)>,
}

impl<'a> Relocation<'a> {
    pub fn new(repo: &'a Repo) -> Self {
        Self {
            repo,
            moves: Moves::new(),
            paths: BTreeSet::new(),
        }
    }

    /// Takes those of one side's `renames` that its index has followed. The others are left to a `move` line.
    pub fn add(&mut self, side: &Snapshot, renames: Moves) {
        for (new, old) in renames {
            let has_entry = |id| side.entries.get(id).is_some();
            if has_entry(&new) && !has_entry(&old) && self.repo.has(&new) && !self.repo.has(&old) {
                self.paths
                    .extend([moves::stems(&old, &new), (old.clone(), new.clone())]);
                self.moves.insert(new, old);
            }
        }
    }

    /// The path under which `index` knows the file that is now at `id`.
    pub fn path_in<'i>(&'i self, index: &Snapshot, id: &'i ObjectId) -> &'i ObjectId {
        let old = self.moves.get(id);
        old.filter(|_| index.entries.get(id).is_none())
            .unwrap_or(id)
    }

    /// The entry that `index` has for the file that is now at `id`, with the names of today.
    pub fn entry(&self, index: &Snapshot, id: &ObjectId) -> Option<Entry> {
        let found = index.entries.get(self.path_in(index, id))?;
        let entry = Entry::of(id, found.parts());
        Some(
            entry
                .relinked(|named| self.new_name(named))
                .unwrap_or(entry),
        )
    }

    /// Where a file that an R names has gone, if it has moved.
    pub fn new_name(&self, named: &ObjectId) -> Option<ObjectId> {
        if self.paths.is_empty() || self.repo.has(named) {
            return None;
        }
        // A file sorts after its folder, and its own move is the surer one.
        let paths = self.paths.iter().rev();
        paths
            .filter_map(|(old, new)| named.moved(old, new))
            .find(|to| self.repo.has(to))
    }
}
