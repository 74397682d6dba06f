//! The staging area during a merge: what still conflicts, what is not staged, and staging the index's files.

use std::collections::BTreeSet;

use super::listing::parts;
use super::{Git, Sides};
use crate::base::Result;
use crate::index::ObjectId;

impl Git {
    /// The files whose conflict Git does not count as resolved, in all of its work tree. Those outside the
    /// repository's root start with `../`.
    pub fn unmerged(&self) -> Result<BTreeSet<ObjectId>> {
        let mut paths = BTreeSet::new();
        for record in self.list("ls-files -z --unmerged -- :/", &[])? {
            paths.extend(parts::<3>(&record).map(|(_, path)| path));
        }
        Ok(paths)
    }

    /// The files that are not staged as the work tree has them: changed, deleted or untracked ones.
    pub fn unstaged(&self) -> Result<BTreeSet<ObjectId>> {
        let paths = self.list("ls-files -z --modified --others --exclude-standard", &[])?;
        Ok(BTreeSet::from_iter(paths))
    }

    /// The tracked files whose unstaged changes keep a rebase from going on, anywhere in Git's work tree. Git lets a
    /// submodule pass.
    pub fn modified_anywhere(&self) -> Result<BTreeSet<ObjectId>> {
        let mut paths = BTreeSet::from_iter(self.list("ls-files -z --modified -- :/", &[])?);
        paths.retain(|path| !self.root.join(&**path).is_dir());
        Ok(paths)
    }

    /// True if a commit would change nothing, anywhere in Git's work tree and in no submodule.
    pub fn has_nothing_staged(&self) -> Result<bool> {
        let diff = "diff-index -z --cached --name-only --ignore-submodules=none HEAD --";
        Ok(self.list(diff, &[])?.is_empty())
    }

    /// True if a cherry-pick or a revert of several commits is under way.
    pub fn is_in_a_sequence(&self) -> bool {
        self.folder()
            .is_some_and(|folder| folder.join("sequencer").exists())
    }

    /// Makes `paths` conflicts of `sides`. Git then commits nothing, and its `--abort` puts them back as they were.
    ///
    /// It would refuse to abort over a file that it has merged and that was changed afterwards.
    pub fn mark_unmerged(&self, sides: &Sides, paths: &[&str]) -> Result<()> {
        let prefix = self.answer("rev-parse --show-prefix", &[])?.concat();
        let base = sides.bases.first().unwrap_or(&sides.ours);
        let no_object = "0".repeat(sides.ours.len());
        let mut input = String::new();
        for path in paths {
            let names = [base, &sides.ours, &sides.theirs].map(|commit| Self::file(commit, path));
            let blobs = self.describe(&names)?;
            if blobs[1..].iter().all(Option::is_none) {
                continue;
            }
            // Mode 0 takes the resolved file out of the staging area.
            input += &format!("0 {no_object}\t{prefix}{path}\0");
            for (stage, blob) in (1..).zip(blobs) {
                if let Some(blob) = blob {
                    input += &format!("100644 {} {stage}\t{prefix}{path}\0", blob.id);
                }
            }
        }
        self.output_for(&["update-index", "-z", "--index-info"], &input)?;
        Ok(())
    }

    /// Stages `paths` as the work tree has them, or lacks them.
    pub fn stage(&self, paths: &[&str]) -> Result<()> {
        self.output(&[&["update-index", "--add", "--remove", "--"], paths].concat())?;
        Ok(())
    }
}
