//! The user's own work, in the work tree and in Git's staging area. No command of the driver's, and none that it
//! prints, may take any of it away.

use std::collections::{BTreeMap, BTreeSet};

use super::branches::git_path;
use super::fault::{Checked, Rule};
use super::index::{BASELINE, VOLUME};
use super::output::Command;
use super::tree::{self, Digests};
use crate::support::World;

/// The user's files at one moment.
#[derive(Clone, Default)]
pub struct Work {
    written: Digests,
    /// The blobs of each path. A conflict has several.
    staged: BTreeMap<String, BTreeSet<String>>,
    /// The file that `staged` was read from, so that Git is asked only after a change.
    staging_file: Vec<u8>,
}

impl Work {
    pub fn refresh(&mut self, w: &World) {
        self.written = tree::digests(w);
        self.written.extend(tree::notes_digest(w));
        let staging_file = std::fs::read(git_path(w, "index")).unwrap();
        if staging_file == self.staging_file {
            return;
        }
        self.staging_file = staging_file;
        self.staged.clear();
        for record in w.git(["ls-files", "--stage", ":/"]).lines() {
            let (blob, path) = record.split_once('\t').unwrap();
            if path != VOLUME && path != BASELINE {
                let blobs = self.staged.entry(path.to_owned()).or_default();
                blobs.insert(blob.to_owned());
            }
        }
    }

    /// For a command that is not Git's way to go on. Only `git add` may stage a file in place of what was staged.
    pub fn check_unchanged(&self, after: &Self, command: &Command) -> Checked {
        let line = &command.line;
        if after.written != self.written {
            return Rule::LostWork.broken(format!("{line} has changed a file of the user's"));
        }
        if after.staged != self.staged && !command.has_word("add") {
            return Rule::LostWork.broken(format!("{line} has changed what the user staged"));
        }
        Ok(())
    }
}

/// What waits for a commit just before Git is told to go on.
pub struct Pending {
    /// The id of the tree that is staged.
    tree: String,
    unstaged: Digests,
    /// How often HEAD had moved.
    moves: usize,
}

impl Pending {
    /// `staged` has the digests of the staged sources.
    pub fn read(w: &World, staged: &Digests) -> Self {
        let mut unstaged = tree::digests(w);
        unstaged.retain(|path, digest| staged.get(path) != Some(digest));
        Self {
            tree: w.git(["write-tree"]).trim().to_owned(),
            unstaged,
            moves: moves_of_head(w),
        }
    }

    /// What was staged has been HEAD's tree since, and what was not staged is still there.
    pub fn check_committed(&self, w: &World, command: &Command) -> Checked {
        let line = &command.line;
        let count = format!("--max-count={}", moves_of_head(w) - self.moves + 1);
        let trees = w.git(["log", "--walk-reflogs", "--format=%T", &count]);
        if !trees.contains(&self.tree) {
            return Rule::LostWork.broken(format!("{line} has not committed what was staged"));
        }
        let files = tree::digests(w);
        for (path, digest) in &self.unstaged {
            if files.get(path) != Some(digest) {
                return Rule::LostWork.broken(format!("{line} has undone an edit of {path}"));
            }
        }
        Ok(())
    }
}

fn moves_of_head(w: &World) -> usize {
    w.read(git_path(w, "logs/HEAD")).lines().count()
}
