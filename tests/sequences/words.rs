//! The words that the sides of a merge have written since their base, none of which may be dropped unasked.

use std::collections::BTreeSet;

use super::author::MARK;
use super::entry::field;
use super::fault::{Checked, Rule};
use super::index::Index;
use super::ledger::UNUSED;
use super::output::{Output, Written};
use super::said::Meaning;
use super::step::Path;
use crate::support::World;

/// The fields in which authors write words of their own.
const KEYS: [&str; 2] = ["F:", "S:"];

/// The indexes that the sides have started from.
pub struct Bases {
    pub nearest: Vec<Index>,
    /// In a criss-cross history, what the nearest ones have started from.
    pub older: Option<Index>,
}

impl Bases {
    /// `None` if no base has the entry, or if they have changed this field in different ways.
    fn words(&self, path: Path, key: &str) -> Option<&str> {
        let mut found = BTreeSet::new();
        for base in &self.nearest {
            found.insert(words_in(base, path, key));
        }
        if found.len() > 1 {
            found.remove(&words_in(self.older.as_ref()?, path, key));
        }
        if found.len() > 1 {
            return None;
        }
        found.pop_first()?
    }
}

fn words_in<'a>(index: &'a Index, path: Path, key: &str) -> Option<&'a str> {
    field(index.entries.get(path)?, key)
}

/// One field of one entry, as a side has changed it.
struct Change {
    path: Path,
    key: &'static str,
    words: String,
    /// The bytes that the side has them for.
    digest: Option<String>,
    /// The base's words, if the other side still has them. Then only this side has changed the field.
    outdone: Option<String>,
    /// Whether a search for the words finds this change and nothing else.
    is_traceable: bool,
    was_shown: bool,
    /// Whether the author was asked about the file, and has left this field as it was.
    was_kept: bool,
}

#[derive(Default)]
pub struct NewWords {
    changes: Vec<Change>,
    /// The numbers of the orders that were printed during the merge.
    orders: BTreeSet<usize>,
    /// Whether an output has told where lines are set aside.
    has_named_unused: bool,
}

impl NewWords {
    pub fn of(bases: &Bases, ours: &Index, theirs: &Index) -> Self {
        let mut found = Self::default();
        found.add_side(bases, ours, theirs);
        found.add_side(bases, theirs, ours);
        found
    }

    fn add_side(&mut self, bases: &Bases, side: &Index, other: &Index) {
        // The words of a torn index are bound to nothing.
        if side.is_torn {
            return;
        }
        for (&path, text) in &side.entries {
            for key in KEYS {
                let first = bases.words(path, key);
                let Some(words) = field(text, key).filter(|words| first != Some(words)) else {
                    continue;
                };
                let is_in_a_base = bases.nearest.iter().any(|base| base.volume.contains(words));
                let outdone = first.filter(|_| words_in(other, path, key) == first);
                self.changes.push(Change {
                    path,
                    key,
                    words: words.to_owned(),
                    digest: side.bound.get(path).cloned(),
                    outdone: outdone.map(String::from),
                    is_traceable: words.contains(MARK) && !is_in_a_base,
                    was_shown: false,
                    was_kept: false,
                });
            }
        }
    }

    /// `order` is the number of the order that `output` prints.
    pub fn note_output(&mut self, output: &Output, order: Option<usize>) {
        self.orders.extend(order);
        // A driver that was killed had no chance to name it.
        self.has_named_unused |= output.text.contains("unused.txt") || output.was_killed;
        for change in &mut self.changes {
            change.was_shown |= output.text.contains(&change.words);
        }
    }

    /// An author may replace any words, and so may a reply to an order from before the merge.
    pub fn note_reply(&mut self, reply: &Written) {
        let is_for_the_merge = self.orders.contains(&reply.order);
        for said in &reply.says {
            let leaves = |key: &str| match &said.meaning {
                Meaning::Kept(_) | Meaning::KeptWithOthers(_) => is_for_the_merge,
                Meaning::Amend { fields, .. } => is_for_the_merge && field(fields, key).is_none(),
                _ => false,
            };
            self.changes
                .retain(|change| change.path != said.path || leaves(change.key));
            for change in &mut self.changes {
                change.was_kept |= change.path == said.path;
            }
        }
    }

    /// For the index that ends the merge.
    pub fn check(&self, w: &World, index: &Index) -> Checked {
        let unused = std::fs::read(w.path(UNUSED)).unwrap_or_default();
        let unused = String::from_utf8_lossy(&unused);
        for change in &self.changes {
            let Change { path, words, .. } = change;
            let must_stay = change.was_kept || index.bound.get(path) == change.digest.as_ref();
            let present = words_in(index, path, change.key);
            if must_stay && present.is_some() && present == change.outdone.as_deref() {
                return Rule::DroppedWork.broken(format!(
                    "{path} is back at the base's words, where only one side wrote {words}"
                ));
            }
            let is_set_aside = self.has_named_unused && unused.contains(words);
            let has_a_place = index.volume.contains(words) || change.was_shown || is_set_aside;
            if change.is_traceable && !has_a_place {
                return Rule::DroppedWork.broken(format!(
                    "{words}, for {path}, was neither written, shown nor set aside with a note"
                ));
            }
        }
        Ok(())
    }
}
