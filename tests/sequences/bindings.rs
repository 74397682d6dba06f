//! What authors have meant, against which each state of the index is checked.
//!
//! It does not predict what the driver does with a line. It knows only what must never come of one.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{amended, related, without_related};
use super::fault::{Checked, Rule};
use super::index::Index;
use super::ledger::is_drafted;
use super::output::Written;
use super::said::{Meaning, Said};
use super::step::Path;
use super::tree::{self, TESTS};
use crate::support::World;

#[derive(Default)]
pub struct Bindings {
    /// For a path and an entry, the digests that it was written or kept for.
    meant: BTreeMap<(Path, String), BTreeSet<Option<String>>>,
    /// The entries, without their R, that were given and have not been seen to go in.
    awaited: BTreeSet<(Path, String)>,
    reviewed: BTreeSet<(Path, Option<String>)>,
    removals: BTreeSet<Path>,
    /// Each file that a `move` line has taken, and where to.
    moves: BTreeSet<(Path, Path)>,
    has_merged: bool,
    /// Every Volume that a commit holds.
    committed: String,
    /// The Volumes that Git has put together from two, and that their Baseline does not record.
    torn_by_git: BTreeSet<String>,
    /// The entries, without their R, that Git has put beside a digest, and those digests.
    paired_by_git: BTreeSet<(String, String)>,
}

impl Bindings {
    pub fn new(first: &Index) -> Self {
        let mut bindings = Self::default();
        for (&path, text) in &first.entries {
            let digests = BTreeSet::from([first.bound.get(path).cloned()]);
            bindings.meant.insert((path, text.clone()), digests);
        }
        for path in TESTS {
            let digest = first.bound.get(path).cloned();
            bindings.reviewed.insert((path, digest));
        }
        bindings
    }

    pub fn note_commit(&mut self, index: &Index) {
        self.committed += &index.volume;
    }

    /// The driver cannot be blamed for what Git has made of two indexes, only for leaving it so.
    pub fn note_made_by_git(&mut self, index: &Index) {
        if index.is_torn {
            self.torn_by_git.insert(index.volume.clone());
        }
        for (path, text) in &index.entries {
            if let Some(digest) = index.bound.get(path) {
                self.paired_by_git
                    .insert((without_related(text), digest.clone()));
            }
        }
    }

    pub fn is_torn_by_git(&self, index: &Index) -> bool {
        index.is_torn && self.torn_by_git.contains(&index.volume)
    }

    /// A side may have removed any entry, or followed any of `renames` while the other described that file.
    pub fn note_merge(&mut self, renames: &[(Path, Path)]) {
        self.has_merged = true;
        self.removals.extend(tree::paths());
        self.note_renames(renames);
    }

    /// A merge follows a file to where it is now, also if it was moved after Git's part.
    pub fn note_renames(&mut self, renames: &[(Path, Path)]) {
        if !self.has_merged {
            return;
        }
        // A revert takes a rename back, and Git sees two in a row as one.
        let both_ways = renames
            .iter()
            .flat_map(|&(from, to)| [(from, to), (to, from)]);
        self.moves.extend(both_ways);
        for (from, to) in Vec::from_iter(self.moves.clone()).repeat(2) {
            self.take_along(from, to);
        }
    }

    pub fn note_reply(&mut self, reply: &Written) {
        for said in &reply.says {
            let Said { path, seen, .. } = said.clone();
            match &said.meaning {
                Meaning::Entry(text) | Meaning::Kept(text) | Meaning::KeptWithOthers(text) => {
                    self.mean(said, text)
                }
                Meaning::Amend { fields, shown } => {
                    let mut starts = Vec::from_iter(shown.clone());
                    for ((about, text), digests) in &self.meant {
                        if *about == path && digests.contains(&seen) {
                            starts.push(text.clone());
                        }
                    }
                    for start in starts {
                        self.mean(said, &amended(&start, fields));
                    }
                }
                Meaning::Move(old) => {
                    for (from, to) in tree::pairs(old, path) {
                        self.removals.insert(from);
                        self.moves.insert((from, to));
                        self.take_along(from, to);
                    }
                }
                Meaning::Remove => drop(self.removals.insert(path)),
                Meaning::Reviewed => drop(self.reviewed.insert((path, seen))),
            }
        }
    }

    fn mean(&mut self, said: &Said, text: &str) {
        let digests = self.meant.entry((said.path, text.to_owned())).or_default();
        digests.insert(said.seen.clone());
        self.awaited.insert((said.path, without_related(text)));
    }

    /// An entry that moves stays bound to the bytes that it was for.
    fn take_along(&mut self, from: Path, to: Path) {
        for ((path, text), digests) in self.meant.clone() {
            if path == from {
                self.meant.entry((to, text)).or_default().extend(digests);
            }
        }
    }

