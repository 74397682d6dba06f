//! Finds the version of a file that its entry was written for, so that an order can show a diff.
//!
//! Git has most such versions. For work that is maintained before it is committed, the driver keeps private copies of
//! the sources that were described last, each named by its digest.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8Path;

use super::Repo;
use super::workspace::{self, DESCRIBED};
use crate::base::{Result, files};
use crate::git::Git;
use crate::index::layout::BASELINE;
use crate::index::{Baseline, Digest, ObjectId, Tree};

const MOST_COPIES: usize = 200;
/// A diff from a larger file is not worth its time.
pub const MOST_BYTES: usize = 512 << 10;
/// How many commits are searched.
const SEARCH_DEPTH: usize = 200;
/// How many versions of one file are tried.
const MOST_VERSIONS: usize = 5;

/// Copies those of `described` that still have their digest. A failure is ignored, because it costs only a diff.
pub fn keep<'a>(repo: &Repo, described: impl Iterator<Item = (&'a ObjectId, Digest)>) {
    let Ok(workspace) = workspace::open(repo) else {
        return;
    };
    let folder = workspace.join(DESCRIBED);
    if files::create_private_dir(&folder).is_err() {
        return;
    }
    for (path, digest) in described {
        let is_small = repo
            .size(path)
            .is_some_and(|size| size <= MOST_BYTES as u64);
        if is_small
            && let Ok(Some(bytes)) = repo.read(path)
            && Digest::of(&bytes) == digest
        {
            let _ = files::write_privately(&folder.join(digest.to_string()), bytes);
        }
    }
    remove_oldest_copies(&folder);
}

fn remove_oldest_copies(folder: &Utf8Path) {
    let mut names = files::names_in(folder);
    names.sort_by_cached_key(|name| folder.join(name).metadata().ok()?.modified().ok());
    for name in names.iter().rev().skip(MOST_COPIES) {
        let _ = files::remove_if_present(&folder.join(name));
    }
}

/// The bytes that `baseline` records for each of `paths`, where they can be found.
pub fn find(repo: &Repo, baseline: &Baseline, paths: &[&ObjectId]) -> BTreeMap<ObjectId, Vec<u8>> {
    let mut search = Search {
        baseline,
        wanted: paths.iter().copied().collect(),
        found: BTreeMap::new(),
    };
    search
        .wanted
        .retain(|path| baseline.files.contains_key(*path));
    if let Ok(Some(workspace)) = workspace::existing(repo) {
        search.try_copies(&workspace.join(DESCRIBED));
    }
    if let Some(git) = &repo.git {
        // An order is complete without its diffs, so a failure of Git holds up nothing.
        let _ = search.try_git(&git.offline());
    }
    search.found
}

struct Search<'a> {
    baseline: &'a Baseline,
    /// The files that are not found yet.
    wanted: BTreeSet<&'a ObjectId>,
    found: BTreeMap<ObjectId, Vec<u8>>,
}

impl Search<'_> {
    /// Keeps `bytes` if they are the recorded version of `path`.
    fn check(&mut self, path: &ObjectId, bytes: Vec<u8>) {
        if self.baseline.files[path].is_of(&bytes) {
            self.wanted.remove(path);
            self.found.insert(path.clone(), bytes);
        }
    }

    fn try_copies(&mut self, folder: &Utf8Path) {
        for path in self.wanted.clone() {
            let digest = self.baseline.files[path].sha256;
            if let Ok(bytes) = std::fs::read(folder.join(digest.to_string())) {
                self.check(path, bytes);
            }
        }
    }

    /// Tries the likely places first, because most searches end there.
    fn try_git(&mut self, git: &Git) -> Result<()> {
        const STAGING_AREA: &str = ":0";
        self.try_revision(git, "HEAD")?;
        self.try_revision(git, STAGING_AREA)?;
        if !self.wanted.is_empty() {
            for commit in git.commits_touching(&[BASELINE], 1)? {
                self.try_revision(git, &commit)?;
            }
        }
        if !self.wanted.is_empty() {
            self.try_history(git)?;
        }
        Ok(())
    }

    fn try_revision(&mut self, git: &Git, revision: &str) -> Result<()> {
        let mut candidates = Vec::new();
        for &path in &self.wanted {
            candidates.push((path.clone(), Git::file(revision, path)));
        }
        self.try_objects(git, candidates)
    }

    fn try_history(&mut self, git: &Git) -> Result<()> {
        let mut versions: BTreeMap<ObjectId, usize> = BTreeMap::new();
        let mut candidates = Vec::new();
        for (path, blob) in git.earlier_blobs(&self.wanted, SEARCH_DEPTH)? {
            let count = versions.entry(path.clone()).or_default();
            *count += 1;
            if *count <= MOST_VERSIONS {
                candidates.push((path, blob));
            }
        }
        self.try_objects(git, candidates)
    }

    /// Each candidate is a file's path and the name of a Git object.
    fn try_objects(&mut self, git: &Git, candidates: Vec<(ObjectId, String)>) -> Result<()> {
        let (paths, names): (Vec<ObjectId>, Vec<String>) = candidates.into_iter().unzip();
        for (path, bytes) in paths.iter().zip(git.read_small(&names, MOST_BYTES)?) {
            if let Some(bytes) = bytes {
                self.check(path, bytes);
            }
        }
        Ok(())
    }
}
