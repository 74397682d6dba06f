//! Makes drafts of what the two sides of a merge have done, whichever side's index the work tree starts from.
//!
//! Beyond what `carry` finds, the sides know of removals, of new words for unchanged files, and of moves.

use std::collections::BTreeSet;

use crate::base::{Notice, Result};
use crate::gate::Estimate;
use crate::git::{Git, Sides};
use crate::index::line::{self, FileVersion, Kind, Origin};
use crate::index::moves::{self, Moves};
use crate::index::{Drift, Entry, Limits, Line, Need, ObjectId, Snapshot, Tree};
use crate::maintain::carry::{self, is_allowed};
use crate::maintain::session::Session;
use crate::store::{Repo, lines};

/// One side's index, and the drafts that come from it.
struct Side<'a> {
    commit: &'a str,
    index: Snapshot<'a>,
    drafts: Vec<Line>,
}

/// The three indexes of a merge beside the work tree's, and what comparing them has found so far.
struct Merge<'a> {
    repo: &'a Repo,
    limits: &'a Limits,
    here: &'a Estimate<'a>,
    /// Ours first. A side whose index is not whole is left out.
    sides: Vec<Side<'a>>,
    base: Option<Snapshot<'a>>,
    /// The renames that a side has made and that its index has followed.
    renames: Moves,
    /// The old and the new path of each of those files, and of each folder that one has moved with.
    moved_paths: BTreeSet<(ObjectId, ObjectId)>,
    /// For files that are still to be described, the sides' lines for other bytes. An order shows them.
    for_other_bytes: Vec<Line>,
    /// The moves of the files that those files' entries name, for a later `keep` or `amend` to follow.
    named_moves: Vec<(ObjectId, ObjectId)>,
    /// Entries that a better one has taken the place of.
    superseded: Vec<(ObjectId, Entry)>,
}

pub fn carry(session: &mut Session, git: &Git, sides: &Sides) -> Result<()> {
    let repo = session.checkout.repo;
    let here = Estimate::of(repo, session.aoci.version())?;
    let limits = session.checkout.limits.clone();
    let trees = [git.tree(&sides.ours), git.tree(&sides.theirs)];
    let base = sides.base.as_ref().map(|commit| git.tree(commit));
    let mut merge = Merge {
        repo,
        limits: &limits,
        here: &here,
        sides: Vec::new(),
        base: base.as_ref().map(|tree| Snapshot::read(tree)).transpose()?,
        renames: Moves::new(),
        moved_paths: BTreeSet::new(),
        for_other_bytes: Vec::new(),
        named_moves: Vec::new(),
        superseded: Vec::new(),
    };
    for tree in &trees {
        let index = Snapshot::read(tree)?;
        if !index.is_whole() {
            continue;
        }
        let commit = &tree.revision;
        if let Some(base) = &sides.base {
            merge.add_renames(&index, git.renamed(&[base, commit])?);
        }
        merge.sides.push(Side {
            commit,
            index,
            drafts: Vec::new(),
        });
    }

    let mut paths: BTreeSet<ObjectId> = here.drift.keys().cloned().collect();
    for side in &merge.sides {
        paths.extend(side.index.differences(&here.snapshot));
    }
    for path in paths.iter().filter(|path| !path.is_table()) {
        match here.drift.get(path) {
            Some(Drift::Orphan) => merge.carry_removal(path, Kind::Remove),
            Some(Drift::ObservedRemoved) => merge.carry_removal(path, Kind::Reviewed),
            Some(Drift::ObservedNew | Drift::ObservedChanged) => merge.carry_review(path),
            drift => merge.carry_entry(path, drift.copied()),
        }
    }
    merge.save(session)
}

