//! The version of a file that its entry was written for.
//!
//! Git has most. For work that is maintained before it is committed, the last described sources are kept here.

use std::collections::{BTreeMap, BTreeSet};

use super::{Repo, workspace};
use crate::base::{Result, files};
use crate::git::Git;
use crate::index::layout::BASELINE;
use crate::index::{Baseline, Digest, ObjectId, Tree};

const FOLDER: &str = "described";
const MOST_COPIES: usize = 200;
/// A diff from a larger file is not worth its time.
pub const MOST_BYTES: usize = 512 << 10;
const SEARCH_DEPTH: usize = 200;
/// How many versions of one file are tried.
const MOST_VERSIONS: usize = 5;

/// Copies those of `described` that still have their digest. A failure costs only a diff.
pub fn keep<'a>(repo: &Repo, described: impl Iterator<Item = (&'a ObjectId, Digest)>) {
    let Ok(dir) = workspace::open(repo).map(|dir| dir.join(FOLDER)) else {
        return;
    };
    for (id, digest) in
        described.filter(|(id, _)| repo.size(id).is_some_and(|size| size <= MOST_BYTES as u64))
    {
        if let Ok(Some(bytes)) = repo.read(id)
            && Digest::of(&bytes) == digest
        {
            let _ = files::write(&dir.join(digest.to_string()), bytes);
        }
    }
    let mut copies = Vec::from_iter(files::names_in(&dir).iter().map(|name| dir.join(name)));
    copies.sort_by_cached_key(|copy| copy.metadata().and_then(|found| found.modified()).ok());
    for copy in copies.iter().rev().skip(MOST_COPIES) {
        let _ = files::remove_if_present(copy);
    }
}

/// The bytes that `baseline` records for each of `ids`, where they can be found.
pub fn find(repo: &Repo, baseline: &Baseline, ids: &[&ObjectId]) -> BTreeMap<ObjectId, Vec<u8>> {
    let mut search = Search {
        baseline,
        wanted: BTreeSet::new(),
        found: BTreeMap::new(),
    };
    let dir = workspace::existing(repo).ok().flatten();
    for &id in ids {
        let Some(recorded) = baseline.files.get(id) else {
            continue;
        };
        search.wanted.insert(id);
        let copy = dir
            .as_ref()
            .map(|dir| dir.join(FOLDER).join(recorded.sha256.to_string()));
        search.offer(id, copy.and_then(|copy| std::fs::read(copy).ok()));
    }
    // An order is complete without its diffs, so a fault of Git's holds up nothing.
    let _ = repo.git.as_ref().map(|git| search.in_git(&git.offline()));
    search.found
}

struct Search<'a> {
    baseline: &'a Baseline,
    wanted: BTreeSet<&'a ObjectId>,
    found: BTreeMap<ObjectId, Vec<u8>>,
}

impl Search<'_> {
    fn offer(&mut self, id: &ObjectId, bytes: Option<Vec<u8>>) {
        if let Some(bytes) = bytes.filter(|bytes| self.baseline.files[id].is_of(bytes)) {
            self.wanted.remove(id);
            self.found.insert(id.clone(), bytes);
        }
    }

    /// The likely places first, because most searches end there.
    fn in_git(&mut self, git: &Git) -> Result<()> {
        self.in_revision(git, "HEAD")?;
        self.in_revision(git, ":0")?;
        if self.wanted.is_empty() {
            return Ok(());
        }
        for commit in git.commits_touching(&[BASELINE], 1)? {
            self.in_revision(git, &commit)?;
        }
        if self.wanted.is_empty() {
            return Ok(());
        }
        let (mut blobs, mut tried) = (
            git.earlier_blobs(&self.wanted, SEARCH_DEPTH)?,
            BTreeMap::new(),
        );
        blobs.retain(|(id, _)| {
            let count = tried.entry(id.clone()).or_insert(0);
            *count += 1;
            *count <= MOST_VERSIONS
        });
        self.among(git, blobs)
    }

    fn in_revision(&mut self, git: &Git, revision: &str) -> Result<()> {
        let names = self
            .wanted
            .iter()
            .map(|&id| (id.clone(), Git::file(revision, id)));
        self.among(git, names.collect())
    }

    fn among(&mut self, git: &Git, candidates: Vec<(ObjectId, String)>) -> Result<()> {
        let (ids, names): (Vec<_>, Vec<_>) = candidates.into_iter().unzip();
        for (id, bytes) in ids.iter().zip(git.read_small(&names, MOST_BYTES)?) {
            self.offer(id, bytes);
        }
        Ok(())
    }
}
