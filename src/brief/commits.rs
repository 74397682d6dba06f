//! The recent commits: the subject of each, and the documents that it changed.

use bytes::Bytes;

use super::bag::Bag;
use super::cache::{Cache, Key};
use super::terms::Splitter;
use crate::store::Repo;

/// Bounds the time that a long history takes.
const MAX_COMMITS: usize = 1_000;

pub struct Commit {
    pub subject: Bag,
    /// The documents that it changed, as indexes into the corpus.
    pub documents: Vec<usize>,
    /// Less than 1 for a commit of several files, which says less about each.
    pub weight: f32,
}

/// A record for each commit, newest first: its subject and its files, separated by NUL. Empty if Git fails.
pub fn recent(repo: &Repo, cache: &Cache) -> Vec<Bytes> {
    let Some(git) = &repo.git else {
        return Vec::new();
    };
    let ids = git.recent_commits(MAX_COMMITS).unwrap_or_default();
    let key = |id: &str| Key::of(("commit", id));
    let mut uncached: Vec<&str> = ids.iter().map(String::as_str).collect();
    uncached.retain(|id| cache.get(key(id)).is_none());
    if !uncached.is_empty() {
        for change in git.changes(&uncached).unwrap_or_default() {
            let record = [vec![change.subject], change.files].concat().join("\0");
            cache.put(key(&change.commit), record.into());
        }
    }
    ids.iter().filter_map(|id| cache.get(key(id))).collect()
}

/// Parses the records of [`recent`]. `index_of` gives a file's index in the corpus, if it is a document.
pub fn parse(records: &[Bytes], index_of: impl Fn(&str) -> Option<usize>) -> Vec<Commit> {
    let mut splitter = Splitter::default();
    let mut commits = Vec::new();
    for record in records {
        let record = String::from_utf8_lossy(record);
        let (subject, files) = record.split_once('\0').unwrap_or((&record, ""));
        commits.push(Commit {
            subject: Bag::of(splitter.terms(subject)),
            documents: files.split('\0').filter_map(&index_of).collect(),
            weight: (files.split('\0').count() as f32).sqrt().recip(),
        });
    }
    commits
}
