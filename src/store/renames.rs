//! The files of the work tree that have moved.

use std::collections::BTreeSet;

use super::Repo;
use crate::base::Result;
use crate::index::moves::{self, Moves};
use crate::index::{ObjectId, Snapshot};

impl Repo {
    /// Pairs `new` files with those that are `gone`: by their bytes, and by what Git has seen since a `commit`.
    pub fn moves(
        &self,
        snapshot: &Snapshot,
        commit: Option<&str>,
        gone: &[&ObjectId],
        new: &[&ObjectId],
    ) -> Result<Moves> {
        // Git sees no rename until the new name is staged; the Baseline's digests do.
        let mut moves = moves::unchanged(&snapshot.baseline, self, gone, new);
        let mut left = BTreeSet::from_iter(gone.iter().copied());
        for old in moves.values() {
            left.remove(old);
        }
        if let (Some(git), Some(commit)) = (&self.git, commit)
            && !left.is_empty()
            && moves.len() < new.len()
        {
            let by_git = git.renamed(&[commit])?;
            for &new in new {
                if let Some(old) = by_git
                    .get(new)
                    .filter(|old| !moves.contains_key(new) && left.remove(old))
                {
                    moves.insert(new.clone(), old.clone());
                }
            }
        }
        Ok(moves)
    }
}
