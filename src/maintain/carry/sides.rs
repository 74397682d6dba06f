//! Makes drafts of what the two sides of a merge have done, whichever side's index the work tree starts from.

use std::collections::BTreeSet;

use super::offer::{is_allowed, save};
use crate::base::{Notice, Result};
use crate::gate::Estimate;
use crate::git::{Git, Sides};
use crate::index::moves::{self, Moves};
use crate::index::{Drift, Entry, Limits, Need, ObjectId, Role, Snapshot};
use crate::maintain::drafts::{Author, Draft, Drafts, Via};

/// One side's index, and the drafts that come from it.
struct Side<'a> {
    commit: &'a str,
    index: Snapshot<'a>,
    drafts: Vec<Draft>,
}

struct Merger<'a> {
    here: &'a Estimate<'a>,
    limits: &'a Limits,
    /// Ours first. A side whose Volumes do not fit its Baseline is left out.
    sides: Vec<Side<'a>>,
    base: Option<Snapshot<'a>>,
    /// Lines for other bytes of files that are still to be described.
    shown: Vec<Draft>,
    /// Lines of files that have a better one.
    outdone: Vec<String>,
}

pub fn from_sides(
    author: Author,
    limits: &Limits,
    git: &Git,
    sides: &Sides,
    here: &Estimate,
) -> Result<()> {
    let trees = [&sides.ours, &sides.theirs].map(|commit| git.tree(commit));
    let base = sides.base.as_ref().map(|commit| git.tree(commit));
    let base = base.as_ref().map(|tree| Snapshot::read(tree)).transpose()?;
    let mut merger = Merger {
        here,
        limits,
        sides: Vec::new(),
        base,
        shown: Vec::new(),
        outdone: Vec::new(),
    };
    for tree in &trees {
        let index = Some(Snapshot::read(tree)?).filter(Snapshot::is_whole);
        merger.sides.extend(index.map(|index| Side {
            commit: &tree.revision,
            index,
            drafts: Vec::new(),
        }));
    }

    let mut ids = BTreeSet::from_iter(here.drift.keys().cloned());
    ids.extend(
        merger
            .sides
            .iter()
            .flat_map(|side| side.index.differences(&here.snapshot)),
    );
    let mut undescribed = Vec::new();
    for id in ids.iter().filter(|id| !id.is_table()) {
        match here.drift.get(id) {
            Some(Drift::Orphan | Drift::ObservedRemoved) => merger.removal(id),
            Some(Drift::ObservedNew | Drift::ObservedChanged) => merger.review(id),
            drift => undescribed
                .extend((!merger.entry(id, drift.copied()) && drift.is_some()).then_some(id)),
        }
    }
    merger.moves(&undescribed);

    for side in merger.sides {
        save(author, Some(side.commit), side.drafts)?;
    }
    author.change_drafts(|held| {
        for draft in merger.shown {
            if held.get(&draft.path).is_none() {
                held.put(draft);
            }
        }
    })?;
    if !merger.outdone.is_empty() {
        author.keep_unused(&merger.outdone)?;
        author.caller.tell(Notice::Outdone(merger.outdone.len()));
    }
    Ok(())
}

/// Drops the new words for unchanged files that an earlier command has carried and not written.
///
/// No digest shows that Git has aborted their merge since. One that is still open brings them again.
pub fn forget_improvements(author: Author) -> Result<()> {
    let held = Drafts::load(author.repo)?;
    let is_improvement = |draft: &&Draft| draft.via == Via::Carried && draft.need == Need::Rewrite;
    let left = Vec::from_iter(held.all().filter(is_improvement));
    if left.is_empty() {
        return Ok(());
    }
    author.change_drafts(|drafts| left.iter().for_each(|draft| drafts.retire(draft)))
}

