//! Puts the documents in order for a task: each signal is scaled to about 1, weighed and added.
//!
//! The weights were fitted to the recall benchmark. `docs/brief.md` says on which tasks, and which signals did not help.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use heck::ToSnakeCase;

use super::corpus::{Corpus, Document};
use super::task::Task;
use super::words;
use crate::index::ObjectId;

/// The task's words are in its entry, its text or its commits' subjects.
const WORDS: f32 = 5.5;
/// The task has the words of its path.
const PATH_WORDS: f32 = 4.7;
/// The task spells its name, as a stack trace does.
const NAMED: f32 = 1.5;
const CHANGED_LATELY: f32 = 1.0;
const CHANGES_WITH_A_LEADER: f32 = 1.9;
/// Its R names a leader.
const RELATED_TO_A_LEADER: f32 = 0.9;
/// Against the logarithm of its entry's length, because a long entry pushes others out.
const LENGTH: f32 = -0.45;

/// The best documents by the task alone, which draw their neighbours along.
const LEADERS: usize = 3;
/// A leader's pull is its share of the best score to this power, so that only a close second has much.
const PULL: i32 = 6;
/// A commit that is this many commits old counts a quarter.
const RECENT_COMMITS: f32 = 3.0;
/// What a file without an entry is charged, so that it gains nothing by having none.
const USUAL_ENTRY_BYTES: usize = 350;

/// How a document stands to the files that the caller gave. The closer comes first, whatever its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    None,
    NamesGiven,
    NamedByGiven,
    Given,
}

/// The documents that have anything to do with the task or the `given` files, best first.
pub fn rank<'c>(corpus: &'c Corpus, task: &Task, given: &[ObjectId]) -> Vec<&'c Document<'c>> {
    let documents = &corpus.documents;
    let mut evidence = vec![0.0; documents.len()];
    add(&mut evidence, WORDS, scaled(words::scores(corpus, task)));
    let covered = documents.iter().map(|it| task.covers(&it.name).powi(2));
    add(&mut evidence, PATH_WORDS, covered);
    add(&mut evidence, NAMED, task.names(documents));

    let lately = scaled(recency(corpus));
    for (leader, pull) in leaders(&evidence, &lately) {
        let partners = partners(corpus, leader);
        add(&mut evidence, CHANGES_WITH_A_LEADER * pull, partners);
        let related = documents.iter().map(|it| it.names(&documents[leader].id));
        add(
            &mut evidence,
            RELATED_TO_A_LEADER * pull,
            related.map(f32::from),
        );
    }

    // These two order the documents, and make none relevant.
    let mut scores = evidence.clone();
    add(&mut scores, CHANGED_LATELY, lately);
    add(&mut scores, LENGTH, documents.iter().map(length));

    let bonds = bonds(documents, given);
    let mut order = best_first(&scores);
    order.retain(|&place| evidence[place] > 0.0 || bonds[place] != Bond::None);
    order.sort_by_key(|&place| Reverse(bonds[place]));
    order.into_iter().map(|place| &documents[place]).collect()
}

fn add(scores: &mut [f32], weight: f32, signal: impl IntoIterator<Item = f32>) {
    for (score, value) in scores.iter_mut().zip(signal) {
        *score += weight * value;
    }
}

/// `values` as shares of the largest.
fn scaled(values: Vec<f32>) -> Vec<f32> {
    let largest = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.into_iter().map(|value| value / largest).collect()
}

fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
    order
}

fn length(document: &Document) -> f32 {
    (document.line_bytes.unwrap_or(USUAL_ENTRY_BYTES) as f32).ln()
}

fn recency(corpus: &Corpus) -> Vec<f32> {
    let mut sums = vec![0.0; corpus.documents.len()];
    for (age, commit) in corpus.commits.iter().enumerate() {
        for &place in &commit.documents {
            sums[place] += commit.weight / (1.0 + age as f32 / RECENT_COMMITS).powi(2);
        }
    }
    sums.into_iter().map(f32::sqrt).collect()
}

/// The place and the pull of each.
fn leaders(evidence: &[f32], lately: &[f32]) -> Vec<(usize, f32)> {
    let mut scores = evidence.to_vec();
    add(&mut scores, CHANGED_LATELY, lately.iter().copied());
    let scores = scaled(scores);
    let order = best_first(&scores).into_iter();
    let leaders = order.filter(|&place| evidence[place] > 0.0).take(LEADERS);
    let with_pull = leaders.map(|place| (place, scores[place].powi(PULL)));
    with_pull.collect()
}

/// For each document, the share of the `leader`'s commits that changed it too.
fn partners(corpus: &Corpus, leader: usize) -> Vec<f32> {
    let mut together = vec![0.0; corpus.documents.len()];
    for commit in &corpus.commits {
        if commit.documents.contains(&leader) {
            for &place in &commit.documents {
                together[place] += commit.weight;
            }
        }
    }
    // The 1 keeps a single commit from looking like a rule.
    let all = std::mem::take(&mut together[leader]) + 1.0;
    together.into_iter().map(|shared| shared / all).collect()
}

fn bonds(documents: &[Document], given: &[ObjectId]) -> Vec<Bond> {
    let is_given = |document: &Document| given.iter().any(|id| document.id.is_within(id));
    let entries = documents.iter().filter(|it| is_given(it));
    let named = BTreeSet::from_iter(
        entries
            .filter_map(|it| it.entry)
            .flat_map(|it| it.relations()),
    );
    // A test has no entry whose R could name what it tests.
    let tests = documents
        .iter()
        .filter(|it| it.entry.is_none() && given.contains(&it.id));
    let tested = Vec::from_iter(
        tests
            .map(|it| subject(&it.id))
            .filter(|words| !words.is_empty()),
    );
    let bond = |document: &Document| {
        if is_given(document) {
            Bond::Given
        } else if named.contains(&document.id)
            || tested.iter().any(|words| *words == subject(&document.id))
        {
            Bond::NamedByGiven
        } else if given.iter().any(|id| document.names(id)) {
            Bond::NamesGiven
        } else {
            Bond::None
        }
    };
    documents.iter().map(bond).collect()
}

/// A file's name without its extension and without what marks a test.
fn subject(id: &ObjectId) -> String {
    let name = id
        .name()
        .rsplit_once('.')
        .map_or(id.name(), |(stem, _)| stem)
        .to_snake_case();
    let words = name
        .split('_')
        .filter(|word| !["test", "tests", "spec"].contains(word));
    words.collect()
}