impl Merge<'_> {
    fn save(self, session: &mut Session) -> Result<()> {
        let checkout = &mut session.checkout;
        for side in self.sides {
            carry::save(checkout, Some(side.commit), side.drafts)?;
        }
        checkout.change_lines(|lines| {
            for (old, new) in &self.named_moves {
                lines.put_move(old, new);
            }
            for line in self.for_other_bytes {
                if lines.get(&line.path).is_none() {
                    lines.put(line);
                }
            }
        })?;

        let mut texts = Vec::new();
        let mut paths = Vec::new();
        for (path, entry) in self.superseded {
            texts.push(entry.with_path(&path));
            paths.push(path.to_string());
        }
        if !paths.is_empty() {
            lines::keep_unused(self.repo, &texts)?;
            checkout.caller.tell(Notice::Superseded(paths));
        }
        Ok(())
    }

    /// Takes those of one side's `renames` that its index has followed. The others are left to a `move` line.
    fn add_renames(&mut self, side: &Snapshot, renames: Moves) {
        for (new, old) in renames {
            let is_followed = side.entries.get(&new).is_some() && side.entries.get(&old).is_none();
            if is_followed && self.repo.has(&new) && !self.repo.has(&old) {
                self.moved_paths.insert(moves::stems(&old, &new));
                self.moved_paths.insert((old.clone(), new.clone()));
                self.renames.insert(new, old);
            }
        }
    }

    /// The path under which `index` knows the file that is now at `path`.
    fn path_in<'p>(&'p self, index: &Snapshot, path: &'p ObjectId) -> &'p ObjectId {
        match self.renames.get(path) {
            Some(old) if index.entries.get(path).is_none() => old,
            _ => path,
        }
    }

    /// The entry that `index` has for the file that is now at `path`, with today's paths in its name and its R.
    fn entry_in(&self, index: &Snapshot, path: &ObjectId) -> Option<Entry> {
        let found = index.entries.get(self.path_in(index, path))?;
        let entry = Entry::of(path, found.parts());
        Some(
            entry
                .relinked(|named| self.new_path(named))
                .unwrap_or(entry),
        )
    }

    /// Where a file that an R names has gone, if a side has moved it.
    fn new_path(&self, named: &ObjectId) -> Option<ObjectId> {
        if self.moved_paths.is_empty() || self.repo.has(named) {
            return None;
        }
        // A file sorts after its folder, and its own move is the surer one.
        let moves = self.moved_paths.iter().rev().map(|(old, new)| (old, new));
        let (_, destination) = moves::follow(named, moves, |_, to| self.repo.has(to))?;
        Some(destination)
    }

    /// The line of `index` that fits the present bytes of the file at `path`.
    fn fitting(&self, index: &Snapshot, path: &ObjectId) -> Option<Line> {
        let version = FileVersion::of(self.repo, path)?;
        line::fitting(index, self.path_in(index, path), version)
    }

    fn add_draft(&mut self, side: usize, path: &ObjectId, kind: Kind) {
        let digest = self.repo.digest(path).filter(|_| kind != Kind::Remove);
        let line = Line::new(path, digest, kind, Origin::Carried);
        self.sides[side].drafts.push(line);
    }

    /// Carries a deletion only if a side has maintained it. An index may have entries for files that Git never had.
    fn carry_removal(&mut self, path: &ObjectId, kind: Kind) {
        let knows_it = |index: &Snapshot| match kind {
            Kind::Remove => index.entries.get(path).is_some(),
            _ => index.baseline.files.contains_key(path),
        };
        if self.base.as_ref().is_some_and(knows_it)
            && let Some(side) = self.sides.iter().position(|side| !knows_it(&side.index))
        {
            self.add_draft(side, path, kind);
        }
    }

    fn carry_review(&mut self, path: &ObjectId) {
        let has_reviewed = |side: &Side| {
            let line = self.fitting(&side.index, path);
            line.is_some_and(|line| line.kind == Kind::Reviewed)
        };
        if let Some(side) = self.sides.iter().position(has_reviewed) {
            self.add_draft(side, path, Kind::Reviewed);
        }
    }

    /// Gives a file the best of the sides' entries. `drift` is `None` if its present entry is up to date.
    fn carry_entry(&mut self, path: &ObjectId, drift: Option<Drift>) {
        let present = self.here.snapshot.entries.get(path);
        // An up-to-date entry that no side has was written here, after the merge.
        let has_it = |side: &Side| side.index.entries.get(path) == present;
        if drift.is_none() && (present.is_none() || !self.sides.iter().any(has_it)) {
            return;
        }

        let in_base = self
            .base
            .as_ref()
            .and_then(|base| self.entry_in(base, path));
        let best = self.best_entry(path, in_base.as_ref());
        let is_to_describe = best.is_none() && drift.is_some();
        let staying = best.as_ref().map(|(_, entry)| entry).or(present);
        self.keep_other_entries(path, in_base.as_ref(), staying, is_to_describe);

        if is_to_describe {
            for named in present.into_iter().flat_map(Entry::named) {
                if let Some(new) = self.new_path(&named) {
                    self.named_moves.push((named, new));
                }
            }
        }
        if let Some((side, entry)) = best
            && (drift.is_some() || present != Some(&entry))
            && let Some(kind) =
                Kind::answering(drift.map_or(Need::Rewrite, Drift::need), Some(entry))
        {
            self.add_draft(side, path, kind);
        }
    }

    /// The entry for the file as it is now, and the side that it comes from. Where both sides have one, they are merged.
    fn best_entry(&self, path: &ObjectId, in_base: Option<&Entry>) -> Option<(usize, Entry)> {
        let mut fitting = Vec::new();
        for (position, side) in self.sides.iter().enumerate() {
            if self.fitting(&side.index, path).is_none() {
                continue;
            }
            // Longer paths can put R over its limit, and then the entry stays as that side wrote it.
            let as_written = side.index.entries.get(path).cloned();
            let mut candidates = [self.entry_in(&side.index, path), as_written]
                .into_iter()
                .flatten();
            if let Some(entry) = candidates.find(|entry| is_allowed(self.limits, path, entry)) {
                fitting.push((position, entry));
            }
        }
        if let Some(base) = in_base
            && let [(our_side, ours), (their_side, theirs)] = &fitting[..]
            && let Some(both) = base.merged(ours, theirs)
            && is_allowed(self.limits, path, &both)
        {
            let side = if both == *ours { our_side } else { their_side };
            return Some((*side, both));
        }
        // Where both have changed the same field, ours wins.
        fitting.into_iter().next()
    }

    /// Keeps each side's new words that the `staying` entry lacks: for the order to show, or else as superseded.
    fn keep_other_entries(
        &mut self,
        path: &ObjectId,
        in_base: Option<&Entry>,
        staying: Option<&Entry>,
        is_to_describe: bool,
    ) {
        let merged = |one: &Entry, other: &Entry| in_base?.merged(one, other);
        // An order has room for one line beside the present entry.
        let mut shown: Option<Line> = None;
        for side in &self.sides {
            let Some(entry) = self.entry_in(&side.index, path) else {
                continue;
            };
            // An entry has lost nothing if the one that stays has each of its changes.
            let is_contained = staying.is_some_and(|staying| {
                *staying == entry
                    || side.index.entries.get(path) == Some(staying)
                    || merged(staying, &entry).as_ref() == Some(staying)
            });
            if in_base == Some(&entry) || is_contained {
                continue;
            }

            let to_show = match shown.as_ref().and_then(Line::entry) {
                Some(ours) if *ours != entry => merged(ours, &entry),
                _ => Some(entry.clone()),
            };
            match to_show {
                Some(to_show) if is_to_describe => {
                    let digest = side.index.baseline.digest(self.path_in(&side.index, path));
                    let kind = Kind::Changed(to_show);
                    shown = Some(Line::new(path, digest, kind, Origin::Carried));
                }
                _ => self.superseded.push((path.clone(), entry)),
            }
        }
        self.for_other_bytes.extend(shown);
    }
}
