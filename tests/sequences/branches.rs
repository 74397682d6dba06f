//! What a person does with Git: two branches, and each way to bring one's work to the other.

use std::collections::BTreeSet;

use camino::Utf8PathBuf;

use super::fault::{Checked, Rule};
use super::index::{BASELINE, VOLUME};
use super::step::{Join, Operation, Resolution, Strategy};
use super::tree::{self, NOTES, Tree};
use crate::support::{Run, World};

/// What Git keeps in its folder while it waits, and the command that waits.
const SIGNS: [(&str, &str); 4] = [
    ("rebase-merge", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
];

/// The commits of an open operation.
pub struct Sides {
    /// What both sides have changed. A criss-cross history has several.
    pub bases: Vec<String>,
    pub ours: String,
    pub theirs: String,
}

pub struct Branches<'a> {
    w: &'a World,
    is_on_main: bool,
    /// The one that was begun last.
    join: Option<Join>,
}

/// The top of the work tree, which is above the index if that is in a subfolder.
pub fn top(w: &World) -> Utf8PathBuf {
    w.root.join("repo")
}

/// A file in Git's own folder.
pub fn git_path(w: &World, name: &str) -> Utf8PathBuf {
    top(w).join(".git").join(name)
}

impl<'a> Branches<'a> {
    /// From the first commit.
    pub fn new(w: &'a World) -> Self {
        w.git(["branch", "side"]);
        w.git(["tag", "start"]);
        w.set_env("GIT_EDITOR", "true");
        Self {
            w,
            is_on_main: true,
            join: None,
        }
    }

    fn other(&self) -> &'static str {
        if self.is_on_main { "side" } else { "main" }
    }

    fn git(&self, words: &str) -> Run {
        self.w.program("git", words.split_whitespace()).run()
    }

    pub fn id(&self, revision: &str) -> Option<String> {
        let run = self.git(&format!("rev-parse --verify --quiet {revision}"));
        (run.exit == 0).then(|| run.stdout.trim().to_owned())
    }

    pub fn switch(&mut self) {
        self.w.git(["checkout", "--quiet", self.other()]);
        self.is_on_main = !self.is_on_main;
    }

    /// `None` where there is nothing to do it with. Only a stash takes uncommitted work.
    pub fn begin(&mut self, join: Join) -> Option<Run> {
        let other = self.other();
        let option = match join.strategy {
            Strategy::Plain => "",
            Strategy::Ours => "-X ours",
            Strategy::Theirs => "-X theirs",
        };
        let words = match join.operation {
            Operation::Merge => format!("merge {option} {other}"),
            Operation::MergeParent => {
                self.id(&format!("{other}^"))?;
                format!("merge {option} {other}^")
            }
            Operation::Squash => format!("merge --squash {option} {other}"),
            Operation::Rebase => format!("rebase {option} {other}"),
            // The first commit has the whole index, and is neither picked nor reverted.
            Operation::CherryPick => {
                self.id(&format!("{other}^"))?;
                format!("cherry-pick --mainline 1 {option} {other}")
            }
            Operation::Revert => {
                self.id("HEAD~2")?;
                format!("revert --mainline 1 {option} HEAD^")
            }
            Operation::StashPop => {
                self.w.git(["stash", "clear"]);
                self.w.git(["add", "--all"]);
                self.w.git(["stash", "--quiet"]);
                self.id("stash")?;
                self.switch();
                "stash pop".to_owned()
            }
        };
        self.join = Some(join);
        Some(self.git(&words))
    }

    /// The command that can be told to go on.
    fn waiting(&self) -> Option<&'static str> {
        let is_there = |sign| git_path(self.w, sign).exists();
        let sign = SIGNS.iter().find(|(sign, _)| is_there(sign));
        sign.map(|(_, command)| *command)
    }

    pub fn is_open(&self) -> bool {
        self.waiting().is_some() || !self.unmerged().is_empty()
    }

    /// In the whole work tree, by their paths from the index's folder.
    pub fn unmerged(&self) -> BTreeSet<String> {
        if self.join.is_none() {
            return BTreeSet::new();
        }
        let records = self.w.git(["ls-files", "--unmerged", ":/"]);
        let paths = records.lines().filter_map(|line| line.split('\t').nth(1));
        paths.map(String::from).collect()
    }

    pub fn sides(&self) -> Option<Sides> {
        let other = self.other();
        let operation = self.join?.operation;
        let theirs = match operation {
            Operation::Merge | Operation::Squash | Operation::CherryPick => self.id(other)?,
            Operation::MergeParent => self.id("MERGE_HEAD")?,
            Operation::Rebase => self.id("REBASE_HEAD")?,
            Operation::Revert => self.id("HEAD~2")?,
            Operation::StashPop => self.id("stash")?,
        };
        let bases = match operation {
            Operation::Merge | Operation::MergeParent | Operation::Squash => {
                self.bases("HEAD", &theirs)
            }
            Operation::Revert => vec![self.id("HEAD^")?],
            _ => vec![self.id(&format!("{theirs}^"))?],
        };
        Some(Sides {
            bases,
            ours: self.id("HEAD")?,
            theirs,
        })
    }

    pub fn bases(&self, one: &str, other: &str) -> Vec<String> {
        let ids = self.w.git(["merge-base", "--all", one, other]);
        ids.lines().map(String::from).collect()
    }

    /// Settles each of `conflicts`, none of which is a file of the index.
    pub fn resolve(&self, tree: &mut Tree, conflicts: &[String]) {
        for name in conflicts {
            match tree::place(name) {
                Some(path) => self.resolve_source(tree, path),
                None if name == NOTES => tree.edit_notes(self.w),
                // Git has taken a new file along with a folder, to a path that the tree does not have.
                None => {
                    self.w.git(["rm", "--quiet", "--force", name]);
                }
            }
        }
        self.stage_sources();
    }

    fn resolve_source(&self, tree: &mut Tree, path: &'static str) {
        let stage = match self.join.unwrap().resolution {
            Resolution::Ours => 2,
            Resolution::Theirs => 3,
            Resolution::Anew => return tree.edit(self.w, path),
        };
        let side = self.git(&format!("show :{stage}:./{path}"));
        tree::put(self.w, path, (side.exit == 0).then_some(side.stdout));
    }

    /// Stages every file but those of the index.
    pub fn stage_sources(&self) {
        let mut words = vec!["update-index", "--add", "--remove", "--"];
        words.extend(tree::paths());
        if self.w.exists(NOTES) {
            words.push(NOTES);
        }
        self.w.git(words);
    }

    pub fn take_our_index(&self) {
        self.w.git(["checkout", "HEAD", "--", VOLUME, BASELINE]);
    }

    pub fn is_in_a_merge(&self) -> bool {
        self.waiting() == Some("merge")
    }

    pub fn abort(&self) -> Checked {
        // Git does not take back what is not staged. An index that is no conflict is like any other file.
        if self.unmerged().contains(BASELINE) {
            self.stage_sources();
        } else {
            self.w.git(["add", "--all"]);
        }
        let run = match self.waiting() {
            Some(command) => self.git(&format!("{command} --abort")),
            None => self.git("reset --merge"),
        };
        let left = self.w.git(["status", "--porcelain"]);
        if run.exit != 0 || !left.is_empty() {
            return Rule::GitIsStuck.broken(format!("{run}\nleaves: {left}"));
        }
        Ok(())
    }
}