impl Merger<'_> {
    fn carry(&mut self, side: usize, id: &ObjectId, need: Need, line: Option<Entry>) {
        let digest = self
            .here
            .snapshot
            .tree
            .digest(id)
            .filter(|_| need != Need::Orphan);
        self.sides[side]
            .drafts
            .push(Draft::new(id, need, digest, line, Via::Carried));
    }

    /// Only what a side has removed. An index may have entries for files that Git never had.
    fn removal(&mut self, id: &ObjectId) {
        let need = self.here.drift[id].need();
        let knows = |index: &Snapshot| match need {
            Need::Orphan => index.entries.get(id).is_some(),
            _ => index.baseline.files.contains_key(id),
        };
        if let Some(side) = self.sides.iter().position(|side| !knows(&side.index))
            && self.base.as_ref().is_some_and(knows)
        {
            self.carry(side, id, need, None);
        }
    }

    fn review(&mut self, id: &ObjectId) {
        let tree = self.here.snapshot.tree;
        if let Some(side) = self
            .sides
            .iter()
            .position(|side| side.index.covers(tree, id, Role::Observe))
        {
            self.carry(side, id, Need::Observed, None);
        }
    }

    /// Returns whether a side has a line for the file as it is now.
    fn entry(&mut self, id: &ObjectId, drift: Option<Drift>) -> bool {
        let here = &self.here.snapshot;
        let (present, in_base) = (
            here.entries.get(id),
            self.base.as_ref().and_then(|base| base.entries.get(id)),
        );
        let mut fitting = Vec::new();
        for (at, side) in self.sides.iter().enumerate() {
            let line = side
                .index
                .entry_for(here.tree, id)
                .filter(|line| is_allowed(self.limits, id, line));
            fitting.extend(line.map(|line| (at, line.clone())));
        }
        // Of two lines for the same bytes, the one that was changed wins. If both were, it is ours.
        fitting.sort_by_key(|(_, line)| Some(line) == in_base);
        let best = fitting.into_iter().next();

        // Any other line was written here, after the merge.
        let is_a_sides = self
            .sides
            .iter()
            .any(|side| side.index.entries.get(id) == present);
        if drift.is_none() && (present.is_none() || !is_a_sides) {
            return best.is_some();
        }

        for Side { index, .. } in &self.sides {
            let stays = best.as_ref().map(|(_, line)| line).or(present);
            let Some(line) = index
                .entries
                .get(id)
                .filter(|line| ![in_base, stays].contains(&Some(line)))
            else {
                continue;
            };
            match (&best, drift) {
                (None, Some(_)) => self.shown.push(Draft::new(
                    id,
                    Need::Changed,
                    index.baseline.digest(id),
                    Some(line.clone()),
                    Via::Carried,
                )),
                _ => self.outdone.push(line.with_path(id)),
            }
        }

        let Some((side, line)) = best else {
            return false;
        };
        match drift {
            Some(drift) => self.carry(side, id, drift.need(), Some(line)),
            None if present != Some(&line) => self.carry(side, id, Need::Rewrite, Some(line)),
            None => {}
        }
        true
    }

    /// One side has moved a file, and the other has described its new bytes under the old path.
    fn moves(&mut self, undescribed: &[&ObjectId]) {
        let here = self.here;
        for at in 0..self.sides.len() {
            let (tree, index) = (here.snapshot.tree, &self.sides[at].index);
            let gone = Vec::from_iter(
                index
                    .entries
                    .ids()
                    .filter(|id| !undescribed.is_empty() && tree.size(id).is_none()),
            );
            let found: Moves = moves::unchanged(&index.baseline, tree, &gone, undescribed);
            for (new, old) in found.iter().filter(|(new, old)| new.name() == old.name()) {
                // A move that no side has maintained is left to a `move` line, which also mends each R.
                let is_maintained = self
                    .sides
                    .iter()
                    .any(|side| side.index.entries.get(old).is_none());
                if !is_maintained {
                    continue;
                }
                let line = self.sides[at].index.entries.get(old).cloned();
                self.carry(at, new, here.drift[new].need(), line);
                let is_removed = |side: &Side| side.drafts.iter().any(|draft| draft.path == *old);
                if here.drift.get(old) == Some(&Drift::Orphan) && !self.sides.iter().any(is_removed)
                {
                    self.carry(at, old, Need::Orphan, None);
                }
            }
        }
    }
}
