//! The recent commits: what each says that it did, and to which documents.

use bytes::Bytes;

use super::bag::Bag;
use super::cache::{Cache, Key};
use super::terms::Splitter;
use crate::store::Repo;

/// Bounds the time that a long history takes.
const MOST_COMMITS: usize = 1_000;

pub struct Commit {
    pub subject: Bag,
    /// The places of the documents that it changed.
    pub documents: Vec<usize>,
    /// Less than 1 for a commit of several files, which says less about each.
    pub weight: f32,
}

/// The subject and the files of each, newest first, with NUL between them. There are none where Git fails.
pub fn recent(repo: &Repo, cache: &Cache) -> Vec<Bytes> {
    let Some(git) = &repo.git else {
        return Vec::new();
    };
    let ids = git.recent_commits(MOST_COMMITS).unwrap_or_default();
    let key = |id: &str| Key::of(("commit", id));
    let ids = ids.iter().map(String::as_str);
    let unknown = Vec::from_iter(ids.clone().filter(|id| cache.get(key(id)).is_none()));
    if !unknown.is_empty() {
        for change in git.changes(&unknown).unwrap_or_default() {
            let record = [vec![change.subject], change.files].concat().join("\0");
            cache.put(key(&change.commit), record.into());
        }
    }
    ids.filter_map(|id| cache.get(key(id))).collect()
}

/// What [`recent`] found, with the `place` of each file that is a document.
pub fn resolve(records: &[Bytes], place: impl Fn(&str) -> Option<usize>) -> Vec<Commit> {
    let (mut splitter, mut commits) = (Splitter::default(), Vec::new());
    for record in records {
        let record = String::from_utf8_lossy(record);
        let (subject, files) = record.split_once('\0').unwrap_or((&record, ""));
        commits.push(Commit {
            subject: Bag::of(splitter.terms(subject)),
            documents: files.split('\0').filter_map(&place).collect(),
            weight: (files.split('\0').count() as f32).sqrt().recip(),
        });
    }
    commits
}
