//! An estimate for what is about to be committed or pushed, and what would make that whole.

use camino::Utf8Path;

use super::{Estimate, Finding, blockers};
use crate::base::{Next, Result, Status, Version};
use crate::git::Git;
use crate::index::layout::{
    BASELINE, CONFIG, CURATION, DATABASE_BASELINE, MANIFEST, VOLUMES, WRITTEN,
};
use crate::index::{Digest, ObjectId, Scope, Snapshot, Tree};
use crate::store::{GitTree, Repo};

pub struct Judged {
    pub entries: usize,
    pub findings: Vec<Finding>,
    /// `None` if there are no findings.
    pub cure: Option<Cure>,
}

/// What would remove the findings.
pub enum Cure {
    /// The work tree is right about these files.
    Add(Vec<ObjectId>),
    /// The work tree and the staging area are both right about these files.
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
        let findings = vec![Finding::fault(
            Status::MergeConflict,
            format!("{name} is not merged"),
        )];
        return Ok(Some(Judged {
            entries: 0,
            findings,
            cure: Some(Cure::WorkTree(blockers::first_step(repo))),
        }));
    }
    let tree = GitTree::read(repo, git, commit)?;
    if tree.size(MANIFEST).is_none() {
        return Ok(None);
    }
    let with_local_state = WithLocalState { tree: &tree, repo };
    let index: &dyn Tree =
        if tree.size(BASELINE).is_none() && git.ignored(&[BASELINE])?.contains(BASELINE) {
            &with_local_state
        } else {
            &tree
        };
    let snapshot = Snapshot::with_scope(index, Scope::read(index, version.as_ref()))?;
    let estimate = Estimate::of_files(repo, snapshot, &tree.inventory())?;
    let findings = estimate.findings();
    let is_other_commit = commit.is_some() && git.commit("HEAD")?.as_deref() != commit;
    let cure = if findings.is_empty() {
        None
    } else if is_other_commit || !repo.has(MANIFEST) {
        Some(Cure::Elsewhere)
    } else {
        match find_cure(git, &tree, &estimate, &Estimate::of(repo, version)?)? {
            Cure::Add(paths) if commit.is_some() && are_staged(git, &paths)? => {
                Some(Cure::Commit(paths))
            }
            cure => Some(cure),
        }
    };
    Ok(Some(Judged {
        entries: estimate.entries(),
        findings,
        cure,
    }))
}

/// A tree of Git's with the work tree's `.aoci/`, for a team that commits its Volumes and ignores that folder.
struct WithLocalState<'a> {
    tree: &'a dyn Tree,
    repo: &'a Repo,
}

impl WithLocalState<'_> {
    fn source_of(&self, path: &str) -> &dyn Tree {
        if path.starts_with(".aoci/") && self.tree.size(path).is_none() {
            self.repo
        } else {
            self.tree
        }
    }
}

impl Tree for WithLocalState<'_> {
    fn root(&self) -> &Utf8Path {
        self.tree.root()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.source_of(path).read(path)
    }

    fn size(&self, path: &str) -> Option<u64> {
        self.source_of(path).size(path)
    }

    fn digest(&self, path: &str) -> Option<Digest> {
        self.source_of(path).digest(path)
    }
}

fn are_staged(git: &Git, paths: &[ObjectId]) -> Result<bool> {
    let staged = git.changed(&["--cached", "HEAD"])?;
    let unstaged = git.changed(&[])?;
    Ok(paths
        .iter()
        .all(|path| staged.contains(path) && !unstaged.contains(path)))
}

fn find_cure(git: &Git, tree: &GitTree, recorded: &Estimate, here: &Estimate) -> Result<Cure> {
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
    for id in recorded.drift.keys() {
        if !here.drift.contains_key(id) {
            paths.push(id);
        }
    }
    paths.retain(|path| !tree.is_as_in_work_tree(path));
    let ignored = git.ignored(&paths)?;
    paths.retain(|path| !ignored.contains(*path));
    if paths.is_empty() {
        return Ok(Cure::Unknown);
    }
    Ok(Cure::Add(paths.into_iter().map(ObjectId::new).collect()))
}
