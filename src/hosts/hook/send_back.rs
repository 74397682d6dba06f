//! The check at the end of a turn: which files the agent has left without a current entry, and the command for them.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};

use super::authorship::{self, Activity};
use super::checkpoint::Checkpoint;
use super::folders;
use super::journal::Call;
use super::site::Site;
use super::tool_use::Effect;
use crate::base::{Next, Result, files};
use crate::gate::{Estimate, Finding};
use crate::index::layout::WRITTEN;
use crate::index::{Need, ObjectId, Tree};
use crate::store::{Lines, locate};

/// A longer list of files is shortened by naming folders.
const SHORT_LIST_BYTES: usize = 1_000;

/// What is owed in one repository.
pub struct SendBack {
    /// Its root, unless it is the repository that the agent stands in.
    pub elsewhere: Option<Utf8PathBuf>,
    /// The agent's files that need work. It is empty for a merge in which only the index conflicts.
    pub findings: Vec<Finding>,
    /// Whether the repository also has drift that is not the agent's, which the command leaves alone.
    pub has_other_drift: bool,
    pub command: Next,
}

/// How the check of one repository ends.
pub enum Outcome {
    Nothing,
    /// A source has conflicts. Nothing can be maintained yet, and the agent may be stopping to ask about them.
    Postponed,
    Owed(SendBack),
}

/// The repositories that `calls` may have changed. Those that a call named come first.
pub fn affected_repositories(calls: &[Call]) -> Vec<Utf8PathBuf> {
    let mut named = BTreeSet::new();
    let mut tops = BTreeSet::new();
    for call in calls {
        named.extend(&call.repositories);
        if call.effect != Effect::Nothing {
            tops.extend(call.folders.iter().chain(&call.repositories));
        }
    }
    let mut unsearched: Vec<Utf8PathBuf> = tops.into_iter().cloned().collect();
    let mut below = BTreeSet::new();
    while let Some(top) = unsearched.pop() {
        // The search stops at an index, and a monorepo has further ones below that.
        for root in locate::indexes_below(&top) {
            if below.insert(root.clone()) {
                unsearched.push(root);
            }
        }
    }
    below.retain(|root| !named.contains(root));
    let mut roots: Vec<Utf8PathBuf> = named.into_iter().cloned().chain(below).collect();
    roots.retain(|root| folders::is_indexed_root(root));
    roots
}

/// Where the agent stands, which decides how a command must be spelled.
pub struct Position<'a> {
    pub folder: &'a Utf8Path,
    /// The repository that a command without `--repo` is about.
    pub current_root: Option<&'a Utf8Path>,
}

impl Position<'_> {
    pub fn elsewhere(&self, root: &Utf8Path) -> Option<Utf8PathBuf> {
        (self.current_root != Some(root)).then(|| root.to_owned())
    }

    fn aim(&self, command: Next, root: &Utf8Path) -> Next {
        match self.elsewhere(root) {
            Some(root) => command.flag("--repo", files::portable(&root)),
            None => command,
        }
    }

    /// The word for `id` on a command line. A relative path is looked for in the working directory before the root,
    /// so the absolute one is used where that could find another file.
    fn argument(&self, id: &str, root: &Utf8Path) -> String {
        let path = root.join(id);
        let from_folder = self.folder.join(id);
        let could_be_another = from_folder != path
            && from_folder.starts_with(root)
            && (from_folder.exists() || !path.exists());
        if could_be_another {
            files::portable(&path)
        } else if id.starts_with('-') {
            format!("./{id}")
        } else {
            id.to_owned()
        }
    }
}

/// The outcome for a repository that is in the middle of a merge with conflicts.
pub fn check_merge(
    site: &Site,
    position: &Position,
    activity: &Activity,
) -> Result<Option<Outcome>> {
    let Some(git) = &site.tree.repo.git else {
        return Ok(None);
    };
    let unmerged = git.unmerged()?;
    if unmerged.is_empty() {
        return Ok(None);
    }
    // A command that merely ran above this repository did not start its merge.
    let has_worked_here = activity
        .own
        .iter()
        .any(|call| call.repositories.contains(site.root()));
    if !has_worked_here {
        return Ok(Some(Outcome::Nothing));
    }
    if unmerged.iter().any(|id| !WRITTEN.contains(&&**id)) {
        return Ok(Some(Outcome::Postponed));
    }
    Ok(Some(Outcome::Owed(SendBack {
        elsewhere: position.elsewhere(site.root()),
        findings: Vec::new(),
        has_other_drift: false,
        command: position.aim(Next::merge(), site.root()),
    })))
}

pub fn check_drift(
    site: &Site,
    position: &Position,
    activity: &Activity,
    estimate: &Estimate,
    checkpoint: Option<&Checkpoint>,
) -> Result<Outcome> {
    let has_fault = !estimate.faults.is_empty();
    // Unless the index is known to have been sound before, its fault is not the agent's to mend.
    if has_fault && checkpoint.is_none() {
        return Ok(Outcome::Nothing);
    }
    let mut own = authorship::own_files(site, estimate, checkpoint, activity)?;
    let has_other_drift = !has_fault && own.len() < estimate.drift.len();
    if has_other_drift {
        drop_reviewed(site, &mut own);
    }
    if own.is_empty() {
        return Ok(Outcome::Nothing);
    }
    let mut findings: Vec<Finding> = own
        .iter()
        .map(|id| Finding::of_drift(id, estimate.drift[id]))
        .collect();
    findings.sort();

    let mut command = position.aim(estimate.next(), site.root());
    if has_other_drift {
        for path in covering_paths(&own, estimate) {
            command = command.word(position.argument(path, site.root()));
        }
    }
    Ok(Outcome::Owed(SendBack {
        elsewhere: position.elsewhere(site.root()),
        findings,
        has_other_drift,
        command,
    }))
}

/// Takes out the observed files whose review is saved. aoci accepts reviews only when no other drift is left, so the
/// agent can do no more for them.
fn drop_reviewed(site: &Site, own: &mut BTreeSet<ObjectId>) {
    // If the store cannot be read, the command of the send-back says why.
    let lines = Lines::of_tree(&site.tree).unwrap_or_default();
    for line in lines.open() {
        if own.contains(&line.path) && line.answers(Need::Observed, site.tree.digest(&line.path)) {
            own.remove(&line.path);
        }
    }
}

/// Paths that cover all of `own` and no other drift: the files themselves, or folders if there are many.
fn covering_paths<'a>(own: &'a BTreeSet<ObjectId>, estimate: &Estimate) -> BTreeSet<&'a str> {
    let bytes: usize = own.iter().map(|id| id.len() + 1).sum();
    if bytes <= SHORT_LIST_BYTES {
        return own.iter().map(|id| &**id).collect();
    }
    let mut shared_folders = BTreeSet::new();
    for id in estimate.drift.keys().filter(|id| !own.contains(*id)) {
        shared_folders.extend(folders_of(id));
    }
    let mut paths = BTreeSet::new();
    for id in own {
        let own_folder = folders_of(id).find(|folder| !shared_folders.contains(folder));
        paths.insert(own_folder.unwrap_or(id));
    }
    paths
}

/// The folders above `id`, outermost first and without the root.
fn folders_of(id: &str) -> impl Iterator<Item = &str> {
    id.match_indices('/').map(|(end, _)| &id[..end])
}
