//! Finds the entries that Git has paired with other bytes than their author saw, and mends them.
//!
//! A *pair* is a file's entry in the Volume and its digest in the Baseline. Under `-X ours` or `-X theirs` Git merges
//! both files line by line, and can take the two halves from different sides. If the Volume ends up as one side had
//! it, aoci finds nothing wrong, so only history shows the fault.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::questions;
use crate::base::Result;
use crate::git::Git;
use crate::index::layout::BASELINE;
use crate::index::line::{FileVersion, Kind, Origin, Question, Source};
use crate::index::{Baseline, Digest, Line, Need, ObjectId, Snapshot, Tree};
use crate::maintain::carry;
use crate::maintain::history::{History, SEARCHED_BYTES, Wanted};
use crate::maintain::session::Checkout;
use crate::store::{Lines, Repo, record, workspace};

/// The most commits that are examined at a time.
const MOST_COMMITS: usize = 30;
const EXAMINED: &str = "examined.json";

/// The last commit in which no wrong pair was found. Its history is not examined again.
#[derive(Serialize, Deserialize)]
struct Examined {
    commit: String,
}

/// The commit that has made each wrong pair, by file.
pub type WrongPairs = BTreeMap<ObjectId, String>;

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

/// Gives each wrong pair that the work tree has from HEAD the line for its bytes, or else asks for one.
pub fn mend(checkout: &mut Checkout, git: &Git) -> Result<()> {
    let repo = checkout.repo;
    let Some(head) = git.commit("HEAD")? else {
        return Ok(());
    };
    let known = Vec::from_iter(examined(repo));
    if known.contains(&head) {
        return Ok(());
    }
    let wrong = find(git, &checkout.lines, &head, &known)?;
    if wrong.is_empty() {
        let file = workspace::open(repo)?.join(EXAMINED);
        return record::save(&file, &Examined { commit: head });
    }

    let tree = git.tree(&head);
    let committed = Snapshot::read(&tree)?;
    let index = checkout.index()?;
    let mut wanted_by_commit: BTreeMap<&String, Wanted> = BTreeMap::new();
    for (path, commit) in &wrong {
        let present = index.lines_about(path);
        if let [line] = &present[..]
            && let Some(version) = line.version()
            && present == committed.lines_about(path)
            && repo.has(path)
        {
            let wanted = wanted_by_commit.entry(commit).or_default();
            wanted.insert(path.clone(), version);
        }
    }
    for (commit, wanted) in wanted_by_commit {
        mend_pairs_of(checkout, git, commit, wanted)?;
    }
    Ok(())
}

fn examined(repo: &Repo) -> Option<String> {
    let file = workspace::existing(repo).ok()??.join(EXAMINED);
    let Examined { commit } = record::load_cache(&file)?;
    commit
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit())
        .then_some(commit)
}

/// `wanted` has the recorded version of each file whose wrong pair was made by `commit`.
fn mend_pairs_of(checkout: &mut Checkout, git: &Git, commit: &str, wanted: Wanted) -> Result<()> {
    let mut found = BTreeMap::new();
    // Later commits have only inherited the wrong pairs.
    let skipped = git.descendants(commit)?;
    History::scan(git, &wanted)?.find(wanted.clone(), &skipped, |source, lines| {
        let mut paths = BTreeSet::new();
        for line in lines {
            if let Kind::Changed(entry) = line.kind {
                found.insert(line.path.clone(), (source.to_owned(), entry));
                paths.insert(line.path);
            }
        }
        Ok(paths)
    })?;

    let repo = checkout.repo;
    let index = checkout.index()?;
    let mut drafts_by_commit: BTreeMap<String, Vec<Line>> = BTreeMap::new();
    let mut to_ask = Vec::new();
    for path in wanted.keys() {
        let Some(present) = index.entries.get(path) else {
            continue;
        };
        let is_current = index.is_current(path);
        let mut start = present.clone();
        if let Some((source, entry)) = found.remove(path) {
            let entry = checkout.lines.follow_moves(repo, entry);
            if entry == *present {
                continue;
            }
            if is_current && carry::is_allowed(&checkout.limits, path, &entry) {
                let draft = Line::new(
                    path,
                    repo.digest(path),
                    Kind::Rewrite(entry),
                    Origin::Carried,
                );
                drafts_by_commit.entry(source).or_default().push(draft);
                continue;
            }
            start = entry;
        }
        let need = if is_current {
            Need::Conflict
        } else {
            Need::Changed
        };
        to_ask.push(questions::new(repo, path, need, start, Question::default()));
    }
    for (source, drafts) in drafts_by_commit {
        carry::save(checkout, Some(&source), drafts)?;
    }
    questions::ask(checkout, to_ask, &BTreeSet::new())
}

/// The wrong pairs in the index of `tip`, from the commits that are not in the history of a `known` one.
pub fn find(git: &Git, stored: &Lines, tip: &str, known: &[String]) -> Result<WrongPairs> {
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

    // The newest commit that brought a pair in is the one that answers for it.
    let mut traced = BTreeSet::new();
    for (commit, parents) in git.index_changes(tip, known, limit)? {
        let at_tip = commits.pairs(tip)?;
        let own = commits.pairs(&commit)?;
        let mut earlier = Vec::new();
        for parent in &parents {
            earlier.push(commits.pairs(parent)?);
        }
        let mut suspects = Vec::new();
        for (path, pair) in &own.by_path {
            let before: Vec<&Pair> = earlier.iter().filter_map(|pairs| pairs.get(path)).collect();
            let is_new = at_tip.get(path) == Some(pair) && !before.contains(&pair);
            if !is_new || !traced.insert(path.clone()) {
                continue;
            }
            // Git can only have made a pair of which one half is a parent's.
            let is_half_old = |old: &&Pair| old.entry == pair.entry || old.source == pair.source;
            if before.iter().any(is_half_old) && !was_written_here(stored, path, pair) {
                suspects.push((path, pair));
            }
        }
        if suspects.is_empty() {
            continue;
        }
        let mut paths = commits.with_other_bytes_in_a_twin(&commit, &suspects)?;
        paths.extend(commits.with_older_words(&commit, &parents[0], &suspects)?);
        wrong.extend(paths.into_iter().map(|path| (path, commit.clone())));
    }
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
            None => History::scan(self.git, &Wanted::new())?,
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
        for (ancestor, _) in self.git.index_changes(parent, &[], self.limit)? {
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
