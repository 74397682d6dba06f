//! Entries whose files Git does not carry as they are. They pass in their author's checkout and fail in every clone.

use std::collections::BTreeSet;

use super::findings::{Finding, FindingKind};
use crate::base::Result;
use crate::git::Git;
use crate::index::layout::{CODE_VOLUME, MANIFEST};
use crate::index::{ObjectId, Snapshot, Tree, Volume};
use crate::store::{GitTree, Repo};

const IGNORED: &str = "ignored by Git, so its entry breaks every clone";
const UNCOMMITTED: &str = "its entry breaks every clone until it is committed";
const CONVERTED: &str =
    "Git converts it, so a clone will differ; status --staged says how to settle that";
const SHALLOW: &str = "deleted, or an untracked file of its author's: a shallow clone cannot tell";
const NEVER_COMMITTED: &str = "untracked: it was never committed, so its entry breaks every clone";

/// The repository that carries the index to its clones. `None` where the index is kept out of Git, or lies in a
/// folder that Git ignores, as a repository around a home folder may.
fn carrier(repo: &Repo) -> Result<Option<&Git>> {
    match &repo.git {
        Some(git) if !git.ignores(MANIFEST)? => Ok(Some(git)),
        _ => Ok(None),
    }
}

/// False for a file in a submodule, or in another repository below the root.
fn is_in_this_repository(repo: &Repo, path: &str) -> bool {
    path.match_indices('/')
        .all(|(end, _)| !repo.has(&format!("{}/.git", &path[..end])))
}

/// Those of `files` that Git ignores without aoci knowing. aoci asks Git only when the root is the top of a repository.
pub fn ignored_unseen(repo: &Repo, files: &[&ObjectId]) -> Result<BTreeSet<ObjectId>> {
    if files.is_empty() || repo.has(".git") {
        return Ok(BTreeSet::new());
    }
    let mut paths: Vec<&str> = files.iter().map(|id| &***id).collect();
    paths.retain(|path| is_in_this_repository(repo, path));
    carrier(repo)?.map_or(Ok(BTreeSet::new()), |git| git.ignored(&paths))
}

/// Both kinds of warning. Git only adds to aoci's verdict, so where it cannot answer there is none.
pub fn warnings(repo: &Repo) -> Vec<Finding> {
    let Ok(Some(git)) = carrier(repo) else {
        return Vec::new();
    };
    let Ok(tracked) = git.tracked(&[]) else {
        return Vec::new();
    };
    let mut warnings = untracked(repo, git, &tracked).unwrap_or_default();
    warnings.extend(converted(repo, git, &tracked).unwrap_or_default());
    warnings
}

/// A warning for each entry whose file is here and is not tracked.
pub fn untracked_entries(repo: &Repo) -> Result<Vec<Finding>> {
    match carrier(repo)? {
        Some(git) => untracked(repo, git, &git.tracked(&[])?),
        None => Ok(Vec::new()),
    }
}

fn untracked(repo: &Repo, git: &Git, tracked: &BTreeSet<ObjectId>) -> Result<Vec<Finding>> {
    let mut warnings = Vec::new();
    let volume = Volume::read(repo, &[CODE_VOLUME])?;
    let mut paths: Vec<&str> = volume.ids().map(|id| &**id).collect();
    paths.retain(|path| {
        !tracked.contains(*path) && repo.size(path).is_some() && is_in_this_repository(repo, path)
    });
    let ignored = git.ignored(&paths)?;
    for path in paths {
        let note = if ignored.contains(path) {
            IGNORED
        } else {
            UNCOMMITTED
        };
        warnings.push(Finding::new(FindingKind::Untracked, path, note));
    }
    Ok(warnings)
}

/// A warning for each file that the Baseline records as it is here, and that a filter or the like changes for a clone.
fn converted(repo: &Repo, git: &Git, tracked: &BTreeSet<ObjectId>) -> Result<Vec<Finding>> {
    let mut warnings = Vec::new();
    let mut suspects = git.attributes(&Vec::from_iter(tracked))?;
    suspects.retain(|_, attributes| attributes.may_change_content());
    if suspects.is_empty() {
        return Ok(warnings);
    }
    let clone = GitTree::read(repo, git, None)?;
    let index = Snapshot::read(repo)?;
    for path in suspects.keys() {
        if clone.is_converted(path) && index.describes(repo, path) && !index.describes(&clone, path)
        {
            warnings.push(Finding::new(FindingKind::Converted, path, CONVERTED));
        }
    }
    Ok(warnings)
}

/// Adds a note to each orphan whose file Git never had.
pub fn explain_orphans(repo: &Repo, findings: &mut [Finding]) -> Result<()> {
    let mut orphans: Vec<_> = findings.iter_mut().collect();
    orphans.retain(|finding| finding.kind == FindingKind::Orphan && finding.is_file());
    if orphans.is_empty() {
        return Ok(());
    }
    let Some(git) = carrier(repo)? else {
        return Ok(());
    };
    let paths: Vec<_> = orphans
        .iter()
        .map(|orphan| orphan.target.as_str())
        .collect();
    let ignored = git.ignored(&paths)?;
    let committed = git.ever_committed(&paths)?;
    let uncommitted = if git.is_shallow()? {
        SHALLOW
    } else {
        NEVER_COMMITTED
    };
    for orphan in orphans {
        if ignored.contains(&*orphan.target) {
            orphan.note = IGNORED.into();
        } else if !committed.contains(&*orphan.target) {
            orphan.note = uncommitted.into();
        }
    }
    Ok(())
}
