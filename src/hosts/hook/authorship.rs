//! Decides which of a repository's drifted files are one session's own work.
//!
//! A file is the session's if one of its calls named it as changed, or else if it changed while one of its commands
//! ran. It is not if another session named it, or if Git only checked it out.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8Path;

use super::checkpoint::Checkpoint;
use super::folders;
use super::journal::{Call, change_time_ms, path_key};
use super::site::Site;
use super::tool_use::Effect;
use crate::base::{Result, clock};
use crate::gate::Estimate;
use crate::git::{Git, ReflogEntry};
use crate::index::{Digest, Drift, ObjectId, Tree};

const MOST_REFLOG_ENTRIES: usize = 1_000;
/// A larger file is not compared with its commit.
const MOST_BLOB_BYTES: usize = 16 << 20;

/// The calls that have ended since the session's work was last checked.
pub struct Activity {
    pub since_ms: u64,
    pub own: Vec<Call>,
    pub others: Vec<Call>,
}

/// Why a file is taken for the session's work.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// A call named it, and it has not changed since.
    Named,
    /// It changed while a command ran, or again after a call had named it.
    FileTime,
    /// It is gone or has no usable time, and a folder above it changed while a call ran.
    FolderTime,
}

/// The last time at which a session's calls changed each path, by [`path_key`].
type Named<'a> = BTreeMap<&'a str, u64>;

pub fn own_files(
    site: &Site,
    estimate: &Estimate,
    checkpoint: Option<&Checkpoint>,
    activity: &Activity,
) -> Result<BTreeSet<ObjectId>> {
    let judge = Judge::new(site, checkpoint, activity);
    let mut candidates = BTreeMap::new();
    let mut unexplained = Vec::new();
    for (id, drift) in &estimate.drift {
        let is_old = checkpoint.is_some_and(|checkpoint| checkpoint.has_same_drift(site, id));
        // A package with an index of its own answers for its files.
        let is_nested = || folders::holder(&site.root().join(&**id)) != Some(site.root());
        if is_old || is_nested() {
            continue;
        }
        if let Some(evidence) = judge.evidence(id) {
            candidates.insert(id.clone(), evidence);
        } else if *drift == Drift::Missing {
            unexplained.push(id);
        }
    }
    if let Some(git) = &site.tree.repo.git {
        for id in judge.only_checked_out(git, &candidates)? {
            candidates.remove(&id);
        }
    }
    let mut own: BTreeSet<ObjectId> = candidates.into_keys().collect();

    // The files in a moved folder keep their times. They are recognised by the bytes that the removed files had.
    let mut removed_digests = BTreeSet::new();
    for id in own.iter().filter(|id| site.tree.size(id).is_none()) {
        removed_digests.extend(estimate.snapshot.baseline.digest(id));
    }
    if !removed_digests.is_empty() {
        for id in unexplained {
            let digest = site.tree.digest(id);
            if digest.is_some_and(|digest| removed_digests.contains(&digest)) {
                own.insert(id.clone());
            }
        }
    }
    Ok(own)
}

struct Judge<'a> {
    site: &'a Site<'a>,
    checkpoint: Option<&'a Checkpoint>,
    activity: &'a Activity,
    now_ms: u64,
    own_named: Named<'a>,
    others_named: Named<'a>,
    /// The calls that may have changed any file of this repository.
    own_commands: Vec<&'a Call>,
    others_commands: Vec<&'a Call>,
}

impl<'a> Judge<'a> {
    fn new(site: &'a Site, checkpoint: Option<&'a Checkpoint>, activity: &'a Activity) -> Self {
        let reaching = |calls: &'a [Call]| -> Vec<&'a Call> {
            calls
                .iter()
                .filter(|call| call.reaches(site.root()))
                .collect()
        };
        let mut own_commands = reaching(&activity.own);
        // A checkout can bring back the session's stashed or committed work, but only if it did some.
        if own_commands
            .iter()
            .all(|call| call.effect == Effect::Checkout)
        {
            own_commands.clear();
        }
        Self {
            site,
            checkpoint,
            activity,
            now_ms: clock::now_ms(),
            own_named: named(&activity.own),
            others_named: named(&activity.others),
            own_commands,
            others_commands: reaching(&activity.others),
        }
    }

    fn evidence(&self, id: &ObjectId) -> Option<Evidence> {
        let path = self.site.root().join(&**id);
        let changed_ms = self
            .site
            .tree
            .metadata(id)
            .map(|found| change_time_ms(&found));
        // A file that is gone may have gone with a folder.
        let depth = if changed_ms.is_some() { 1 } else { usize::MAX };
        let keys: Vec<String> = path.ancestors().take(depth).map(path_key).collect();
        let last_named_ms = |named: &Named| {
            keys.iter()
                .filter_map(|key| named.get(&**key))
                .max()
                .copied()
        };
        let is_unchanged_since = |time_ms: u64| changed_ms.is_none_or(|changed| changed <= time_ms);

        if let Some(named_ms) = last_named_ms(&self.own_named) {
            if is_unchanged_since(named_ms) {
                return Some(Evidence::Named);
            }
            return Some(Evidence::FileTime);
        }
        if self.own_commands.is_empty()
            || last_named_ms(&self.others_named).is_some_and(is_unchanged_since)
        {
            return None;
        }
        if let Some(changed_ms) = changed_ms
            && (self.activity.since_ms..=self.now_ms).contains(&changed_ms)
        {
            return self
                .ran_command_at(changed_ms)
                .then_some(Evidence::FileTime);
        }

        // A folder's time does not say which file changed, so only a checkpoint can show that this one did.
        self.checkpoint?;
        let folder_ms = self.folder_time_ms(id, changed_ms.is_some())?;
        // One of the session's later edits may have changed the folder again.
        let is_covered_by_edit = self
            .own_commands
            .iter()
            .any(|call| call.began_ms < folder_ms)
            && self
                .activity
                .own
                .iter()
                .any(|call| call.effect == Effect::Nothing && call.was_running_at(folder_ms));
        (self.ran_command_at(folder_ms) || is_covered_by_edit).then_some(Evidence::FolderTime)
    }

