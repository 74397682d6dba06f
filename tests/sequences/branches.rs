//! What a person does with Git: two branches, and each way to bring one's work to the other.

use std::collections::BTreeSet;

use super::fault::{Checked, Rule};
use super::index::{BASELINE, VOLUME};
use super::step::{Operation, Resolution};
use super::tree::{self, Tree};
use crate::support::{Run, World};

/// What Git keeps while it waits, and the command that waits.
const SIGNS: [(&str, &str); 4] = [
    (".git/rebase-merge", "rebase"),
    (".git/MERGE_HEAD", "merge"),
    (".git/CHERRY_PICK_HEAD", "cherry-pick"),
    (".git/REVERT_HEAD", "revert"),
];

pub struct Branches<'a> {
    w: &'a World,
    is_on_main: bool,
    /// The one that was begun last.
    operation: Option<(Operation, Resolution)>,
}

impl<'a> Branches<'a> {
    /// From the first commit.
    pub fn new(w: &'a World) -> Self {
        w.git(["branch", "side"]);
        w.git(["tag", "start"]);
        w.set_env("GIT_EDITOR", "true");
        // Git would otherwise make up paths, for the new files of a folder that has moved.
        w.append(".git/config", "[merge]\ndirectoryRenames = false\n");
        Self {
            w,
            is_on_main: true,
            operation: None,
        }
    }

    fn other(&self) -> &'static str {
        if self.is_on_main { "side" } else { "main" }
    }

    fn git(&self, words: &str) -> Run {
        self.w.program("git", words.split(' ')).run()
    }

    fn id(&self, revision: &str) -> Option<String> {
        let run = self.git(&format!("rev-parse --verify --quiet {revision}"));
        (run.exit == 0).then(|| run.stdout.trim().to_owned())
    }

    pub fn switch(&mut self) {
        self.w.git(["checkout", "--quiet", self.other()]);
        self.is_on_main = !self.is_on_main;
    }

    /// `None` where there is nothing to do it with. Only a stash takes uncommitted work.
    pub fn begin(&mut self, operation: Operation, resolution: Resolution) -> Option<Run> {
        let other = self.other();
        let words = match operation {
            Operation::Merge => format!("merge {other}"),
            Operation::Squash => format!("merge --squash {other}"),
            Operation::Rebase => format!("rebase {other}"),
            // The first commit has the whole index, and is neither picked nor reverted.
            Operation::CherryPick => {
                self.id(&format!("{other}^"))?;
                format!("cherry-pick --mainline 1 {other}")
            }
            Operation::Revert => {
                self.id("HEAD~2")?;
                "revert --mainline 1 HEAD^".to_owned()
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
        self.operation = Some((operation, resolution));
        Some(self.git(&words))
    }

    /// The command that can be told to go on.
    fn waiting(&self) -> Option<&'static str> {
        let sign = SIGNS.iter().find(|(sign, _)| self.w.exists(sign));
        sign.map(|(_, command)| *command)
    }

    pub fn is_open(&self) -> bool {
        self.waiting().is_some() || !self.unmerged().is_empty()
    }

    pub fn unmerged(&self) -> BTreeSet<String> {
        if self.operation.is_none() {
            return BTreeSet::new();
        }
        let records = self.w.git(["ls-files", "--unmerged"]);
        let paths = records.lines().filter_map(|line| line.split('\t').nth(1));
        paths.map(String::from).collect()
    }

    /// The commits of the open operation: what both sides have changed, ours, and theirs.
    pub fn sides(&self) -> Option<[String; 3]> {
        let other = self.other();
        let fork = || self.w.git(["merge-base", "HEAD", other]).trim().to_owned();
        let (base, theirs) = match self.operation?.0 {
            Operation::Merge | Operation::Squash => (fork(), other),
            Operation::Rebase => ("REBASE_HEAD^".into(), "REBASE_HEAD"),
            Operation::CherryPick => (format!("{other}^"), other),
            Operation::Revert => ("HEAD^".into(), "HEAD~2"),
            Operation::StashPop => ("stash^".into(), "stash"),
        };
        let ids = self.w.git(["rev-parse", &base, "HEAD", theirs]);
        Vec::from_iter(ids.lines().map(String::from))
            .try_into()
            .ok()
    }

    /// Settles each source that conflicts, and leaves the index's files alone.
    pub fn resolve(&self, tree: &mut Tree, conflicts: &[&'static str]) {
        for &path in conflicts {
            let stage = match self.operation.unwrap().1 {
                Resolution::Ours => 2,
                Resolution::Theirs => 3,
                Resolution::Anew => {
                    tree.edit(self.w, path);
                    continue;
                }
            };
            let side = self.git(&format!("show :{stage}:{path}"));
            tree::put(self.w, path, (side.exit == 0).then_some(side.stdout));
        }
        self.stage_sources();
    }

    /// Git neither goes on nor goes back over changes that are not staged.
    pub fn stage_sources(&self) {
        let words = ["update-index", "--add", "--remove", "--"];
        self.w.git(words.into_iter().chain(tree::paths()));
    }

    /// What Git advises when nothing is left of a commit. `None` if something is.
    pub fn skip_if_empty(&self) -> Option<Run> {
        let command = self.waiting().filter(|command| *command != "merge")?;
        let is_empty = self.w.git(["status", "--porcelain"]).is_empty();
        is_empty.then(|| self.git(&format!("{command} --skip")))
    }

    pub fn take_our_index(&self) {
        self.w.git(["checkout", "HEAD", "--", VOLUME, BASELINE]);
    }

    pub fn is_in_a_merge(&self) -> bool {
        self.waiting() == Some("merge")
    }

    pub fn abort(&self) -> Checked {
        // An index that is no conflict is like any other file.
        if !self.unmerged().contains(BASELINE) {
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
