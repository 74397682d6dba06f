//! Finds the files of the work tree that were renamed or moved.

use std::collections::BTreeSet;

use super::Repo;
use crate::base::Result;
use crate::index::moves::{self, Moves};
use crate::index::{ObjectId, Snapshot};

impl Repo {
    /// Pairs `new` files with those that are `gone`: first by their bytes, and then by Git's renames since `commit`.
    pub fn moves(
        &self,
        snapshot: &Snapshot,
        commit: Option<&str>,
        gone: &[&ObjectId],
        new: &[&ObjectId],
    ) -> Result<Moves> {
        // Git sees no rename until the new name is staged, but the Baseline's digests show one.
        let mut moves = moves::unchanged(&snapshot.baseline, self, gone, new);
        let mut unpaired: BTreeSet<&ObjectId> = gone.iter().copied().collect();
        for old_path in moves.values() {
            unpaired.remove(old_path);
        }
        if unpaired.is_empty() || moves.len() == new.len() {
            return Ok(moves);
        }
        let (Some(git), Some(commit)) = (&self.git, commit) else {
            return Ok(moves);
        };

        let renames = git.renamed(&[commit])?;
        for &new_path in new {
            if !moves.contains_key(new_path)
                && let Some(old_path) = renames.get(new_path)
                && unpaired.remove(old_path)
            {
                moves.insert(new_path.clone(), old_path.clone());
            }
        }
        Ok(moves)
    }
}
