//! The new text that the driver was given, which must not be lost, and must give way to its correction.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;

use super::fault::{Checked, Rule};
use super::index::Index;
use super::output::{Output, Written};
use super::said::{Meaning, Said};
use super::step::Path;
use super::tree::Digests;
use crate::support::World;

pub const STORE: &str = ".aoci/driver/lines.jsonl";
const REQUEST: &str = ".aoci/driver/request.json";
pub const UNUSED: &str = ".aoci/driver/unused.txt";

/// New text that the driver was given, and that has not yet come to rest.
struct Owed {
    said: Said,
    order: usize,
    mark: String,
    agent: String,
    /// Whether an output has shown it since, so that another agent may know of it.
    was_shown: bool,
    /// Whether the reply of this call has another agent's `keep` for the same bytes, which must leave it alone.
    is_challenged: bool,
    /// The files that outputs have named since.
    named: BTreeSet<Utf8PathBuf>,
}

#[derive(Default)]
pub struct Ledger {
    owed: Vec<Owed>,
    /// The marks of lines that were corrected before they reached the index.
    corrected: BTreeMap<Path, String>,
}

impl Ledger {
    /// A correction is for the bytes of its time, so it need not win once files have changed.
    pub fn note_change(&mut self) {
        self.corrected.clear();
    }

    /// `agent` has sent `reply`, and `files` are as they were then.
    pub fn note_reply(&mut self, reply: &Written, output: &Output, agent: &str, files: &Digests) {
        let is_unread = output.exit == 2;
        let is_taken = reply.is_taken(output);
        for said in &reply.says {
            let path = said.path;
            let new_mark = said.mark.clone();
            if !said.replaces() {
                continue;
            }
            self.corrected.remove(path);
            if matches!(said.meaning, Meaning::Kept(_)) && files.get(path) == said.seen.as_ref() {
                for owed in self.owed.iter_mut().filter(|owed| owed.said.path == path) {
                    owed.is_challenged =
                        owed.agent != agent && !owed.was_shown && owed.said.seen == said.seen;
                }
            }
            // A line for older bytes replaces nothing.
            let is_replaced = |owed: &mut Owed| {
                owed.said.path == path
                    && !is_unread
                    && !owed.is_challenged
                    && (owed.order <= reply.order || owed.said.seen == said.seen)
            };
            for earlier in self.owed.extract_if(.., is_replaced) {
                let is_repeat = new_mark.as_ref() == Some(&earlier.mark);
                let is_corrected = earlier.order == reply.order && said.corrects(&earlier.said);
                if is_taken && is_corrected && !is_repeat {
                    self.corrected.insert(path, earlier.mark);
                }
            }
            // A file that the driver would not read is still its author's.
            if let Some(mark) = new_mark.filter(|_| reply.is_piped || !is_unread) {
                self.owed.push(Owed {
                    said: said.clone(),
                    order: reply.order,
                    mark,
                    agent: agent.to_owned(),
                    was_shown: false,
                    is_challenged: false,
                    named: BTreeSet::new(),
                });
            }
        }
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
            owed.was_shown |= output.text.contains(&owed.mark);
            let is_challenged = std::mem::take(&mut owed.is_challenged);
            let is_set_aside = owed.named.iter().any(|file| holds(file, &owed.mark));
            if index.volume.contains(&owed.mark) {
                continue;
            } else if is_drafted(w, &owed.mark) {
                self.owed.push(owed);
            } else if is_challenged || !is_set_aside {
                let fate = if is_challenged {
                    "has given way to another agent's keep"
                } else if holds(&w.path(UNUSED), &owed.mark) {
                    "is in unused.txt, which no output has named since"
                } else {
                    "is nowhere"
                };
                let Owed { mark, said, .. } = owed;
                return Rule::LostLine.broken(format!("{mark}, for {}, {fate}", said.path));
            }
        }
        Ok(())
    }
}

/// True if `text` can still reach the index: it is in an open or held line, or in the write in flight.
pub fn is_drafted(w: &World, text: &str) -> bool {
    let request = std::fs::read(w.path(REQUEST)).unwrap_or_default();
    let request: serde_json::Value = serde_json::from_slice(&request).unwrap_or_default();
    request["lines"].to_string().contains(text) || open_records(w).contains(text)
}

/// The records of the store that are not closed.
pub fn open_records(w: &World) -> String {
    let store = std::fs::read_to_string(w.path(STORE)).unwrap_or_default();
    let is_open = |record: &&str| {
        let record: serde_json::Value = serde_json::from_str(record).unwrap();
        record["state"] != "written" && record["state"] != "set_aside"
    };
    store.split_inclusive('\n').filter(is_open).collect()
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
    // `next:` names the driver itself, which is slow to search.
    files.retain(|file| file.starts_with(&w.root) && file.is_file());
    files
}
