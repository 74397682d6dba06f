//! Makes drafts of what the two sides of a merge have done, whichever side's index the work tree starts from.

use std::collections::BTreeSet;

use super::journal;
use super::offer::{is_allowed, save};
use super::relocation::Relocation;
use crate::base::{Notice, Result};
use crate::gate::Estimate;
use crate::git::{Git, Sides};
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
    relocation: Relocation<'a>,
    /// Lines for other bytes of files that are still to be described.
    shown: Vec<Draft>,
    /// The old and the new path of each moved file that the entries of those files name.
    named_moves: Vec<(ObjectId, ObjectId)>,
    /// Lines of files that have a better one.
    outdone: Vec<(ObjectId, Entry)>,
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
        relocation: Relocation::new(author.repo),
        shown: Vec::new(),
        named_moves: Vec::new(),
        outdone: Vec::new(),
    };
    for tree in &trees {
        let index = Snapshot::read(tree)?;
        if !index.is_whole() {
            continue;
        }
        let commit = &tree.revision;
        if let Some(base) = &sides.base {
            merger.relocation.add(&index, git.renamed(&[base, commit])?);
        }
        merger.sides.push(Side {
            commit,
            index,
            drafts: Vec::new(),
        });
    }

    let mut ids = BTreeSet::from_iter(here.drift.keys().cloned());
    ids.extend(
        merger
            .sides
            .iter()
            .flat_map(|side| side.index.differences(&here.snapshot)),
    );
    for id in ids.iter().filter(|id| !id.is_table()) {
        match here.drift.get(id) {
            Some(Drift::Orphan | Drift::ObservedRemoved) => merger.removal(id),
            Some(Drift::ObservedNew | Drift::ObservedChanged) => merger.review(id),
            drift => merger.entry(id, drift.copied()),
        }
    }

    for side in merger.sides {
        save(author, Some(side.commit), side.drafts)?;
    }
    journal::note_moves(author.repo, &merger.named_moves);
    author.change_drafts(|held| {
        for draft in merger.shown {
            if held.get(&draft.path).is_none() {
                held.put(draft);
            }
        }
    })?;
    if !merger.outdone.is_empty() {
        let outdone = || merger.outdone.iter();
        author.keep_unused(&Vec::from_iter(
            outdone().map(|(id, line)| line.with_path(id)),
        ))?;
        let paths = outdone().map(|(id, _)| id.to_string());
        author.caller.tell(Notice::Outdone(paths.collect()));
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

    /// The side whose line is for the file as it is now, and that line.
    fn best(&self, id: &ObjectId, in_base: Option<&Entry>) -> Option<(usize, Entry)> {
        let mut fitting = Vec::new();
        for (at, Side { index, .. }) in self.sides.iter().enumerate() {
            if index.is_for(
                self.relocation.path_in(index, id),
                self.here.snapshot.tree,
                id,
            ) {
                // Longer paths can put R over its limit, and then it stays as it was.
                let mut lines = self
                    .relocation
                    .entry(index, id)
                    .into_iter()
                    .chain(index.entries.get(id).cloned());
                let line = lines.find(|line| is_allowed(self.limits, id, line));
                fitting.extend(line.map(|line| (at, line)));
            }
        }
        if let (Some(base), [(_, ours), (side, theirs)]) = (in_base, &fitting[..])
            && let Some(both) = base.merged(ours, theirs)
            && is_allowed(self.limits, id, &both)
        {
            return Some((if both == *ours { 0 } else { *side }, both));
        }
        // Where both have changed the same field, ours wins.
        fitting.into_iter().next()
    }

    fn entry(&mut self, id: &ObjectId, drift: Option<Drift>) {
        let present = self.here.snapshot.entries.get(id);
        // Any other line was written here, after the merge.
        let is_a_sides = |side: &Side| side.index.entries.get(id) == present;
        if drift.is_none() && (present.is_none() || !self.sides.iter().any(is_a_sides)) {
            return;
        }
        let in_base = self
            .base
            .as_ref()
            .and_then(|base| self.relocation.entry(base, id));
        let best = self.best(id, in_base.as_ref());
        let stays = best.as_ref().map(|(_, line)| line).or(present);
        let is_to_describe = best.is_none() && drift.is_some();
        // An order has room for one line beside the present entry.
        let mut shown: Option<Draft> = None;
        for Side { index, .. } in &self.sides {
            let Some(line) = self.relocation.entry(index, id) else {
                continue;
            };
            // A line has lost nothing if the one that stays has each of its changes.
            let is_within = |stays: &Entry| {
                let both = in_base.as_ref().and_then(|base| base.merged(stays, &line));
                [Some(&line), index.entries.get(id), both.as_ref()].contains(&Some(stays))
            };
            if in_base.as_ref() == Some(&line) || stays.is_some_and(is_within) {
                continue;
            }
            let fitting = match shown.as_ref().and_then(|draft| draft.line.as_ref()) {
                Some(ours) if *ours != line => {
                    in_base.as_ref().and_then(|base| base.merged(ours, &line))
                }
                _ => Some(line.clone()),
            };
            if is_to_describe && fitting.is_some() {
                let digest = index.baseline.digest(self.relocation.path_in(index, id));
                shown = Some(Draft::new(id, Need::Changed, digest, fitting, Via::Carried));
            } else {
                self.outdone.push((id.clone(), line));
            }
        }
        self.shown.extend(shown);
        for named in present
            .filter(|_| is_to_describe)
            .into_iter()
            .flat_map(Entry::named)
        {
            let new = self.relocation.new_name(&named);
            self.named_moves.extend(new.map(|new| (named, new)));
        }
        if let Some((side, line)) =
            best.filter(|(_, line)| drift.is_some() || present != Some(line))
        {
            self.carry(
                side,
                id,
                drift.map_or(Need::Rewrite, Drift::need),
                Some(line),
            );
        }
    }
}
