//! The commits whose index may have something on some files.

use std::collections::{BTreeMap, BTreeSet};

use super::mentions::Digests;
use crate::base::Result;
use crate::git::Git;
use crate::index::layout::WRITTEN;

/// The Baselines that are read add up to no more, so a large index does not make an order slow.
const SEARCHED_BYTES: usize = 24 << 20;
/// How much of that is in memory at once.
const HELD_BYTES: usize = 4 << 20;
const MOST_COMMITS: usize = 200;
/// Of this branch's last commits, and of other branches' tips, this many come before all others.
const NEAREST: usize = 8;
/// Each that is found has its whole index read.
const MOST_FOUND: usize = 20;
/// For one file. The digest of a copy is in every Baseline, under its original's path.
const MOST_TRIES: usize = 3;

/// Those whose Baseline has one of `digests`, the nearest first.
pub fn commits_with(git: &Git, digests: &Digests) -> Result<Vec<String>> {
    let commits = [
        git.commits_touching(&WRITTEN, NEAREST)?,
        git.branch_tips(NEAREST)?,
        git.commits_anywhere(&WRITTEN, MOST_COMMITS)?,
    ]
    .concat();

    let (mut candidates, mut seen, mut bytes) = (Vec::new(), BTreeSet::new(), 0);
    for (baseline, commit) in git.baselines(&commits)?.into_iter().zip(commits) {
        if let Some(baseline) =
            baseline.filter(|baseline| bytes < SEARCHED_BYTES && seen.insert(baseline.id.clone()))
        {
            candidates.push((bytes / HELD_BYTES, commit, baseline.id));
            bytes += baseline.size;
        }
    }

    let (mut found, mut tries) = (Vec::new(), BTreeMap::new());
    for held in candidates.chunk_by(|a, b| a.0 == b.0) {
        let blobs = Vec::from_iter(held.iter().map(|(.., blob)| blob.clone()));
        for ((_, commit, _), baseline) in held.iter().zip(git.read_all(&blobs)?) {
            let json = String::from_utf8_lossy(baseline.as_deref().unwrap_or_default());
            let mut is_worth_it = false;
            for file in digests.files_in(&json) {
                let tried = tries.entry(file).or_insert(0);
                *tried += 1;
                is_worth_it |= *tried <= MOST_TRIES;
            }
            found.extend(is_worth_it.then(|| commit.clone()));
        }
    }
    found.truncate(MOST_FOUND);
    Ok(found)
}
