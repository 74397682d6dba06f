//! The refresh plan: the estimate's work, labelled by Git from a starting commit.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::base::error::Result;
use crate::base::{files, text};
use crate::cli::context::Context;
use crate::gate::estimate::Estimate;
use crate::gate::findings::{Item, Kind};
use crate::gate::touched;
use crate::git::Git;
use crate::store::repo::Repo;
use crate::store::{history, repo};

/// The commit that a plan starts from.
#[derive(Debug, Serialize)]
pub struct Start {
    pub commit: Option<String>,
    /// `since`, `maintained`, `baseline` or `none`.
    pub source: &'static str,
    /// The same for a reader.
    #[serde(skip)]
    pub reason: String,
}

impl Start {
    pub fn choose(ctx: &Context, since: Option<&str>) -> Result<Self> {
        let start = |commit, source, reason: &str| {
            Ok(Self {
                commit,
                source,
                reason: reason.into(),
            })
        };
        if let Some(revision) = since {
            return start(
                Some(touched::resolve(ctx, revision)?.1),
                "since",
                "given by --since",
            );
        }
        let Some(git) = ctx.git_if_any()? else {
            return start(None, "none", "this is not a Git repository");
        };
        let lack = match history::maintained_head(ctx) {
            Some(head) if git.commits_since(&head)?.is_some() => {
                return start(Some(head), "maintained", "the maintained HEAD");
            }
            Some(head) => format!(
                "the maintained HEAD {} is not in this history",
                text::short(&head)
            ),
            None => "no maintained HEAD is recorded".to_owned(),
        };
        match git.commits_touching(&[repo::BASELINE], 1)?.pop() {
            Some(commit) => start(
                Some(commit),
                "baseline",
                &format!("the last commit that touched the Baseline, as {lack}"),
            ),
            None => start(
                None,
                "none",
                &format!("{lack}, and the Baseline was never committed"),
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Changed,
    New,
    Renamed,
    Deleted,
    /// Still there, and no longer to be indexed.
    Excluded,
    Observed,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Step {
    pub change: Change,
    pub path: String,
    /// The name before a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// `untracked`, `uncommitted`, `committed`, or `earlier` than the start.
    pub git: Option<&'static str>,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self
            .from
            .as_ref()
            .map(|from| format!("{from} -> "))
            .unwrap_or_default();
        let git = self.git.map(|git| format!(" ({git})")).unwrap_or_default();
        write!(f, "{}: {from}{}{git}", self.change, self.path)
    }
}

/// One step for each file of the work, and one for both names of a rename.
pub fn steps(ctx: &Context, estimate: &Estimate, start: &Start) -> Result<Vec<Step>> {
    let (repo, work) = (ctx.repo()?, estimate.work());
    let git = ctx.git_if_any()?.filter(|_| !work.is_empty());
    let labels = git
        .as_ref()
        .map(|git| Labels::ask(git, start))
        .transpose()?;
    let renames = renames(repo, estimate, git.as_ref().zip(start.commit.as_deref()))?;
    let old_names: BTreeSet<_> = renames.values().collect();
    let step = |Item { kind, target, .. }: &Item| {
        let (from, exists) = (renames.get(target).cloned(), repo.path(target).exists());
        let change = match kind {
            Kind::Missing if from.is_some() => Change::Renamed,
            Kind::Missing => Change::New,
            Kind::Orphan if exists => Change::Excluded,
            Kind::Orphan => Change::Deleted,
            Kind::Observed => Change::Observed,
            _ => Change::Changed,
        };
        Step {
            change,
            from,
            git: labels.as_ref().map(|labels| labels.of(target, exists)),
            path: target.clone(),
        }
    };
    let mut steps: Vec<_> = work
        .iter()
        .filter(|item| !old_names.contains(&item.target))
        .map(step)
        .collect();
    steps.sort();
    Ok(steps)
}

/// For each new file that is a deleted one under another name, that one's path.
fn renames(
    repo: &Repo,
    estimate: &Estimate,
    history: Option<(&Git, &str)>,
) -> Result<BTreeMap<String, String>> {
    let of_kind = |kind| {
        estimate
            .work()
            .iter()
            .filter(move |item| item.kind == kind)
            .map(|item| &item.target)
    };
    let mut gone: BTreeSet<_> = of_kind(Kind::Orphan)
        .filter(|path| !repo.path(path).exists())
        .collect();
    let mut renames = BTreeMap::new();
    if gone.is_empty() || of_kind(Kind::Missing).next().is_none() {
        return Ok(renames);
    }
    let by_git = history
        .map(|(git, commit)| git.renamed(commit))
        .transpose()?
        .unwrap_or_default();
    // Git sees no rename until the new name is staged; the Baseline's digests do.
    let recorded = gone
        .iter()
        .filter_map(|path| Some((&estimate.baseline.files.get(*path)?.sha256, *path)));
    let by_digest: BTreeMap<_, _> = recorded.collect();
    for path in of_kind(Kind::Missing) {
        let same_bytes = || {
            by_digest
                .get(&files::sha256(&repo.path(path)).ok()?)
                .copied()
        };
        if let Some(old) = by_git
            .get(path)
            .or_else(same_bytes)
            .filter(|old| gone.remove(old))
        {
            renames.insert(path.clone(), old.clone());
        }
    }
    Ok(renames)
}

/// Where Git has each change.
struct Labels {
    tracked: BTreeSet<String>,
    /// `None` before the first commit.
    uncommitted: Option<BTreeSet<String>>,
    /// `None` without a start.
    committed: Option<BTreeSet<String>>,
}

impl Labels {
    fn ask(git: &Git, start: &Start) -> Result<Self> {
        let has_commits = start.commit.is_some() || git.commit("HEAD")?.is_some();
        Ok(Self {
            tracked: git.tracked()?,
            uncommitted: has_commits.then(|| git.changed(&["HEAD"])).transpose()?,
            committed: start
                .commit
                .as_ref()
                .map(|commit| git.changed(&[commit, "HEAD"]))
                .transpose()?,
        })
    }

    fn of(&self, path: &str, exists: bool) -> &'static str {
        let holds =
            |set: &Option<BTreeSet<String>>| set.as_ref().is_none_or(|set| set.contains(path));
        let labels = [
            ("untracked", exists && !self.tracked.contains(path)),
            ("uncommitted", holds(&self.uncommitted)),
            ("committed", holds(&self.committed)),
        ];
        labels
            .into_iter()
            .find_map(|(label, applies)| applies.then_some(label))
            .unwrap_or("earlier")
    }
}
