//! Answers tasks from the journal and from history.

use std::collections::BTreeSet;

use super::mentions::Digests;
use super::{history, journal};
use crate::base::{Notice, Result};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Limits, Need, ObjectId, Role, Snapshot};
use crate::maintain::drafts::{Author, Draft, Drafts, Via};
use crate::maintain::order::Task;

/// Makes a draft for each of `tasks` whose bytes were described or reviewed before.
pub fn offer(author: Author, limits: &Limits, tasks: &[Task]) -> Result<()> {
    let (repo, held) = (author.repo, Drafts::load(author.repo)?);
    let mut open = Vec::from_iter(tasks);
    open.retain(|task| {
        matches!(task.need, Need::New | Need::Changed | Need::Observed)
            && task.digest.is_some()
            && held.get(&task.path).is_none_or(|draft| !draft.is_for(task))
    });
    if open.is_empty() {
        return Ok(());
    }

    let digests = Digests::of(repo, &open);
    let known = journal::read(repo, &digests);
    let from_journal = |task: &Task| {
        let is_its = |known: &&journal::Known| {
            known.path == task.path && digests.has(&task.path, known.digest)
        };
        Some(known.iter().find(is_its)?.line.clone())
    };
    take(author, limits, &mut open, None, from_journal)?;

    open.retain(|task| !task.path.is_table());
    let Some(git) = repo
        .git
        .as_ref()
        .filter(|_| !open.is_empty())
        .map(|git| git.offline())
    else {
        return Ok(());
    };
    // Without its history a file is simply asked for.
    for commit in history::commits_with(&git, &Digests::of(repo, &open)).unwrap_or_default() {
        let tree = git.tree(&commit);
        let Some(then) = Snapshot::read(&tree).ok().filter(Snapshot::is_whole) else {
            continue;
        };
        let from_commit = |task: &Task| match task.need {
            Need::Observed => then.covers(repo, &task.path, Role::Observe).then_some(None),
            _ => Some(Some(then.entry_for(repo, &task.path)?.clone())),
        };
        take(author, limits, &mut open, Some(&commit), from_commit)?;
        if open.is_empty() {
            break;
        }
    }
    Ok(())
}

/// Takes out of `open` what `find` has a line or a review for. `commit` is where it looks.
fn take(
    author: Author,
    limits: &Limits,
    open: &mut Vec<&Task>,
    commit: Option<&str>,
    find: impl Fn(&Task) -> Option<Option<Entry>>,
) -> Result<()> {
    let (mut drafts, moves) = (Vec::new(), journal::PastMoves::of(author.repo));
    for task in open.iter() {
        let fits = |line: &Option<Entry>| match line {
            Some(line) => task.need.takes_entry() && is_allowed(limits, &task.path, line),
            None => task.need == Need::Observed,
        };
        let found = find(task).map(|line| line.map(|line| moves.follow(line)));
        if let Some(line) = found.filter(|line| fits(line) && task.is_current(author.repo)) {
            drafts.push(Draft::new(
                &task.path,
                task.need,
                task.digest,
                line,
                Via::Carried,
            ));
        }
    }
    if drafts.iter().any(|draft| draft.need == Need::New) {
        leave_moves(author, &mut drafts)?;
    }
    let taken = BTreeSet::from_iter(drafts.iter().map(|draft| &draft.path));
    open.retain(|task| !taken.contains(&task.path));
    save(author, commit, drafts)
}

/// A file that has moved back is left to a `move` line, which also mends each R that names it. Written before its
/// orphan is removed, its entry would be a twin.
fn leave_moves(author: Author, drafts: &mut Vec<Draft>) -> Result<()> {
    let (entries, held) = (
        Snapshot::read(author.repo)?.entries,
        Drafts::load(author.repo)?,
    );
    let is_orphan = |id: &ObjectId| {
        !id.is_table()
            && !author.repo.has(id)
            && held.get(id).is_none_or(|draft| draft.need != Need::Orphan)
    };
    let orphans = Vec::from_iter(
        entries
            .iter()
            .filter(|(id, _)| is_orphan(id))
            .map(|(_, entry)| entry),
    );
    drafts.retain(|draft| {
        draft
            .line
            .as_ref()
            .is_none_or(|line| !orphans.contains(&line))
    });
    Ok(())
}

/// The tag dictionary or the limits may have changed since it was written.
pub fn is_allowed(limits: &Limits, id: &ObjectId, line: &Entry) -> bool {
    rules::check(
        line,
        Subject {
            id,
            existing: Some(line),
            lines: None,
        },
        limits,
    )
    .faults
    .is_empty()
}

/// Saves carried drafts, and says where they are from.
pub fn save(author: Author, commit: Option<&str>, mut drafts: Vec<Draft>) -> Result<()> {
    if drafts.is_empty() {
        return Ok(());
    }
    author.change_drafts(|held| {
        // What was typed for the same bytes is newer.
        drafts.retain(|draft| {
            held.get(&draft.path).is_none_or(|held| {
                (held.digest, held.need.kind()) != (draft.digest, draft.need.kind())
            })
        });
        drafts.iter().for_each(|draft| held.put(draft.clone()));
    })?;
    let paths = Vec::from_iter(drafts.iter().map(|draft| draft.path.to_string()));
    if !paths.is_empty() {
        author.caller.tell(Notice::Carried {
            commit: commit.map(String::from),
            paths,
        });
    }
    Ok(())
}
