//! Never asks twice: what was written, kept or reviewed for a file's present bytes becomes a draft again.
//!
//! The store of lines has this checkout's own work, and the indexes of other commits have every branch's. Both are
//! asked the same question, [`line::fitting`].

use std::collections::{BTreeMap, BTreeSet};

use super::order::Task;
use super::session::Checkout;
use crate::base::{Notice, Result};
use crate::git::Git;
use crate::index::layout::WRITTEN;
use crate::index::line::{self, FileVersion, Kind, Origin, Source};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Limits, Line, Need, ObjectId, Snapshot};

/// The Baselines that are searched add up to no more than this, so a large index does not make an order slow.
const SEARCHED_BYTES: usize = 24 << 20;
/// How much of that is in memory at once.
const BYTES_IN_MEMORY: usize = 4 << 20;
const MOST_COMMITS: usize = 200;
/// This many of this branch's last commits, and of other branches' tips, are searched before all others.
const NEAREST_COMMITS: usize = 8;
/// The most commits whose whole index is read.
const MOST_INDEXES: usize = 20;
/// The most commits that are read for one file. The digest of a copy is in every Baseline, under its original's path.
const MOST_TRIES: usize = 3;

/// A task that has no line yet, with the version of its file that a line has to fit.
type OpenTask<'a> = (&'a Task, FileVersion);

