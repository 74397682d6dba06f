//! What authors have said, against which the index and the drafts are checked.
//!
//! It does not predict what the driver does with a line. It knows only what must never come of one.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;

use crate::fault::{Checked, Rule};
use crate::index::Index;
use crate::output::{Output, Written};
use crate::step::Path;
use crate::support::World;
use crate::tree::{self, TESTS};

/// The files from which a line can still reach the index.
const DRAFTS: [&str; 3] = [
    ".aoci/driver/drafts.jsonl",
    ".aoci/driver/request.json",
    ".aoci/driver/rescued.json",
];
const UNUSED: &str = ".aoci/driver/unused.txt";

/// One line of a reply.
#[derive(Clone)]
pub struct Said {
    pub path: Path,
    /// The digest of the bytes that its author saw, if the file existed.
    pub seen: Option<String>,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub enum Meaning {
    /// `text` is true of the file. New text has a `mark` that no other line has.
    Entry {
        text: String,
        mark: Option<String>,
    },
    Remove,
    Reviewed,
    /// From this file or folder.
    Move(Path),
}

/// New text that the driver was given, and that has not yet come to rest.
struct Owed {
    said: Said,
    order: usize,
    mark: String,
    /// The files that outputs have named since.
    named: BTreeSet<Utf8PathBuf>,
}

#[derive(Default)]
pub struct Ledger {
    /// For a path and an entry, the digests that it was written or kept for.
    meant: BTreeMap<(Path, String), BTreeSet<Option<String>>>,
    reviewed: BTreeSet<(Path, Option<String>)>,
    removals: BTreeSet<Path>,
    owed: Vec<Owed>,
    /// The marks of lines that were corrected before they reached the index.
    corrected: BTreeMap<Path, String>,
    /// Every Volume that a commit holds.
    committed: String,
}

impl Ledger {
    pub fn new(first: &Index) -> Self {
        let mut ledger = Self::default();
        for (&path, text) in &first.entries {
            let digests = BTreeSet::from([first.bound.get(path).cloned()]);
            ledger.meant.insert((path, text.clone()), digests);
        }
        for path in TESTS {
            let digest = first.bound.get(path).cloned();
            ledger.reviewed.insert((path, digest));
        }
        ledger
    }

    pub fn note_commit(&mut self, index: &Index) {
        self.committed += &index.volume;
    }

    /// A correction is for the bytes of its time, so it need not win once files have changed.
    pub fn note_change(&mut self) {
        self.corrected.clear();
    }

    pub fn note_reply(&mut self, reply: &Written, output: &Output) {
        let is_unread = output.exit == 2;
        let is_taken = !is_unread && !reply.is_flawed && !output.verdict.contains("refused");
        for said in &reply.says {
            let (path, seen) = (said.path, said.seen.clone());
            self.corrected.remove(path);
            let mut new_mark = None;
            match &said.meaning {
                Meaning::Entry { text, mark } => {
                    let digests = self.meant.entry((path, text.clone())).or_default();
                    digests.insert(seen);
                    new_mark = mark.clone();
                }
                Meaning::Move(old) => {
                    self.note_move(old, path);
                    continue;
                }
                Meaning::Remove => drop(self.removals.insert(path)),
                Meaning::Reviewed => drop(self.reviewed.insert((path, seen))),
            }
            // A line for older bytes replaces nothing.
            let is_replaced = |owed: &mut Owed| {
                owed.said.path == path
                    && !is_unread
                    && (owed.order <= reply.order || owed.said.seen == said.seen)
            };
            for earlier in self.owed.extract_if(.., is_replaced) {
                let is_repeat = new_mark.as_ref() == Some(&earlier.mark);
                if is_taken && earlier.order == reply.order && !is_repeat {
                    self.corrected.insert(path, earlier.mark);
                }
            }
            // A file that the driver would not read is still its author's.
            if let Some(mark) = new_mark.filter(|_| reply.is_piped || !is_unread) {
                self.owed.push(Owed {
                    said: said.clone(),
                    order: reply.order,
                    mark,
                    named: BTreeSet::new(),
                });
            }
        }
    }

    /// An entry goes along, and stays bound to the bytes that it was for.
    fn note_move(&mut self, old: Path, new: Path) {
        for (from, to) in tree::pairs(old, new) {
            self.removals.insert(from);
            for ((path, text), digests) in self.meant.clone() {
                if path == from {
                    self.meant.entry((to, text)).or_default().extend(digests);
                }
            }
        }
    }

    /// The index holds only whole lines, each bound to bytes that its author saw.
    pub fn check_text(&self, index: &Index) -> Checked {
        if index.has_stray_text() {
            return Rule::WrongText.broken(format!("a stray line in:\n{}", index.volume));
        }
        for (&path, text) in &index.entries {
            let Some(digests) = self.meant.get(&(path, text.clone())) else {
                return Rule::WrongText.broken(format!("nobody meant {path}{text}"));
            };
            let bound = index.bound.get(path).cloned();
            if !index.is_torn && bound.is_some() && !digests.contains(&bound) {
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

    /// For an index that is said to be aligned. Until then the correction may still be on its way.
    pub fn check_corrections(&self, index: &Index) -> Checked {
        for (path, mark) in &self.corrected {
            if index.volume.contains(mark) {
                return Rule::CorrectionIgnored.broken(format!(
                    "{path} has {mark}, which was corrected before it was written"
                ));
            }
        }
        Ok(())
    }

    /// Each line is in the index, in a draft, or in a file that an output has named.
    pub fn check_lines(&mut self, w: &World, index: &Index, output: &Output) -> Checked {
        let named = named_files(w, output);
        for mut owed in std::mem::take(&mut self.owed) {
            owed.named.extend(named.iter().cloned());
            let is_set_aside = owed.named.iter().any(|file| holds(file, &owed.mark));
            if index.volume.contains(&owed.mark) {
                continue;
            } else if is_drafted(w, &owed.mark) {
                self.owed.push(owed);
            } else if !is_set_aside {
                let place = match holds(&w.path(UNUSED), &owed.mark) {
                    true => "is in unused.txt, which no output has named since",
                    false => "is nowhere",
                };
                let (mark, path) = (owed.mark, owed.said.path);
                return Rule::LostLine.broken(format!("{mark}, for {path}, {place}"));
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
}

fn is_drafted(w: &World, text: &str) -> bool {
    DRAFTS.iter().any(|file| holds(&w.path(file), text))
}

fn holds(file: &Utf8PathBuf, text: &str) -> bool {
    std::fs::read(file).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

fn named_files(w: &World, output: &Output) -> Vec<Utf8PathBuf> {
    let mut files = Vec::new();
    // A driver that was killed had no chance to name it.
    if output.exit > 128 {
        files.push(w.path(UNUSED));
    }
    // A saved output may quote a line, but is swept, so it is no place to keep one.
    for line in output.text.lines().filter(|l| !l.contains("body_file")) {
        for word in line.split(' ').filter(|word| word.contains(['/', '\\'])) {
            let word = word.trim_start_matches(['(', '`', '\'', '"']);
            files.push(w.path(word.trim_end_matches(['.', ',', ';', ':', ')', '`', '\'', '"'])));
        }
    }
    files.retain(|file| file.is_file());
    files
}
