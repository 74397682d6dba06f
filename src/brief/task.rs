//! A task as the ranking reads it: its terms with their weights, and the files that it names.

use std::collections::BTreeMap;

use super::bag::Bag;
use super::corpus::Document;
use super::terms::{Splitter, Term};
use crate::base::{Error, Result, Status};

/// Of a long task, this much is read from each end. A request stands before or after what was pasted.
pub const END_BYTES: usize = 4_000;
/// The first line usually says what is wanted, and the rest why.
const FIRST_LINE_WEIGHT: f32 = 4.0;

pub struct Task {
    /// With forward slashes, as paths have in the index.
    text: String,
    /// Whether its middle was left out.
    pub is_cut: bool,
    /// In order.
    terms: Vec<Term>,
    /// One for each term.
    pub weights: Vec<f32>,
    /// Whether any term ends in these 16 bits. That settles nearly every term of a file at once.
    endings: Vec<bool>,
}

impl Task {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() {
            let message = "the task is empty: say in a sentence what you are about to do";
            return Err(Error::usage(Status::BadInput, message));
        }
        let is_cut = text.len() > 2 * END_BYTES;
        let text = if is_cut { ends(text) } else { text.into() };
        let mut splitter = Splitter::default();
        let mut weights = BTreeMap::new();
        let first_line = text.lines().next().unwrap_or_default();
        for (part, weight) in [(text.as_str(), 1.0), (first_line, FIRST_LINE_WEIGHT)] {
            weights.extend(splitter.terms(part).into_iter().map(|term| (term, weight)));
        }
        let mut endings = vec![false; 1 << 16];
        for term in weights.keys() {
            endings[ending(*term)] = true;
        }
        Ok(Self {
            text: text.replace("\\\\", "/").replace('\\', "/"),
            is_cut,
            terms: weights.keys().copied().collect(),
            weights: weights.into_values().collect(),
            endings,
        })
    }

    /// The place of each of its terms that `bag` has, and the count there.
    pub fn matches(&self, bag: &Bag) -> Vec<(usize, f32)> {
        let mut matches = Vec::new();
        for (term, count) in bag.counts() {
            if self.endings[ending(term)]
                && let Ok(place) = self.terms.binary_search(&term)
            {
                matches.push((place, count));
            }
        }
        matches
    }

    /// The share of the words of `bag` that the task has too.
    pub fn covers(&self, bag: &Bag) -> f32 {
        let matches = self.matches(bag).into_iter();
        let words = matches.filter(|(place, _)| self.terms[*place].is_word());
        words.count() as f32 / bag.words().max(1.0)
    }

    /// For each document, 1 if the task gives its path. Documents that fit a shortened path equally well share the 1.
    pub fn names(&self, documents: &[Document]) -> Vec<f32> {
        // For each place where a file's name ends, the documents that may be meant and how much of their path is there.
        let mut mentions: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        for (place, Document { id, .. }) in documents.iter().enumerate() {
            if id.name().is_empty() || !self.text.contains(id.name()) {
                continue;
            }
            for (start, name) in self.text.match_indices(id.name()) {
                let end = start + name.len();
                if let Some(length) = self.spelled(id, end) {
                    mentions.entry(end).or_default().push((place, length));
                }
            }
        }
        let mut shares = vec![0.0_f32; documents.len()];
        for mut meant in mentions.into_values() {
            let longest = meant.iter().map(|(_, length)| *length).max();
            meant.retain(|(_, length)| Some(*length) == longest);
            for (place, _) in &meant {
                shares[*place] = shares[*place].max(1.0 / meant.len() as f32);
            }
        }
        shares
    }

    /// How many bytes of `path` the text spells up to `end`, if that is a mention of this very file.
    fn spelled(&self, path: &str, end: usize) -> Option<usize> {
        let (text, after) = self.text.split_at(end);
        let tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
        let mut tails = [path].into_iter().chain(tails);
        let tail = tails.find(|tail| text.ends_with(tail))?;
        let before = &text[..end - tail.len()];
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let stands_alone = !before.ends_with(is_in_name) && !after.starts_with(is_in_name);
        // A stack trace has some other root before the whole path. Before a part of it, a folder means another file.
        let is_elsewhere = tail != path && before.ends_with('/') && !before.ends_with("./");
        let is_plain_word = tail.chars().all(char::is_lowercase);
        (stands_alone && !is_elsewhere && !is_plain_word).then_some(tail.len())
    }
}

fn ending(term: Term) -> usize {
    usize::from(term.0 as u16)
}

fn ends(text: &str) -> String {
    let is_boundary = |at: &usize| text.is_char_boundary(*at);
    let head = (0..=END_BYTES).rfind(is_boundary).unwrap_or(0);
    let tail = (text.len() - END_BYTES..).find(is_boundary).unwrap_or(0);
    format!("{}\n{}", &text[..head], &text[tail..])
}
