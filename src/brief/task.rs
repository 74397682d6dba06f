//! A task as the ranking reads it: its terms with their weights, and the files that it names.

use std::collections::BTreeMap;

use super::bag::Bag;
use super::corpus::Document;
use super::terms::{Splitter, Term};
use crate::base::{Error, Result, Status};

/// How much of a long task is read from each end. The request usually comes before or after any pasted text.
pub const END_BYTES: usize = 4_000;
/// The first line usually says what is wanted, and the rest why.
const FIRST_LINE_WEIGHT: f32 = 4.0;

pub struct Task {
    /// The task with backslashes turned into forward slashes, as the index spells paths.
    text: String,
    /// True if the task was so long that its middle was left out.
    pub is_cut: bool,
    /// Sorted, without duplicates.
    terms: Vec<Term>,
    /// The weight of each of `terms`.
    pub weights: Vec<f32>,
    /// A filter indexed by a term's low 16 bits. It rules out nearly all of a file's terms without a search.
    filter: Vec<bool>,
}

impl Task {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() {
            let message = "the task is empty: say in a sentence what you are about to do";
            return Err(Error::usage(Status::BadInput, message));
        }
        let is_cut = text.len() > 2 * END_BYTES;
        let text = if is_cut {
            head_and_tail(text)
        } else {
            text.into()
        };
        let mut splitter = Splitter::default();
        let mut weights = BTreeMap::new();
        let first_line = text.lines().next().unwrap_or_default();
        for (part, weight) in [(text.as_str(), 1.0), (first_line, FIRST_LINE_WEIGHT)] {
            weights.extend(splitter.terms(part).into_iter().map(|term| (term, weight)));
        }
        let mut filter = vec![false; 1 << 16];
        for term in weights.keys() {
            filter[low_bits(*term)] = true;
        }
        Ok(Self {
            text: text.replace("\\\\", "/").replace('\\', "/"),
            is_cut,
            terms: weights.keys().copied().collect(),
            weights: weights.into_values().collect(),
            filter,
        })
    }

    /// For each of the task's terms that is in `bag`, its index in the task and its count in the bag.
    pub fn matches(&self, bag: &Bag) -> Vec<(usize, f32)> {
        let mut matches = Vec::new();
        for (term, count) in bag.counts() {
            if self.filter[low_bits(term)]
                && let Ok(index) = self.terms.binary_search(&term)
            {
                matches.push((index, count));
            }
        }
        matches
    }

    /// The fraction of the words in `bag` that also occur in the task.
    pub fn coverage(&self, bag: &Bag) -> f32 {
        let matches = self.matches(bag).into_iter();
        let words = matches.filter(|(index, _)| self.terms[*index].is_word());
        words.count() as f32 / bag.words().max(1.0)
    }

    /// For each document, 1 if the task mentions its path. A partial path that fits `n` documents gives each `1 / n`.
    pub fn mentions(&self, documents: &[Document]) -> Vec<f32> {
        // By the offset at which a file name ends: each document that may be meant, and how much of its path matches.
        let mut mentions: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        for (index, Document { id, .. }) in documents.iter().enumerate() {
            if id.name().is_empty() || !self.text.contains(id.name()) {
                continue;
            }
            for (start, name) in self.text.match_indices(id.name()) {
                let end = start + name.len();
                if let Some(length) = self.mention_length(id, end) {
                    mentions.entry(end).or_default().push((index, length));
                }
            }
        }
        let mut scores = vec![0.0_f32; documents.len()];
        for mut candidates in mentions.into_values() {
            let longest = candidates.iter().map(|(_, length)| *length).max();
            candidates.retain(|(_, length)| Some(*length) == longest);
            let score = 1.0 / candidates.len() as f32;
            for (index, _) in candidates {
                scores[index] = scores[index].max(score);
            }
        }
        scores
    }

    /// The length of the longest suffix of `path` that the text has just before `end`.
    ///
    /// `None` if that text is part of a longer name, lies in another folder, or is an ordinary word.
    fn mention_length(&self, path: &str, end: usize) -> Option<usize> {
        let (text, after) = self.text.split_at(end);
        let mut suffix = path;
        while !text.ends_with(suffix) {
            (_, suffix) = suffix.split_once('/')?;
        }
        let before = &text[..end - suffix.len()];
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let stands_alone = !before.ends_with(is_in_name) && !after.starts_with(is_in_name);
        // A stack trace has some other root before the whole path. Before a part of it, a folder means another file.
        let is_elsewhere = suffix != path && before.ends_with('/') && !before.ends_with("./");
        let is_plain_word = suffix.chars().all(char::is_lowercase);
        (stands_alone && !is_elsewhere && !is_plain_word).then_some(suffix.len())
    }
}

fn low_bits(term: Term) -> usize {
    usize::from(term.0 as u16)
}

fn head_and_tail(text: &str) -> String {
    let is_boundary = |at: &usize| text.is_char_boundary(*at);
    let head = (0..=END_BYTES).rfind(is_boundary).unwrap_or(0);
    let tail = (text.len() - END_BYTES..).find(is_boundary).unwrap_or(0);
    format!("{}\n{}", &text[..head], &text[tail..])
}
