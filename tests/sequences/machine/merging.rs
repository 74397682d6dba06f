//! The machine's steps with Git, and what a merge must have done.

use super::Machine;
use crate::sequences::entry::without_related;
use crate::sequences::fault::{Checked, Rule};
use crate::sequences::index::Index;
use crate::sequences::output::{Command, Output};
use crate::sequences::step::{Operation, Path, Resolution};
use crate::sequences::tree;
use crate::support::Run;

/// An entry that one side has replaced, and the other has left as it was, for the same bytes.
pub struct Outdone {
    pub path: Path,
    digest: String,
    words: String,
}

impl Machine<'_> {
    pub(super) fn commit(&mut self) {
        self.w.git(["add", "--all"]);
        self.w
            .git(["commit", "--quiet", "--allow-empty", "--message=Go on"]);
        self.bindings.note_commit(&self.index);
        self.has_torn_commit |= self.index.is_torn;
    }

    pub(super) fn switch(&mut self) {
        self.note_change();
        self.commit();
        self.branches.switch();
        self.outdone.clear();
        self.index = Index::read(self.w);
    }

    pub(super) fn join(&mut self, operation: Operation, resolution: Resolution) -> Checked {
        // A side without a whole index has nothing to carry, and may need a person.
        if self.has_torn_commit || self.index.is_interrupted() {
            return Ok(());
        }
        if operation != Operation::StashPop {
            self.commit();
        }
        match self.branches.begin(operation, resolution) {
            Some(run) => self.after_git(&run),
            None => Ok(()),
        }
    }

    /// Runs the `--continue` or `--skip` that the driver has printed.
    pub fn go_on(&mut self, command: &Command) -> Checked {
        let run = self.w.shell_line(&command.line).run();
        let has_stopped_again = !self.branches.unmerged().is_empty();
        if run.exit == 0 || has_stopped_again {
            return self.after_git(&run);
        }
        match self.branches.skip_if_empty() {
            Some(skipped) => self.after_git(&skipped),
            None => Rule::GitIsStuck.broken(run.to_string()),
        }
    }

    pub(super) fn abort(&mut self) -> Checked {
        if !self.branches.is_open() {
            return Ok(());
        }
        self.branches.abort()?;
        self.ledger.note_change();
        self.outdone.clear();
        self.index = Index::read(self.w);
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

    fn after_git(&mut self, run: &Run) -> Checked {
        self.show(run);
        self.ledger.note_change();
        self.bindings.note_merge(&self.tree.renames);
        self.is_merging = true;
        self.index = Index::read(self.w);
        self.bindings.note_commit(&self.index);
        self.left_by_git = Some(self.index.clone()).filter(|index| index.is_torn);

        let unmerged = self.branches.unmerged();
        self.outdone.clear();
        if !unmerged.is_empty() {
            self.find_outdone();
        }
        let conflicts = Vec::from_iter(tree::paths().filter(|path| unmerged.contains(*path)));
        if !conflicts.is_empty() {
            self.check_refusal(&conflicts)?;
            self.branches.resolve(&mut self.tree, &conflicts);
        }
        Ok(())
    }

    /// While sources conflict, `merge` names them and changes nothing.
    fn check_refusal(&mut self, conflicts: &[Path]) -> Checked {
        let state = |machine: &Self| {
            (
                machine.index.clone(),
                machine.w.git(["ls-files", "--stage"]),
            )
        };
        let before = state(self);
        let output = self.call(&self.command("merge"))?;
        let are_named = conflicts.iter().all(|path| output.text.contains(path));
        if !output.was_killed && (output.exit != 1 || !are_named || state(self) != before) {
            return Rule::HastyMerge.broken(format!("{conflicts:?} still conflict"));
        }
        Ok(())
    }

    fn find_outdone(&mut self) {
        let Some(sides) = self.branches.sides() else {
            return;
        };
        let [base, ours, theirs] = sides.map(|id| self.commits.get(self.w, &id).index.clone());
        for (&path, digest) in &ours.bound {
            let words = |index: &Index| index.entries.get(path).map(|text| without_related(text));
            if let [Some(first), Some(our), Some(their)] = [&base, &ours, &theirs].map(words)
                && theirs.bound.get(path) == Some(digest)
                && (our == first) != (their == first)
            {
                self.outdone.push(Outdone {
                    path,
                    digest: digest.clone(),
                    words: first,
                });
            }
        }
    }

    /// For a call that has staged the index: nothing that a side wrote is dropped.
    pub(super) fn check_merged(&self, output: &Output) -> Checked {
        if !output.text.contains("the index is staged") {
            return Ok(());
        }
        if !self.branches.unmerged().is_empty() {
            return Rule::GitIsStuck.broken("Git still has a conflict");
        }
        for Outdone {
            path,
            digest,
            words,
        } in &self.outdone
        {
            let now = self
                .index
                .entries
                .get(path)
                .map(|text| without_related(text));
            if self.index.bound.get(path) == Some(digest) && now.as_ref() == Some(words) {
                return Rule::DroppedWork.broken(format!("{path} has lost a side's new words"));
            }
        }
        Ok(())
    }
}
