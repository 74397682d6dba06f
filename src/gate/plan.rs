//! The refresh plan: the estimate's work, labelled by Git from a starting commit.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::estimate::Estimate;
use super::touched;
use crate::base::Result;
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
    /// The last commit that touched the Baseline.
    Baseline,
    None,
}

impl Origin {
    /// `since` if it is given, else the `maintained` HEAD if that is in this history.
    pub fn choose(repo: &Repo, since: Option<&str>, maintained: Option<&str>) -> Result<Self> {
        let (commit, source) = match (since, &repo.git, maintained) {
            (Some(revision), ..) => (
                Some(touched::resolve(repo, "--since", revision)?.1),
                OriginSource::Since,
            ),
            (_, Some(git), Some(head)) if git.commits_since(head)?.is_some() => {
                (Some(head.into()), OriginSource::Maintained)
            }
            (_, Some(git), _) => (
                git.commits_touching(&[BASELINE], 1)?.pop(),
                OriginSource::Baseline,
            ),
            (_, None, _) => (None, OriginSource::None),
        };
        let source = if commit.is_some() {
            source
        } else {
            OriginSource::None
        };
        Ok(Self { commit, source })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Change {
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
    pub change: Change,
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
    for (id, drift) in estimate
        .drift
        .iter()
        .filter(|(id, _)| !old_names.contains(id))
    {
        let (path, from) = (id.clone(), renames.get(id).cloned());
        let change = match drift.need() {
            Need::New if from.is_some() => Change::Renamed,
            Need::New => Change::New,
            Need::Changed | Need::Rewrite | Need::Related | Need::Review => Change::Changed,
            Need::Orphan if repo.has(id) => Change::Excluded,
            Need::Orphan => Change::Deleted,
            Need::Observed => Change::Observed,
        };
        files.push(ChangedFile {
            change,
            path,
            from,
            git: None,
        });
    }
    files.sort_by_key(|file| file.change);

    let Some(git) = repo.git.as_ref().filter(|_| !files.is_empty()) else {
        return Ok(files);
    };
    let (tracked, origin) = (git.tracked(&[])?, origin.commit.as_deref());
    let has_commits = origin.is_some() || git.commit("HEAD")?.is_some();
    let uncommitted = has_commits.then(|| git.changed(&["HEAD"])).transpose()?;
    let committed = origin
        .map(|commit| git.changed(&[commit, "HEAD"]))
        .transpose()?;
    for ChangedFile { path, git, .. } in &mut files {
        let holds = |set: &Option<BTreeSet<_>>| {
            set.as_ref()
                .is_none_or(|set| set.contains::<ObjectId>(path))
        };
        *git = Some(if repo.has(path) && !tracked.contains(path) {
            InGit::Untracked
        } else if holds(&uncommitted) {
            InGit::Uncommitted
        } else if holds(&committed) {
            InGit::Committed
        } else {
            InGit::Earlier
        });
    }
    Ok(files)
}

/// For each new file that is a deleted one under another name, that one's path.
fn renames(
    repo: &Repo,
    estimate: &Estimate,
    origin: &Origin,
) -> Result<BTreeMap<ObjectId, ObjectId>> {
    let with = |wanted| {
        estimate
            .drift
            .keys()
            .filter(move |id| estimate.drift[*id] == wanted)
    };
    let gone = Vec::from_iter(with(Drift::Orphan).filter(|id| !repo.has(id)));
    let new = Vec::from_iter(with(Drift::Missing));
    repo.moves(&estimate.snapshot, origin.commit.as_deref(), &gone, &new)
}
