//! Finds the entries that Git has paired with other bytes than their author saw.
//!
//! A *pair* is a file's entry in the Volume and its digest in the Baseline. Under `-X ours` or `-X theirs` Git merges
//! both files line by line, and can take the two halves from different sides. If the Volume ends up as one side had
//! it, aoci finds nothing wrong, so only history shows the fault.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::git::Git;
use crate::index::layout::BASELINE;
use crate::index::line::{FileVersion, Origin, Source};
use crate::index::{Baseline, Digest, Line, ObjectId, Snapshot, Tree};
use crate::maintain::history::{FileVersions, History, SEARCHED_BYTES};
use crate::maintain::session::Checkout;
use crate::store::{Lines, record, workspace};

/// The most commits that are examined at a time.
const MOST_COMMITS: usize = 30;
const EXAMINED: &str = "examined.json";
const MOST_REMEMBERED: usize = 1_000;

/// The commits that have made no wrong pair, the newest last. They are not examined again.
#[derive(Default, Serialize, Deserialize)]
struct Examined {
    commits: Vec<String>,
}

pub type WrongPairs = BTreeMap<ObjectId, WrongPair>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrongPair {
    /// The commit that has made it.
    pub commit: String,
    /// False if an author may also have meant it.
    pub is_certain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Pair {
    /// Of the file, with CRLF turned into LF.
    source: Digest,
    entry: Digest,
    /// Of the entry without its R, which changes when other files move.
    words: Digest,
}

/// A pair that Git may have made.
type Suspect<'a> = (&'a ObjectId, &'a Pair);

/// All pairs of one commit.
#[derive(Default)]
struct Pairs {
    written_at: Option<String>,
    by_path: BTreeMap<ObjectId, Pair>,
}

/// Reads each commit's pairs once.
struct Commits<'a> {
    git: &'a Git,
    read: BTreeMap<String, Rc<Pairs>>,
    /// How many commits fit in the bytes that may be searched.
    limit: usize,
    history: Option<History<'a>>,
}

/// The wrong pairs in the index of `tip`.
pub fn find(checkout: &Checkout, git: &Git, tip: &str) -> Result<WrongPairs> {
    let mut wrong = WrongPairs::new();
    let Some(baseline) = git.baselines(&[tip.to_owned()])?.remove(0) else {
        return Ok(wrong);
    };
    let limit = (SEARCHED_BYTES / baseline.size.max(1)).clamp(2, MOST_COMMITS);
    let mut commits = Commits {
        git,
        read: BTreeMap::new(),
        limit,
        history: None,
    };
    let file = workspace::open(checkout.repo)?.join(EXAMINED);
    let mut examined: Examined = record::load_cache(&file).unwrap_or_default();
    let mut changes = git.index_changes(tip, limit)?;
    changes.retain(|(commit, _)| !examined.commits.contains(commit));
    if changes.is_empty() {
        return Ok(wrong);
    }

    for (commit, parents) in changes {
        let made = commits.wrong_pairs_of(&commit, &parents, &checkout.lines)?;
        if made.is_empty() {
            examined.commits.push(commit);
            continue;
        }
        let own = commits.pairs(&commit)?;
        let at_tip = commits.pairs(tip)?;
        for (path, pair) in made {
            if at_tip.get(&path) == own.get(&path) {
                wrong.entry(path).or_insert(pair);
            }
        }
    }
    let forgotten = examined.commits.len().saturating_sub(MOST_REMEMBERED);
    examined.commits.drain(..forgotten);
    record::save(&file, &examined)?;
    Ok(wrong)
}

fn was_written_here(stored: &Lines, path: &ObjectId, pair: &Pair) -> bool {
    let lines = stored.lines_about(path);
    let mut own_lines = lines.iter().filter(|line| line.origin != Origin::Carried);
    own_lines.any(|line| Pair::of(line).as_ref() == Some(pair))
}

