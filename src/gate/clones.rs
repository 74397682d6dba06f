//! Entries whose files Git does not carry. They pass in their author's checkout and are orphans in every clone.

use super::findings::{Finding, FindingKind};
use crate::base::Result;
use crate::index::layout::CODE_VOLUME;
use crate::index::{Tree, Volume};
use crate::store::Repo;

const IGNORED: &str = "ignored by Git, so its entry breaks every clone";
const UNCOMMITTED: &str = "its entry breaks every clone until it is committed";
const SHALLOW: &str = "deleted, or an untracked file of its author's: a shallow clone cannot tell";
const NEVER_COMMITTED: &str = "untracked: it was never committed, so its entry breaks every clone";

/// A warning for each entry whose file is here and is not tracked.
pub fn untracked_entries(repo: &Repo) -> Result<Vec<Finding>> {
    let mut warnings = Vec::new();
    // Below a root that is not the top of a repository, aoci also indexes other repositories' files.
    let Some(git) = repo.git.as_ref().filter(|_| repo.has(".git")) else {
        return Ok(warnings);
    };
    let (tracked, volume) = (git.tracked(&[])?, Volume::read(repo, &[CODE_VOLUME])?);
    let mut paths: Vec<&str> = volume.ids().map(|id| &**id).collect();
    paths.retain(|path| !tracked.contains(*path) && repo.size(path).is_some());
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

/// Notes on each orphan that is one because Git never had its file.
pub fn explain_orphans(repo: &Repo, findings: &mut [Finding]) -> Result<()> {
    let mut orphans: Vec<_> = findings.iter_mut().collect();
    orphans.retain(|finding| finding.kind == FindingKind::Orphan && finding.is_file());
    let Some(git) = repo.git.as_ref().filter(|_| !orphans.is_empty()) else {
        return Ok(());
    };
    let paths: Vec<_> = orphans
        .iter()
        .map(|orphan| orphan.target.as_str())
        .collect();
    let (ignored, committed) = (git.ignored(&paths)?, git.ever_committed(&paths)?);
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
