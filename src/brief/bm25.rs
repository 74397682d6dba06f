//! How well each document's words match a task, by BM25F.
//!
//! A document has three fields: its entry, its text, and the subjects of the commits that changed it. A term's frequency
//! is the weighted sum of its counts in them. Each repetition of a term adds less, and a rare term adds more.

use super::corpus::Corpus;
use super::task::Task;

/// BM25's `k1`: the frequency at which a term reaches half of its highest score.
const K1: f32 = 8.0;

struct Field {
    weight: f32,
    /// BM25's `b`: from 0 to 1, how far the counts in a field are normalised by its length.
    b: f32,
}

const ENTRY: Field = Field {
    weight: 2.0,
    b: 0.0,
};
const TEXT: Field = Field {
    weight: 1.0,
    b: 0.6,
};
const SUBJECTS: Field = Field {
    weight: 2.0,
    b: 0.3,
};

impl Field {
    /// For each document, the weight of one occurrence in this field. `lengths` has the field's length in each.
    fn normalised_weights(&self, lengths: Vec<f32>) -> Vec<f32> {
        let non_empty = lengths.iter().filter(|length| **length > 0.0).count();
        let total: f32 = lengths.iter().sum();
        let mean = (total / non_empty.max(1) as f32).max(1.0);
        lengths
            .into_iter()
            .map(|length| self.weight / (1.0 - self.b + self.b * length / mean))
            .collect()
    }
}

/// One score for each document. It is 0 for a document that has none of the task's terms.
pub fn scores(corpus: &Corpus, task: &Task) -> Vec<f32> {
    let frequencies = term_frequencies(corpus, task);
    let mut documents_with_term = vec![0.0_f32; task.weights.len()];
    for (term, _) in frequencies.iter().flatten() {
        documents_with_term[*term] += 1.0;
    }
    // The inverse document frequency of each term.
    let total = frequencies.len() as f32;
    let idf: Vec<f32> = documents_with_term
        .into_iter()
        .map(|count| (1.0 + (total - count + 0.5) / (count + 0.5)).ln())
        .collect();

    let mut scores = Vec::new();
    for terms in frequencies {
        let mut score = 0.0;
        for (term, frequency) in terms {
            score += task.weights[term] * idf[term] * frequency / (frequency + K1);
        }
        scores.push(score);
    }
    scores
}

/// For each document, the index and the frequency of each of the task's terms that occurs in it.
fn term_frequencies(corpus: &Corpus, task: &Task) -> Vec<Vec<(usize, f32)>> {
    let documents = &corpus.documents;
    let mut subject_matches = vec![Vec::new(); documents.len()];
    let mut subject_lengths = vec![0.0; documents.len()];
    for commit in &corpus.commits {
        let matches = task.matches(&commit.subject);
        for &index in &commit.documents {
            subject_matches[index].extend(&matches);
            subject_lengths[index] += commit.subject.words();
        }
    }
    let entry_lengths = documents.iter().map(|document| document.summary.words());
    let text_lengths = documents.iter().map(|document| document.text.words());
    let entry_weights = ENTRY.normalised_weights(entry_lengths.collect());
    let text_weights = TEXT.normalised_weights(text_lengths.collect());
    let subject_weights = SUBJECTS.normalised_weights(subject_lengths);

    let mut frequencies = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        let mut sums = vec![0.0; task.weights.len()];
        for (matches, weight) in [
            (&task.matches(&document.summary), entry_weights[index]),
            (&task.matches(&document.text), text_weights[index]),
            (&subject_matches[index], subject_weights[index]),
        ] {
            for &(term, count) in matches {
                sums[term] += count * weight;
            }
        }
        let present = sums.into_iter().enumerate().filter(|(_, sum)| *sum > 0.0);
        frequencies.push(present.collect());
    }
    frequencies
}