    /// True if a command of the session ran at that time. If another session's did too, the one that ended first counts,
    /// because the start of a call is often only a bound.
    fn ran_command_at(&self, time_ms: u64) -> bool {
        let first_end = |calls: &[&Call]| {
            let running = calls.iter().filter(|call| call.was_running_at(time_ms));
            running.map(|call| call.ended_ms).min()
        };
        match (
            first_end(&self.own_commands),
            first_end(&self.others_commands),
        ) {
            (Some(own), Some(other)) => own <= other,
            (Some(_), None) => true,
            (None, Some(_)) => false,
            (None, None) => self
                .own_commands
                .iter()
                .any(|call| call.is_background && call.began_ms < time_ms),
        }
    }

    /// When the nearest folder above a file changed. For a file that `exists`, that is the nearest folder which has
    /// changed recently, as the top of a moved tree has.
    fn folder_time_ms(&self, id: &ObjectId, exists: bool) -> Option<u64> {
        for folder in Utf8Path::new(id.folder()).ancestors() {
            if !self.site.tree.is_real_folder(folder) {
                continue;
            }
            let metadata = self.site.root().join(folder).symlink_metadata().ok()?;
            let time_ms = change_time_ms(&metadata);
            if !exists || time_ms >= self.activity.since_ms {
                return Some(time_ms);
            }
        }
        None
    }

    /// The candidates that are just as a commit has them, where no commit made here in the meantime changed them.
    fn only_checked_out(
        &self,
        git: &Git,
        candidates: &BTreeMap<ObjectId, Evidence>,
    ) -> Result<Vec<ObjectId>> {
        if candidates
            .values()
            .all(|evidence| *evidence == Evidence::Named)
        {
            return Ok(Vec::new());
        }
        let reflog = self.recent_reflog(git)?;
        let has_checked_out = reflog.iter().any(|entry| !entry.is_new_commit)
            || self
                .own_commands
                .iter()
                .any(|call| call.effect == Effect::Checkout);
        // Without a checkout, the session has itself put the committed bytes back.
        if !has_checked_out {
            return Ok(Vec::new());
        }
        let new_commits: Vec<&str> = reflog
            .iter()
            .filter(|entry| entry.is_new_commit)
            .map(|entry| entry.commit.as_str())
            .collect();
        let committed = git.files_of(&new_commits)?;

        let mut suspects = Vec::new();
        for (id, evidence) in candidates {
            let is_suspect = match evidence {
                Evidence::Named => false,
                Evidence::FileTime => !reflog.is_empty(),
                Evidence::FolderTime => true,
            };
            if is_suspect && !committed.contains(id) {
                suspects.push(id);
            }
        }
        let names: Vec<String> = suspects.iter().map(|id| Git::file("HEAD", id)).collect();
        let mut checked_out = Vec::new();
        // `git diff` would run the repository's filters, so the bytes are compared here.
        for (id, blob) in suspects
            .into_iter()
            .zip(git.read_small(&names, MOST_BLOB_BYTES)?)
        {
            let in_commit = blob.map(|bytes| Digest::of_folded(&bytes));
            let on_disk = self
                .site
                .tree
                .read(id)?
                .map(|bytes| Digest::of_folded(&bytes));
            if in_commit == on_disk {
                checked_out.push(id.clone());
            }
        }
        Ok(checked_out)
    }

    /// The movements of HEAD since the session's work began, newest first.
    fn recent_reflog(&self, git: &Git) -> Result<Vec<ReflogEntry>> {
        let mut reflog = git.reflog(MOST_REFLOG_ENTRIES)?;
        if let Some(checkpoint) = self.checkpoint {
            let old = checkpoint.reflog.as_slice();
            if old.is_empty() {
                return Ok(reflog);
            }
            if let Some(count) = reflog.windows(old.len()).position(|entries| entries == old) {
                reflog.truncate(count);
                return Ok(reflog);
            }
        }
        // The reflog has whole seconds. In the first one, a commit that HEAD then left is taken to be older.
        let first_second = self.activity.since_ms / 1_000;
        let mut recent: Vec<ReflogEntry> = Vec::new();
        let mut has_left = false;
        for entry in reflog {
            if entry.time < first_second || (entry.time == first_second && has_left) {
                break;
            }
            has_left |= !entry.is_new_commit;
            recent.push(entry);
        }
        Ok(recent)
    }
}

fn named(calls: &[Call]) -> Named<'_> {
    let mut named = Named::new();
    for call in calls {
        for key in &call.changed {
            let last_ms = named.entry(key).or_default();
            *last_ms = call.ended_ms.max(*last_ms);
        }
    }
    named
}
