//! The plan that `refresh` prints: each file that needs work, and where Git has its change.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::estimate::Estimate;
use super::touched;
use crate::base::Result;
use crate::git::Git;
use crate::index::layout::BASELINE;
use crate::index::{Drift, Need, ObjectId};
use crate::store::Repo;

/// The commit that a plan starts from.
#[derive(Debug, Serialize)]
pub struct Origin {
    pub commit: Option<String>,
    pub source: OriginSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OriginSource {
    Since,
    Maintained,
    /// The last commit that changed the Baseline.
    Baseline,
    None,
}

impl Origin {
    /// `since` if it is given, else the `maintained` HEAD if that is in this history, else the Baseline's last commit.
    pub fn choose(repo: &Repo, since: Option<&str>, maintained: Option<&str>) -> Result<Self> {
        let at = |commit: String, source| Self {
            commit: Some(commit),
            source,
        };
        if let Some(revision) = since {
            let (_, commit) = touched::resolve(repo, "--since", revision)?;
            return Ok(at(commit, OriginSource::Since));
        }
        if let Some(git) = &repo.git {
            if let Some(head) = maintained
                && git.commits_since(head)?.is_some()
            {
                return Ok(at(head.to_owned(), OriginSource::Maintained));
            }
            if let Some(commit) = git.commits_touching(&[BASELINE], 1)?.pop() {
                return Ok(at(commit, OriginSource::Baseline));
            }
        }
        Ok(Self {
            commit: None,
            source: OriginSource::None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FileChange {
    Changed,
    New,
    Renamed,
    Deleted,
    /// Still there, and no longer to be indexed.
    Excluded,
    Observed,
}

/// Where Git has a change.
#[derive(Clone, Copy, Debug, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum InGit {
    Untracked,
    Uncommitted,
    Committed,
    /// Before the plan's origin.
    Earlier,
}

#[derive(Debug, Serialize)]
pub struct ChangedFile {
    pub change: FileChange,
    pub path: ObjectId,
    /// The name before a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<ObjectId>,
    pub git: Option<InGit>,
}

/// One item for each file of the work, and one for both names of a rename.
pub fn files(repo: &Repo, estimate: &Estimate, origin: &Origin) -> Result<Vec<ChangedFile>> {
    let renames = renames(repo, estimate, origin)?;
    let old_names: BTreeSet<_> = renames.values().collect();
    let mut files = Vec::new();
    for (id, drift) in &estimate.drift {
        if old_names.contains(id) {
            continue;
        }
        let from = renames.get(id).cloned();
        let change = match drift.need() {
            Need::New if from.is_some() => FileChange::Renamed,
            Need::New => FileChange::New,
            Need::Changed | Need::Rewrite | Need::Conflict | Need::Related | Need::Review => {
                FileChange::Changed
            }
            Need::Orphan if repo.has(id) => FileChange::Excluded,
            Need::Orphan => FileChange::Deleted,
            Need::Observed => FileChange::Observed,
        };
        files.push(ChangedFile {
            change,
            path: id.clone(),
            from,
            git: None,
        });
    }
    files.sort_by_key(|file| file.change);

    if let Some(git) = &repo.git
        && !files.is_empty()
    {
        locate_in_git(repo, git, origin, &mut files)?;
    }
    Ok(files)
}

/// Fills in where Git has the change of each of `files`.
fn locate_in_git(repo: &Repo, git: &Git, origin: &Origin, files: &mut [ChangedFile]) -> Result<()> {
    let tracked = git.tracked(&[])?;
    // Before the first commit, every change is uncommitted.
    let uncommitted = match git.commit("HEAD")? {
        Some(_) => Some(git.changed(&["HEAD"])?),
        None => None,
    };
    // Without an origin, no commit is earlier than it.
    let since_origin = match &origin.commit {
        Some(commit) => Some(git.changed(&[commit, "HEAD"])?),
        None => None,
    };
    for file in files {
        let path = &file.path;
        file.git = Some(if repo.has(path) && !tracked.contains(path) {
            InGit::Untracked
        } else if uncommitted
            .as_ref()
            .is_none_or(|paths| paths.contains(path))
        {
            InGit::Uncommitted
        } else if since_origin
            .as_ref()
            .is_none_or(|paths| paths.contains(path))
        {
            InGit::Committed
        } else {
            InGit::Earlier
        });
    }
    Ok(())
}

/// The old path of each new file that is a deleted one under another name.
fn renames(
    repo: &Repo,
    estimate: &Estimate,
    origin: &Origin,
) -> Result<BTreeMap<ObjectId, ObjectId>> {
    let mut gone = Vec::new();
    let mut new = Vec::new();
    for (id, drift) in &estimate.drift {
        match drift {
            Drift::Orphan if !repo.has(id) => gone.push(id),
            Drift::Missing => new.push(id),
            _ => {}
        }
    }
    repo.moves(&estimate.snapshot, origin.commit.as_deref(), &gone, &new)
}
