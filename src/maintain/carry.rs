//! Never asks twice: what was written, kept or reviewed for a file's present bytes becomes a draft again.
//!
//! The store of lines has this checkout's own work, and the indexes of other commits have every branch's. Both are
//! asked the same question, [`line::fitting`].

use std::collections::{BTreeMap, BTreeSet};

use super::history::{FileVersions, History};
use super::order::Task;
use super::session::Checkout;
use crate::base::{Notice, Result};
use crate::index::line::{self, FileVersion, Kind, Origin, State};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Limits, Line, Need, ObjectId};
use crate::store::Lines;

/// Makes a draft for each of `tasks` whose bytes were described or reviewed before.
pub fn offer(checkout: &mut Checkout, tasks: &[Task]) -> Result<()> {
    let mut open = BTreeMap::new();
    let mut wanted = FileVersions::new();
    for task in tasks {
        let can_be_carried = matches!(task.need, Need::New | Need::Changed | Need::Observed);
        let stored = checkout.lines.get(&task.path);
        // A merge asks its question although a side has described these bytes.
        let is_asked = |line: &Line| line.is_question() && line.digest == task.digest;
        if can_be_carried
            && !stored.is_some_and(|line| task.is_answered_by(line) || is_asked(line))
            && let Some(version) = listed_version(checkout, task)
        {
            open.insert(&task.path, task);
            wanted.insert(task.path.clone(), version);
        }
    }

    let mut own_lines = Vec::new();
    for (path, version) in &wanted {
        own_lines.extend(line::fitting(&checkout.lines, path, *version));
    }
    let carried = carry_lines(checkout, None, own_lines, &open)?;
    wanted.retain(|path, _| !path.is_table() && !carried.contains(path));

    let repo = checkout.repo;
    let Some(git) = repo.git.as_ref().filter(|_| !wanted.is_empty()) else {
        return Ok(());
    };
    let git = git.offline();
    // Where Git cannot search its history, the files are simply asked for.
    let Ok(history) = History::scan(&git, &wanted) else {
        return Ok(());
    };
    history.find(wanted, &BTreeSet::new(), |commit, lines| {
        carry_lines(checkout, Some(commit), lines, &open)
    })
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

/// Saves a draft of each of the `found` lines that answers its `open` task, and returns their files.
fn carry_lines(
    checkout: &mut Checkout,
    commit: Option<&str>,
    found: Vec<Line>,
    open: &BTreeMap<&ObjectId, &Task>,
) -> Result<BTreeSet<ObjectId>> {
    let mut drafts = Vec::new();
    for line in found {
        let task = open[&line.path];
        let entry = line.entry().cloned();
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
    let paths = drafts.iter().map(|line| line.path.clone()).collect();
    save(checkout, commit, drafts)?;
    Ok(paths)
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
        // An order finds a move by the recorded bytes, which Git's merge of two Baselines may have dropped.
        let is_recorded = index.baseline.files.contains_key(path);
        if is_recorded && !path.is_table() && !checkout.repo.has(path) && !is_being_removed {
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
            if newer_line(lines, &draft).is_none() {
                // The old path of a moved file is not worth telling.
                if draft.origin == Origin::Carried {
                    paths.push(draft.path.to_string());
                }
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

/// The open line that a reply has given for the same work as `carried`. It is newer, and so it stays.
pub fn newer_line<'l>(lines: &'l Lines, carried: &Line) -> Option<&'l Line> {
    let stored = lines.get(&carried.path)?;
    let is_from_a_reply = stored.origin != Origin::Carried && stored.state != State::Shown;
    (is_from_a_reply && stored.answers(carried.kind.need()?, carried.digest)).then_some(stored)
}
