//! Ranks the documents for a task. Each signal is scaled to about 1, and the score is their weighted sum.
//!
//! The weights were fitted to the recall benchmark. `docs/brief.md` says on which tasks, and which signals did not help.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use heck::ToSnakeCase;

use super::bm25;
use super::corpus::{Corpus, Document};
use super::task::Task;
use crate::index::ObjectId;

// The weight of each signal.

/// The task's words occur in the document's entry, its text or its commits' subjects.
const WORDS: f32 = 5.5;
/// The task contains the words of the document's path.
const PATH_WORDS: f32 = 4.7;
/// The task mentions the document by name, as a stack trace does.
const MENTIONED: f32 = 1.5;
const RECENTLY_CHANGED: f32 = 1.0;
/// The document tends to change in the same commits as a seed.
const CHANGES_WITH_SEED: f32 = 1.9;
/// The R field of the document's entry names a seed.
const REFERS_TO_SEED: f32 = 0.9;
/// Applied to the logarithm of the entry's length, because a long entry pushes others out of the budget.
const LENGTH: f32 = -0.45;

/// The number of seeds: the best direct matches, which raise the scores of the documents related to them.
const SEEDS: usize = 3;
/// A seed's strength is its fraction of the best score to this power, so that only a close second has much effect.
const SEED_EXPONENT: i32 = 6;
/// A commit that is this many commits old counts a quarter.
const RECENT_COMMITS: f32 = 3.0;
/// The entry length assumed for a file without one, so that it gains nothing by having none.
const TYPICAL_ENTRY_BYTES: usize = 350;

/// How a document is related to the files that the caller gave. A later variant ranks higher, whatever the scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    None,
    NamesGiven,
    NamedByGiven,
    Given,
}

/// The documents that are relevant to the task or related to the `given` files, best first.
pub fn rank<'c>(corpus: &'c Corpus, task: &Task, given: &[ObjectId]) -> Vec<&'c Document<'c>> {
    let documents = &corpus.documents;
    let mut relevance = vec![0.0; documents.len()];
    add(&mut relevance, WORDS, scaled(bm25::scores(corpus, task)));
    let coverage = documents
        .iter()
        .map(|document| task.coverage(&document.name).powi(2));
    add(&mut relevance, PATH_WORDS, coverage);
    add(&mut relevance, MENTIONED, task.mentions(documents));

    let recency = scaled(recency(corpus));
    for (seed, strength) in seeds(&relevance, &recency) {
        add(
            &mut relevance,
            CHANGES_WITH_SEED * strength,
            co_changes(corpus, seed),
        );
        let seed_id = &documents[seed].id;
        let refers = documents
            .iter()
            .map(|document| f32::from(document.names(seed_id)));
        add(&mut relevance, REFERS_TO_SEED * strength, refers);
    }

    // Recency and length affect the order, but cannot make a document relevant.
    let mut scores = relevance.clone();
    add(&mut scores, RECENTLY_CHANGED, recency);
    add(&mut scores, LENGTH, documents.iter().map(log_length));

    let relations = relations(documents, given);
    let mut order = best_first(&scores);
    order.retain(|&index| relevance[index] > 0.0 || relations[index] != Relation::None);
    order.sort_by_key(|&index| Reverse(relations[index]));
    order.into_iter().map(|index| &documents[index]).collect()
}

fn add(scores: &mut [f32], weight: f32, signal: impl IntoIterator<Item = f32>) {
    for (score, value) in scores.iter_mut().zip(signal) {
        *score += weight * value;
    }
}

/// `values` divided by the largest of them.
fn scaled(values: Vec<f32>) -> Vec<f32> {
    let largest = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.into_iter().map(|value| value / largest).collect()
}

/// The indexes of `scores`, from the highest score to the lowest.
fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
    order
}

fn log_length(document: &Document) -> f32 {
    (document.line_bytes.unwrap_or(TYPICAL_ENTRY_BYTES) as f32).ln()
}

/// For each document, how recently and how often it changed.
fn recency(corpus: &Corpus) -> Vec<f32> {
    let mut sums = vec![0.0; corpus.documents.len()];
    for (age, commit) in corpus.commits.iter().enumerate() {
        for &index in &commit.documents {
            sums[index] += commit.weight / (1.0 + age as f32 / RECENT_COMMITS).powi(2);
        }
    }
    sums.into_iter().map(f32::sqrt).collect()
}

/// The index and the strength of each seed.
fn seeds(relevance: &[f32], recency: &[f32]) -> Vec<(usize, f32)> {
    let mut scores = relevance.to_vec();
    add(&mut scores, RECENTLY_CHANGED, recency.iter().copied());
    let scores = scaled(scores);
    best_first(&scores)
        .into_iter()
        .filter(|&index| relevance[index] > 0.0)
        .take(SEEDS)
        .map(|index| (index, scores[index].powi(SEED_EXPONENT)))
        .collect()
}

/// For each document, the fraction of the `seed`'s commits that changed it too.
fn co_changes(corpus: &Corpus, seed: usize) -> Vec<f32> {
    let mut together = vec![0.0; corpus.documents.len()];
    for commit in &corpus.commits {
        if commit.documents.contains(&seed) {
            for &index in &commit.documents {
                together[index] += commit.weight;
            }
        }
    }
    // Adding 1 keeps a single shared commit from counting as a certainty.
    let total = together[seed] + 1.0;
    together[seed] = 0.0;
    together.into_iter().map(|shared| shared / total).collect()
}

/// For each document, its relation to the `given` files.
fn relations(documents: &[Document], given: &[ObjectId]) -> Vec<Relation> {
    let is_given = |document: &Document| given.iter().any(|id| document.id.is_within(id));
    let mut named = BTreeSet::new();
    let mut tested = Vec::new();
    for document in documents.iter().filter(|document| is_given(document)) {
        if let Some(entry) = document.entry {
            named.extend(entry.relations());
        } else if given.contains(&document.id) {
            // A test has no entry whose R could name what it tests, so its file name has to serve.
            tested.push(base_name(&document.id));
        }
    }
    tested.retain(|name| !name.is_empty());

    let relation = |document: &Document| {
        let is_tested = || !tested.is_empty() && tested.contains(&base_name(&document.id));
        if is_given(document) {
            Relation::Given
        } else if named.contains(&document.id) || is_tested() {
            Relation::NamedByGiven
        } else if given.iter().any(|id| document.names(id)) {
            Relation::NamesGiven
        } else {
            Relation::None
        }
    };
    documents.iter().map(relation).collect()
}

/// The words of a file's name, without the extension and the words that mark a test. `RetryTest.java` gives `retry`.
fn base_name(id: &ObjectId) -> String {
    let name = id.name();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.to_snake_case()
        .split('_')
        .filter(|word| !["test", "tests", "spec"].contains(word))
        .collect()
}
