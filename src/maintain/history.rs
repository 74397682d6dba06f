//! Searches the indexes of other commits for the lines that fit some files.
//!
//! aoci notes the time in each Baseline that it writes. Two different Baselines with one time are *twins*: Git has
//! made the later one out of the earlier, by merging it line by line. That can put a digest beside an entry which was
//! written for other bytes, so such a line is never taken.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Result;
use crate::git::Git;
use crate::index::layout::WRITTEN;
use crate::index::line::{self, FileVersion, Source};
use crate::index::{Baseline, Line, ObjectId, Snapshot};

/// The Baselines that are searched add up to no more than this, so a large index does not make an order slow.
pub const SEARCHED_BYTES: usize = 24 << 20;
/// How much of that is in memory at once.
const BYTES_IN_MEMORY: usize = 4 << 20;
const MOST_COMMITS: usize = 200;
/// This many of this branch's last commits, and of other branches' tips, are searched before all others.
const NEAREST_COMMITS: usize = 8;
/// The most commits whose whole index is read.
const MOST_INDEXES: usize = 20;
/// The most commits that are read for one file. The digest of a copy is in every Baseline, under its original's path.
const MOST_TRIES: usize = 3;

/// The files that lines are wanted for, each with the version that its line has to fit.
pub type FileVersions = BTreeMap<ObjectId, FileVersion>;

/// The distinct Baselines of recent commits, the nearest first.
pub struct History<'a> {
    git: &'a Git,
    baselines: Vec<CommittedBaseline>,
}

struct CommittedBaseline {
    commit: String,
    written_at: Option<String>,
    /// The wanted files whose digest it has, under any path.
    has_digest_of: BTreeSet<ObjectId>,
}

impl<'a> History<'a> {
    /// Parsing every Baseline would be slow, so each is only scanned for its time and for the `wanted` digests.
    pub fn scan(git: &'a Git, wanted: &FileVersions) -> Result<Self> {
        let mut paths_by_digest: BTreeMap<String, Vec<&ObjectId>> = BTreeMap::new();
        for (path, version) in wanted {
            for digest in [Some(version.digest), version.folded].into_iter().flatten() {
                paths_by_digest.entry(digest.into()).or_default().push(path);
            }
        }

        let mut baselines = Vec::new();
        for group in groups_to_scan(git)? {
            let (commits, blobs): (Vec<String>, Vec<String>) = group.into_iter().unzip();
            for (commit, bytes) in commits.into_iter().zip(git.read_all(&blobs)?) {
                let bytes = bytes.unwrap_or_default();
                let json = String::from_utf8_lossy(&bytes);
                let mut has_digest_of = BTreeSet::new();
                // Copies of a file repeat its digest.
                let strings = json.split('"').filter(|string| string.len() == 64);
                let digests = strings.filter(|string| paths_by_digest.contains_key(*string));
                for digest in BTreeSet::from_iter(digests) {
                    has_digest_of.extend(paths_by_digest[digest].iter().copied().cloned());
                }
                baselines.push(CommittedBaseline {
                    commit,
                    written_at: Baseline::written_at(&bytes),
                    has_digest_of,
                });
            }
        }
        Ok(Self { git, baselines })
    }

    /// The commits whose Baseline has this time, other than `commit` and those that have it in their history.
    pub fn twins(&self, commit: &str, written_at: &str) -> Result<Vec<String>> {
        let mut twins = Vec::new();
        for baseline in &self.baselines {
            if baseline.commit != commit && baseline.written_at.as_deref() == Some(written_at) {
                twins.push(baseline.commit.clone());
            }
        }
        if !twins.is_empty() {
            let descendants = self.git.descendants(commit)?;
            twins.retain(|twin| !descendants.contains(twin));
        }
        Ok(twins)
    }

    /// Offers `take` the fitting lines of each commit but the `skipped` ones, until no file is wanted any more.
    ///
    /// `take` returns the files whose line it has used.
    pub fn find(
        &self,
        mut wanted: FileVersions,
        skipped: &BTreeSet<String>,
        mut take: impl FnMut(&str, Vec<Line>) -> Result<BTreeSet<ObjectId>>,
    ) -> Result<()> {
        let mut tries: BTreeMap<&ObjectId, usize> = BTreeMap::new();
        let mut indexes_read = 0;
        for baseline in &self.baselines {
            if indexes_read == MOST_INDEXES || skipped.contains(&baseline.commit) {
                continue;
            }
            let is_worth_trying = |path: &ObjectId| {
                wanted.contains_key(path) && tries.get(path).is_none_or(|tries| *tries < MOST_TRIES)
            };
            if !baseline.has_digest_of.iter().any(is_worth_trying) {
                continue;
            }

            indexes_read += 1;
            let Some(lines) = self.fitting_lines(baseline, &wanted)? else {
                continue;
            };
            for path in &baseline.has_digest_of {
                *tries.entry(path).or_default() += 1;
            }
            for path in take(&baseline.commit, lines)? {
                wanted.remove(&path);
            }
        }
        Ok(())
    }

    /// `None` for an index that Git has merged, and that therefore has none to trust.
    fn fitting_lines(
        &self,
        baseline: &CommittedBaseline,
        wanted: &FileVersions,
    ) -> Result<Option<Vec<Line>>> {
        let tree = self.git.tree(&baseline.commit);
        let Some(index) = Snapshot::read(&tree).ok().filter(Snapshot::is_whole) else {
            return Ok(None);
        };
        let mut lines = Vec::new();
        for (path, version) in wanted {
            lines.extend(line::fitting(&index, path, *version));
        }
        let Some(written_at) = baseline.written_at.as_ref().filter(|_| !lines.is_empty()) else {
            return Ok(Some(lines));
        };
        for twin in self.twins(&baseline.commit, written_at)? {
            let tree = self.git.tree(&twin);
            let twin = Snapshot::read(&tree)?;
            lines.retain(|line| {
                let is_for_other_bytes = |other: &Line| {
                    other.entry().is_some() && other.kind == line.kind && !other.has_bytes_of(line)
                };
                !twin.lines_about(&line.path).iter().any(is_for_other_bytes)
            });
        }
        Ok(Some(lines).filter(|lines| !lines.is_empty()))
    }
}

/// Each distinct Baseline once, as far as [`SEARCHED_BYTES`] goes: its commit and its blob, in groups to read together.
fn groups_to_scan(git: &Git) -> Result<Vec<Vec<(String, String)>>> {
    let mut commits = git.commits_touching(&WRITTEN, NEAREST_COMMITS)?;
    commits.extend(git.branch_tips(NEAREST_COMMITS)?);
    commits.extend(git.commits_anywhere(&WRITTEN, MOST_COMMITS)?);

    let mut groups: Vec<Vec<(String, String)>> = Vec::new();
    let mut seen = BTreeSet::new();
    let mut bytes = 0;
    for (object, commit) in git.baselines(&commits)?.into_iter().zip(commits) {
        if let Some(object) = object
            && bytes < SEARCHED_BYTES
            && seen.insert(object.id.clone())
        {
            let group = bytes / BYTES_IN_MEMORY;
            groups.resize_with(group + 1, Vec::new);
            groups[group].push((commit, object.id));
            bytes += object.size;
        }
    }
    Ok(groups)
}
