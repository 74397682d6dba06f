//! The machine's steps with Git, and what a merge must have done.

use super::Machine;
use crate::sequences::fault::{Checked, Rule};
use crate::sequences::index::{BASELINE, Index, VOLUME};
use crate::sequences::output::{Command, Output};
use crate::sequences::step::{Half, Join, Operation};
use crate::sequences::words::{Bases, NewWords};
use crate::sequences::work::Pending;
use crate::sequences::{commits, verdict};
use crate::support::Run;

impl Machine<'_> {
    pub(super) fn commit(&mut self) {
        self.w.git(["add", "--all"]);
        self.commit_staged(self.index.clone());
    }

    fn commit_if_changed(&mut self) {
        if !self.w.git(["status", "--porcelain"]).is_empty() {
            self.commit();
        }
    }

    /// Leaves the rest of the work uncommitted.
    pub(super) fn commit_only(&mut self, half: Half) {
        self.w.git(["reset", "--quiet"]);
        match half {
            Half::Sources => self.branches.stage_sources(),
            Half::Index => drop(self.w.git(["add", VOLUME, BASELINE])),
            Half::Volume => drop(self.w.git(["add", VOLUME])),
        }
        self.commit_staged(commits::staged(self.w).index);
    }

    /// `index` is the one that is staged.
    fn commit_staged(&mut self, index: Index) {
        self.w
            .git(["commit", "--quiet", "--allow-empty", "--message=Go on"]);
        self.bindings.note_commit(&index);
        self.has_torn_commit |= index.is_torn;
    }

    pub(super) fn switch(&mut self) {
        self.note_change();
        self.commit_if_changed();
        self.branches.switch();
        self.note_checkout();
    }

    /// Git has put other files in the work tree.
    fn note_checkout(&mut self) {
        self.ledger.note_change();
        self.new_words = NewWords::default();
        self.index = Index::read(self.w);
        self.has_searched_history = false;
    }

    pub(super) fn join(&mut self, join: Join) -> Checked {
        // A side without a whole index has nothing to carry, and may need a person.
        if self.has_torn_commit || self.index.is_interrupted() {
            return Ok(());
        }
        if join.operation != Operation::StashPop {
            self.commit_if_changed();
        }
        match self.branches.begin(join) {
            Some(run) => self.after_git(&run),
            None => Ok(()),
        }
    }

    /// Runs the command of Git's that the driver has printed to end a stop. It must commit an aligned index.
    pub fn go_on(&mut self, command: &Command) -> Checked {
        let staged = commits::staged(self.w);
        let drift = staged.index.drift(&staged.files);
        if staged.index.is_torn || !drift.is_empty() {
            return Rule::StaleMerge.broken(format!("the staged index does not fit {drift:?}"));
        }
        let pending = Pending::read(self.w, &staged.files);
        let run = self.w.shell_line(&command.line).run();
        // A rebase may stop again, at the conflicts of its next commit.
        if run.exit != 0 && self.branches.unmerged().is_empty() {
            return Rule::GitIsStuck.broken(run.to_string());
        }
        pending.check_committed(self.w, command)?;
        self.after_git(&run)
    }

    pub(super) fn abort(&mut self) -> Checked {
        if !self.branches.is_open() {
            return Ok(());
        }
        self.branches.abort()?;
        self.note_checkout();
        self.is_merging = false;
        Ok(())
    }

    /// Ends a merge as many people do.
    pub(super) fn commit_our_index(&mut self) {
        if self.branches.is_in_a_merge() && !self.index.has_receipt {
            self.branches.take_our_index();
            self.index = Index::read(self.w);
            self.commit();
        }
    }

    pub(super) fn judge_commit(&mut self, revision: &str) -> Checked {
        let Some(id) = self.branches.id(revision) else {
            return Ok(());
        };
        let output = self.call(&self.command(&format!("status --exit-code --rev {id}")))?;
        verdict::check_commit(self.w, &id, &output)
    }

    fn after_git(&mut self, run: &Run) -> Checked {
        self.show(run);
        self.note_checkout();
        self.bindings.note_merge(&self.tree.renames);
        self.is_merging = true;
        self.bindings.note_commit(&self.index);
        self.bindings.note_made_by_git(&self.index);

        let mut unmerged = self.branches.unmerged();
        if unmerged.is_empty() {
            return Ok(());
        }
        self.find_new_words();
        unmerged.remove(VOLUME);
        unmerged.remove(BASELINE);
        let conflicts = Vec::from_iter(unmerged);
        if !conflicts.is_empty() {
            self.check_refusal(&conflicts)?;
            self.branches.resolve(&mut self.tree, &conflicts);
        }
        Ok(())
    }

    /// While sources conflict, `merge` names them and changes nothing.
    fn check_refusal(&mut self, conflicts: &[String]) -> Checked {
        let index = self.index.clone();
        let staged = self.w.git(["ls-files", "--stage"]);
        let output = self.call(&self.command("merge"))?;
        let is_named = |path: &String| output.text.contains(path.trim_start_matches("../"));
        let is_unchanged = self.index == index && self.w.git(["ls-files", "--stage"]) == staged;
        let has_refused = output.exit == 1 && conflicts.iter().all(is_named) && is_unchanged;
        if !has_refused && !output.was_killed {
            return Rule::HastyMerge.broken(format!("{conflicts:?} still conflict"));
        }
        Ok(())
    }

    fn find_new_words(&mut self) {
        let Some(sides) = self.branches.sides() else {
            return;
        };
        let mut older = Vec::new();
        if let [one, other] = &sides.bases[..] {
            older = self.branches.bases(one, other);
        }
        let mut index_of = |id: &String| self.commits.get(self.w, id).index.clone();
        let bases = Bases {
            nearest: sides.bases.iter().map(&mut index_of).collect(),
            older: older.first().map(&mut index_of),
        };
        let ours = index_of(&sides.ours);
        let theirs = index_of(&sides.theirs);
        self.new_words = NewWords::of(&bases, &ours, &theirs);
    }

    /// For a call that has staged the index: nothing that a side wrote is dropped.
    pub(super) fn check_merged(&mut self, output: &Output) -> Checked {
        if !output.has_staged() {
            return Ok(());
        }
        if !self.branches.unmerged().is_empty() {
            return Rule::GitIsStuck.broken("Git still has a conflict");
        }
        std::mem::take(&mut self.new_words).check(self.w, &self.index)
    }
}
