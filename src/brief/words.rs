//! How well each document's words answer a task, by BM25F.
//!
//! A document has three fields: its entry, its text, and the subjects of the commits that changed it. A term's counts in
//! them are weighed and added. The sum is worth less with each repetition, and more the fewer documents have the term.

use super::corpus::Corpus;
use super::task::Task;

/// The weighed count at which a term has half of its worth.
const SATURATION: f32 = 8.0;

struct Field {
    weight: f32,
    /// From 0 to 1, how far a long field's counts are discounted.
    dilution: f32,
}

const ENTRY: Field = Field {
    weight: 2.0,
    dilution: 0.0,
};
const TEXT: Field = Field {
    weight: 1.0,
    dilution: 0.6,
};
const SUBJECTS: Field = Field {
    weight: 2.0,
    dilution: 0.3,
};

impl Field {
    /// What one occurrence counts in each document, given the `lengths` that this field has in them.
    fn worths(&self, lengths: Vec<f32>) -> Vec<f32> {
        let filled = lengths.iter().filter(|length| **length > 0.0).count();
        let mean = (lengths.iter().sum::<f32>() / filled.max(1) as f32).max(1.0);
        let worth = |length| self.weight / (1.0 - self.dilution + self.dilution * length / mean);
        lengths.into_iter().map(worth).collect()
    }
}

/// One score for each document. It is 0 for one that has no term of the task.
pub fn scores(corpus: &Corpus, task: &Task) -> Vec<f32> {
    let counts = weighed_counts(corpus, task);
    let mut holders = vec![0.0_f32; task.weights.len()];
    for (term, _) in counts.iter().flatten() {
        holders[*term] += 1.0;
    }
    let all = counts.len() as f32;
    let rarity = |holders: f32| (1.0 + (all - holders + 0.5) / (holders + 0.5)).ln();
    let rarities = Vec::from_iter(holders.into_iter().map(rarity));
    let worth = |&(term, count): &(usize, f32)| {
        task.weights[term] * rarities[term] * count / (count + SATURATION)
    };
    let score = |counts: &Vec<_>| counts.iter().map(worth).sum();
    counts.iter().map(score).collect()
}

/// For each document, the task's terms that it has, each with the weighed sum of its counts.
fn weighed_counts(Corpus { documents, commits }: &Corpus, task: &Task) -> Vec<Vec<(usize, f32)>> {
    let mut in_subjects = vec![Vec::new(); documents.len()];
    let mut subject_lengths = vec![0.0; documents.len()];
    for commit in commits {
        let matches = task.matches(&commit.subject);
        for &place in &commit.documents {
            in_subjects[place].extend(&matches);
            subject_lengths[place] += commit.subject.words();
        }
    }
    let entry = ENTRY.worths(documents.iter().map(|it| it.summary.words()).collect());
    let text = TEXT.worths(documents.iter().map(|it| it.text.words()).collect());
    let subjects = SUBJECTS.worths(subject_lengths);

    let mut all = Vec::new();
    for (place, (document, in_subjects)) in documents.iter().zip(in_subjects).enumerate() {
        let mut sums = vec![0.0; task.weights.len()];
        for (matches, worth) in [
            (task.matches(&document.summary), entry[place]),
            (task.matches(&document.text), text[place]),
            (in_subjects, subjects[place]),
        ] {
            for (term, count) in matches {
                sums[term] += count * worth;
            }
        }
        let sums = sums.into_iter().enumerate();
        all.push(sums.filter(|(_, sum)| *sum > 0.0).collect());
    }
    all
}