impl Commits<'_> {
    fn pairs(&mut self, commit: &str) -> Result<Rc<Pairs>> {
        if let Some(pairs) = self.read.get(commit) {
            return Ok(Rc::clone(pairs));
        }
        let tree = self.git.tree(commit);
        let mut pairs = Pairs::default();
        // A commit from before the index, or with a damaged one, has no pairs.
        if let Ok(index) = Snapshot::read(&tree) {
            pairs.written_at = Baseline::written_at(&tree.read(BASELINE)?.unwrap_or_default());
            for path in index.entries.ids() {
                if let Some(pair) = index.lines_about(path).first().and_then(Pair::of) {
                    pairs.by_path.insert(path.clone(), pair);
                }
            }
        }
        let pairs = Rc::new(pairs);
        self.read.insert(commit.to_owned(), Rc::clone(&pairs));
        Ok(pairs)
    }

    /// The wrong pairs that `commit` has and that none of its `parents` has.
    fn wrong_pairs_of(
        &mut self,
        commit: &str,
        parents: &[String],
        stored: &Lines,
    ) -> Result<WrongPairs> {
        let own = self.pairs(commit)?;
        let mut earlier = Vec::new();
        for parent in parents {
            earlier.push(self.pairs(parent)?);
        }
        let mut suspects = Vec::new();
        for (path, pair) in &own.by_path {
            let before: Vec<&Pair> = earlier.iter().filter_map(|pairs| pairs.get(path)).collect();
            // Git can only have made a pair of which one half is a parent's.
            let is_half_old = |old: &&Pair| old.entry == pair.entry || old.source == pair.source;
            if !before.contains(&pair)
                && before.iter().any(is_half_old)
                && !was_written_here(stored, path, pair)
            {
                suspects.push((path, pair));
            }
        }

        let mut wrong = WrongPairs::new();
        if suspects.is_empty() {
            return Ok(wrong);
        }
        let made_here = |is_certain| WrongPair {
            commit: commit.to_owned(),
            is_certain,
        };
        // aoci never writes a Baseline that is older than the one before it.
        let is_older_than_parent = own.written_at < earlier[0].written_at;
        for path in self.with_older_words(commit, &parents[0], &suspects)? {
            wrong.insert(path, made_here(is_older_than_parent));
        }
        for path in self.with_other_bytes_in_a_twin(commit, &suspects)? {
            wrong.insert(path, made_here(true));
        }
        Ok(wrong)
    }

    /// The suspects whose entry is for other bytes in the Baseline that Git has made the one of `commit` from.
    fn with_other_bytes_in_a_twin(
        &mut self,
        commit: &str,
        suspects: &[Suspect],
    ) -> Result<Vec<ObjectId>> {
        let Some(written_at) = self.pairs(commit)?.written_at.clone() else {
            return Ok(Vec::new());
        };
        let history = match self.history.take() {
            Some(history) => history,
            None => History::scan(self.git, &FileVersions::new())?,
        };
        let mut paths = Vec::new();
        for twin in self.history.insert(history).twins(commit, &written_at)? {
            let twin = self.pairs(&twin)?;
            for &(path, pair) in suspects {
                if let Some(other) = twin.get(path)
                    && other.entry == pair.entry
                    && other.source != pair.source
                {
                    paths.push(path.clone());
                }
            }
        }
        Ok(paths)
    }

    /// The suspects that `commit` has put back to the words for older bytes, beside another change to the Volume.
    ///
    /// That is what `rebase -X theirs` does to a neighbouring line, and all that shows of it once the twin is gone.
    fn with_older_words(
        &mut self,
        commit: &str,
        parent: &str,
        suspects: &[Suspect],
    ) -> Result<Vec<ObjectId>> {
        let own = self.pairs(commit)?;
        let before = self.pairs(parent)?;
        let mut reworded = suspects.to_vec();
        reworded.retain(|(path, pair)| {
            let old = before.get(path);
            old.is_some_and(|old| old.source == pair.source && old.words != pair.words)
        });
        if reworded.is_empty() {
            return Ok(Vec::new());
        }

        let mut undone = BTreeSet::new();
        for (ancestor, _) in self.git.index_changes(parent, self.limit)? {
            let ancestor = self.pairs(&ancestor)?;
            reworded.retain(|&(path, pair)| {
                let Some(older) = ancestor.get(path).filter(|older| older.words == pair.words)
                else {
                    return true;
                };
                if older.source != pair.source {
                    undone.insert(path.clone());
                }
                false
            });
        }
        // Git chooses between two sides' lines only where both have changed the Volume.
        let entry_in = |pairs: &Pairs, path: &ObjectId| pairs.get(path).map(|pair| pair.entry);
        let mut paths = own.by_path.keys().chain(before.by_path.keys());
        if !paths
            .any(|path| !undone.contains(path) && entry_in(&own, path) != entry_in(&before, path))
        {
            return Ok(Vec::new());
        }
        Ok(undone.into_iter().collect())
    }
}

impl Pairs {
    fn get(&self, path: &ObjectId) -> Option<&Pair> {
        self.by_path.get(path)
    }
}

impl Pair {
    fn of(line: &Line) -> Option<Self> {
        let entry = line.entry()?;
        let FileVersion { digest, folded } = line.version()?;
        let words = entry.with_field('R', "-").unwrap_or(entry.clone());
        Some(Self {
            source: folded.unwrap_or(digest),
            entry: Digest::of(entry.to_string()),
            words: Digest::of(words.to_string()),
        })
    }
}