/// Makes a draft for each of `tasks` whose bytes were described or reviewed before.
pub fn offer(checkout: &mut Checkout, tasks: &[Task]) -> Result<()> {
    let mut open = Vec::new();
    for task in tasks {
        let can_be_carried = matches!(task.need, Need::New | Need::Changed | Need::Observed);
        let stored = checkout.lines.get(&task.path);
        if can_be_carried && !stored.is_some_and(|line| task.is_answered_by(line)) {
            open.extend(listed_version(checkout, task).map(|version| (task, version)));
        }
    }
    let drafts = find_drafts(checkout, &checkout.lines, &mut open)?;
    save(checkout, None, drafts)?;

    open.retain(|(task, _)| !task.path.is_table());
    let repo = checkout.repo;
    let Some(git) = repo.git.as_ref().filter(|_| !open.is_empty()) else {
        return Ok(());
    };
    let git = git.offline();
    // Where Git cannot search its history, the files are simply asked for.
    for commit in commits_that_may_fit(&git, &open).unwrap_or_default() {
        let tree = git.tree(&commit);
        let Some(index) = Snapshot::read(&tree).ok().filter(Snapshot::is_whole) else {
            continue;
        };
        let drafts = find_drafts(checkout, &index, &mut open)?;
        save(checkout, Some(&commit), drafts)?;
        if open.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The version that `task` lists. `None` if the file is gone or has changed again.
fn listed_version(checkout: &Checkout, task: &Task) -> Option<FileVersion> {
    let digest = task.digest?;
    if task.path.is_table() {
        let folded = None;
        return Some(FileVersion { digest, folded });
    }
    FileVersion::of(checkout.repo, &task.path).filter(|version| version.digest == digest)
}

/// A draft for each task that `source` has a line for. Those tasks are taken out of `open`.
fn find_drafts(
    checkout: &Checkout,
    source: &dyn Source,
    open: &mut Vec<OpenTask>,
) -> Result<Vec<Line>> {
    let mut drafts = Vec::new();
    for (task, version) in open.iter() {
        let Some(found) = line::fitting(source, &task.path, *version) else {
            continue;
        };
        let entry = found.entry().cloned();
        let entry = entry.map(|entry| checkout.lines.follow_moves(checkout.repo, entry));
        if let Some(entry) = &entry
            && !is_allowed(&checkout.limits, &task.path, entry)
        {
            continue;
        }
        if let Some(kind) = Kind::answering(task.need, entry) {
            drafts.push(Line::new(&task.path, task.digest, kind, Origin::Carried));
        }
    }
    if drafts.iter().any(|line| matches!(line.kind, Kind::New(_))) {
        leave_out_moved_files(checkout, &mut drafts)?;
    }
    let found: BTreeSet<&ObjectId> = drafts.iter().map(|line| &line.path).collect();
    open.retain(|(task, _)| !found.contains(&task.path));
    Ok(drafts)
}

/// A file that has moved back is left to a `move` line, which also mends each R that names it.
///
/// It is known by an orphan that has the same entry. Writing that entry first would give two files the same line.
fn leave_out_moved_files(checkout: &Checkout, drafts: &mut Vec<Line>) -> Result<()> {
    let index = checkout.index()?;
    let mut orphan_entries = BTreeSet::new();
    for (path, entry) in index.entries.iter() {
        let stored = checkout.lines.get(path);
        let is_being_removed = stored.is_some_and(|line| line.kind == Kind::Remove);
        if !path.is_table() && !checkout.repo.has(path) && !is_being_removed {
            orphan_entries.insert(entry.to_string());
        }
    }
    drafts.retain(|line| {
        line.entry()
            .is_none_or(|entry| !orphan_entries.contains(&entry.to_string()))
    });
    Ok(())
}

/// True if `entry` passes today's tag dictionary and limits, which may have changed since it was written.
pub fn is_allowed(limits: &Limits, id: &ObjectId, entry: &Entry) -> bool {
    let subject = Subject {
        id,
        existing: Some(entry),
        lines: None,
    };
    rules::check(entry, subject, limits).faults.is_empty()
}

/// Stores carried drafts, and tells the caller that they are from `commit`, or else from this checkout.
pub fn save(checkout: &mut Checkout, commit: Option<&str>, drafts: Vec<Line>) -> Result<()> {
    if drafts.is_empty() {
        return Ok(());
    }
    let mut paths = Vec::new();
    checkout.change_lines(|lines| {
        for draft in drafts {
            // A line that is already stored for the same bytes is newer.
            let is_answered = match (lines.get(&draft.path), draft.kind.need()) {
                (Some(stored), Some(need)) => stored.answers(need, draft.digest),
                _ => false,
            };
            if !is_answered {
                paths.push(draft.path.to_string());
                lines.put(draft);
            }
        }
    })?;
    if !paths.is_empty() {
        let commit = commit.map(String::from);
        checkout.caller.tell(Notice::Carried { commit, paths });
    }
    Ok(())
}

/// The commits whose Baseline has the digest of an `open` task, the nearest first.
///
/// Parsing every Baseline would be slow, so each is only scanned for strings that are one of the digests.
fn commits_that_may_fit(git: &Git, open: &[OpenTask]) -> Result<Vec<String>> {
    let mut paths_by_digest: BTreeMap<String, Vec<&ObjectId>> = BTreeMap::new();
    for (task, version) in open {
        for digest in [Some(version.digest), version.folded].into_iter().flatten() {
            let paths = paths_by_digest.entry(digest.into()).or_default();
            paths.push(&task.path);
        }
    }

    let mut found = Vec::new();
    let mut tries: BTreeMap<&ObjectId, usize> = BTreeMap::new();
    for group in baselines_to_search(git)?.chunk_by(|a, b| a.group == b.group) {
        let blobs: Vec<String> = group.iter().map(|baseline| baseline.blob.clone()).collect();
        for (baseline, bytes) in group.iter().zip(git.read_all(&blobs)?) {
            let json = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
            let mut paths = BTreeSet::new();
            // Copies of a file repeat its digest.
            let digests = json.split('"').filter(|string| string.len() == 64);
            for string in BTreeSet::from_iter(digests) {
                paths.extend(paths_by_digest.get(string).into_iter().flatten().copied());
            }
            let mut is_worth_reading = false;
            for path in paths {
                let count = tries.entry(path).or_insert(0);
                *count += 1;
                is_worth_reading |= *count <= MOST_TRIES;
            }
            if is_worth_reading {
                found.push(baseline.commit.clone());
            }
        }
    }
    found.truncate(MOST_INDEXES);
    Ok(found)
}

/// The Baseline of one commit.
struct CommittedBaseline {
    commit: String,
    blob: String,
    /// The Baselines of one group are read together.
    group: usize,
}

/// Each distinct Baseline once, the nearest first, as far as [`SEARCHED_BYTES`] goes.
fn baselines_to_search(git: &Git) -> Result<Vec<CommittedBaseline>> {
    let mut commits = git.commits_touching(&WRITTEN, NEAREST_COMMITS)?;
    commits.extend(git.branch_tips(NEAREST_COMMITS)?);
    commits.extend(git.commits_anywhere(&WRITTEN, MOST_COMMITS)?);

    let mut baselines = Vec::new();
    let mut seen = BTreeSet::new();
    let mut bytes = 0;
    for (object, commit) in git.baselines(&commits)?.into_iter().zip(commits) {
        if let Some(object) = object
            && bytes < SEARCHED_BYTES
            && seen.insert(object.id.clone())
        {
            baselines.push(CommittedBaseline {
                commit,
                blob: object.id,
                group: bytes / BYTES_IN_MEMORY,
            });
            bytes += object.size;
        }
    }
    Ok(baselines)
}