    /// Whether `field` is one of `written`, or an R of it that has followed some moves.
    fn comes_from(&self, field: &str, written: &str) -> bool {
        let Some(named) = field.strip_prefix("R:") else {
            return written.split(" | ").any(|own| own == field);
        };
        let mut reached = BTreeSet::from([related(written).to_owned()]);
        for _ in &self.moves {
            for (from, to) in &self.moves {
                if reached.contains(&format!("code:{from}")) {
                    reached.insert(format!("code:{to}"));
                }
            }
        }
        reached.contains(named)
    }

    /// The digests for which `text` was meant. A merge may join the fields of several lines for the same bytes.
    fn digests_of(&self, path: Path, text: &str) -> BTreeSet<Option<String>> {
        let mut lines = BTreeMap::<_, Vec<&str>>::new();
        for ((_, written), digests) in self.meant.iter().filter(|((about, _), _)| *about == path) {
            for digest in digests {
                lines.entry(digest.clone()).or_default().push(written);
            }
        }
        let fields = || text.split(" | ");
        lines.retain(|_, lines| {
            if self.has_merged {
                fields().all(|field| lines.iter().any(|line| self.comes_from(field, line)))
            } else {
                lines
                    .iter()
                    .any(|line| fields().all(|field| self.comes_from(field, line)))
            }
        });
        lines.into_keys().collect()
    }

    /// The index holds only whole lines, each bound to bytes that its author saw.
    ///
    /// A pair that Git has made may be wrong until the index `is_mended`.
    pub fn check_text(&self, index: &Index, is_mended: bool) -> Checked {
        if index.has_stray_text() {
            return Rule::WrongText.broken(format!("a stray line in:\n{}", index.volume));
        }
        for (&path, text) in &index.entries {
            let digests = self.digests_of(path, text);
            if digests.is_empty() {
                return Rule::WrongText.broken(format!("nobody meant {path}{text}"));
            }
            let bound = index.bound.get(path).cloned();
            let Some(digest) = bound.clone().filter(|_| !index.is_torn) else {
                continue;
            };
            let is_gits = self
                .paired_by_git
                .contains(&(without_related(text), digest));
            if !digests.contains(&bound) && (is_mended || !is_gits) {
                return Rule::WrongBytes.broken(format!(
                    "{path}{text} is bound to {bound:?}, and is for {digests:?}"
                ));
            }
        }
        for path in TESTS {
            let bound = index.bound.get(path).cloned();
            if !self.reviewed.contains(&(path, bound.clone())) {
                return Rule::WrongBytes.broken(format!("nobody reviewed {path} as {bound:?}"));
            }
        }
        Ok(())
    }

    /// One call takes an entry out only on request, and only while its file is gone.
    pub fn check_removals(&self, w: &World, before: &Index, after: &Index) -> Checked {
        for (&path, text) in &before.entries {
            let was_wanted = self.removals.contains(path);
            // An interrupted write has to be closed as it was begun.
            let is_due = !w.exists(path) || before.is_interrupted();
            let is_restorable = self.committed.contains(text) || is_drafted(w, text);
            let is_excused = (was_wanted && is_due) || (before.is_torn && is_restorable);
            if !after.entries.contains_key(path) && !is_excused {
                return Rule::LostEntry.broken(format!("{path}{text} has left the index"));
            }
        }
        Ok(())
    }

    /// The entry for unchanged bytes gets other words only from a reply, or if `is_merging`.
    pub fn check_rewording(&mut self, before: &Index, after: &Index, is_merging: bool) -> Checked {
        if before.is_torn || after.is_interrupted() {
            return Ok(());
        }
        for (&path, text) in &after.entries {
            let words = without_related(text);
            let earlier = before.entries.get(path).map(|text| without_related(text));
            if earlier.as_ref() == Some(&words) {
                continue;
            }
            let was_awaited = self.awaited.remove(&(path, words));
            let is_for_same_bytes = before.bound.get(path) == after.bound.get(path);
            if earlier.is_some() && is_for_same_bytes && !was_awaited && !is_merging {
                return Rule::UnaskedChange.broken(format!("{path} has become {text}"));
            }
        }
        Ok(())
    }
}

/// For a reply that has ended aligned: each R has followed its moves.
pub fn check_relations(w: &World, reply: &Written, before: &Index, after: &Index) -> Checked {
    for said in &reply.says {
        let Meaning::Move(old) = said.meaning else {
            continue;
        };
        for (from, to) in tree::pairs(old, said.path) {
            for (&path, text) in &after.entries {
                let is_left = related(text) == format!("code:{from}")
                    && before.entries.get(path) == Some(text);
                if is_left && !w.exists(from) && w.exists(to) {
                    return Rule::Dangling.broken(format!("{path}{text} has not followed to {to}"));
                }
            }
        }
    }
    Ok(())
}
