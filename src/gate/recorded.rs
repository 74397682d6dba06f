//! An estimate for what is about to be committed or pushed, and what would make that whole.

use super::{Estimate, Finding, FindingKind};
use crate::base::{Next, Result, Status, Version};
use crate::git::Git;
use crate::index::layout::{
    BASELINE, CONFIG, CURATION, DATABASE_BASELINE, MANIFEST, VOLUMES, WRITTEN,
};
use crate::index::{ObjectId, Scope, Snapshot, Tree};
use crate::store::{GitTree, Repo};

pub struct Judged {
    pub entries: usize,
    pub findings: Vec<Finding>,
    /// `None` if there are no findings.
    pub cure: Option<Cure>,
}

pub enum Cure {
    /// The work tree is right about these files.
    Add(Vec<ObjectId>),
    /// So is the staging area.
    Commit(Vec<ObjectId>),
    /// The work tree has the same faults, and this is the first step out of them.
    WorkTree(Next),
    /// The commit is not the one that is checked out.
    Elsewhere,
    /// The work tree is right, but only with files that Git ignores.
    Unknown,
}

/// Judges `commit`, or without one the staging area. `None` if that has no index.
pub fn judge(
    repo: &Repo,
    git: &Git,
    commit: Option<&str>,
    version: Option<Version>,
) -> Result<Option<Judged>> {
    if commit.is_none()
        && let Some(name) = git.unmerged()?.iter().find(|id| WRITTEN.contains(&&***id))
    {
        let findings = vec![Finding::new(
            FindingKind::Fault,
            Status::MergeConflict,
            format!("{name} is not merged"),
        )];
        return Ok(Some(Judged {
            entries: 0,
            findings,
            cure: Some(Cure::WorkTree(Next::merge())),
        }));
    }
    let tree = GitTree::read(repo, git, commit)?;
    if tree.size(MANIFEST).is_none() {
        return Ok(None);
    }
    let snapshot = Snapshot::with_scope(&tree, Scope::read(&tree, version.as_ref()))?;
    let estimate = Estimate::of_files(repo, snapshot, &tree.inventory())?;
    let findings = estimate.findings();
    let is_elsewhere = commit.is_some() && git.commit("HEAD")?.as_deref() != commit;
    let cure = match findings.is_empty() {
        true => None,
        false if is_elsewhere || !repo.has(MANIFEST) => Some(Cure::Elsewhere),
        false => Some(
            match cure(git, &tree, &estimate, &Estimate::of(repo, version)?)? {
                Cure::Add(paths) if commit.is_some() && are_staged(git, &paths)? => {
                    Cure::Commit(paths)
                }
                cure => cure,
            },
        ),
    };
    Ok(Some(Judged {
        entries: estimate.entries(),
        findings,
        cure,
    }))
}

fn are_staged(git: &Git, paths: &[ObjectId]) -> Result<bool> {
    let (staged, unstaged) = (git.changed(&["--cached", "HEAD"])?, git.changed(&[])?);
    Ok(paths
        .iter()
        .all(|path| staged.contains(path) && !unstaged.contains(path)))
}

fn cure(git: &Git, tree: &GitTree, recorded: &Estimate, here: &Estimate) -> Result<Cure> {
    // A file that has changed again since it was maintained needs only the index, which describes it as it is staged.
    let is_settled = |id: &ObjectId| {
        !here.drift.contains_key(id)
            || here.snapshot.describes(tree, id) && !tree.is_as_in_work_tree(id)
    };
    if !here.faults.is_empty() || !recorded.drift.keys().all(is_settled) {
        return Ok(Cure::WorkTree(here.next()));
    }
    let mut paths = [
        &VOLUMES[..],
        &[BASELINE, CONFIG, CURATION, DATABASE_BASELINE],
    ]
    .concat();
    paths.extend(
        recorded
            .drift
            .keys()
            .filter(|id| !here.drift.contains_key(*id))
            .map(|id| &**id),
    );
    paths.retain(|path| !tree.is_as_in_work_tree(path));
    let ignored = git.ignored(&paths)?;
    paths.retain(|path| !ignored.contains(*path));
    Ok(match paths.is_empty() {
        true => Cure::Unknown,
        false => Cure::Add(paths.into_iter().map(ObjectId::new).collect()),
    })
}
