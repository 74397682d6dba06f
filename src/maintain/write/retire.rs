//! Takes out the drafts that the index no longer needs, and brings rescued lines in.

use std::collections::BTreeSet;

use super::session::Session;
use crate::base::{Error, Next, Notice, Result, Status, text};
use crate::gate::rescue;
use crate::index::{Need, Snapshot, Tree};
use crate::maintain::drafts::{Author, Draft, Drafts, Via};
use crate::maintain::order::Task;
use crate::store::workspace::UNUSED;

/// Call it only when aoci has found the Volumes whole. Until the restore the lines are still in them.
pub fn adopt_rescued(author: Author) -> Result<()> {
    let mut lines = rescue::load(author.repo)?;
    if lines.is_empty() {
        return Ok(());
    }
    // Of a merge's two lines for a file, the one about the present source goes in last and stays.
    lines.sort_by_key(|line| author.repo.digest(&line.path) == line.source_sha256);
    author.change_drafts(|drafts| {
        for rescued in lines.iter().cloned() {
            drafts.put(Draft::new(
                &rescued.path,
                Need::Changed,
                rescued.source_sha256,
                Some(rescued.line),
                Via::Typed,
            ));
        }
    })?;
    rescue::forget(author.repo, &lines)?;
    settled(author)
}

/// Drops the drafts whose work is done, as after a repeated command or when another agent was first.
pub fn settled(author: Author) -> Result<()> {
    discard(author, |_| false)
}

/// Drops the `earlier` drafts, and the rescued ones, once the index is aligned without them. Those of an open pass stay.
pub fn leftovers(author: Author, earlier: &Drafts) -> Result<()> {
    discard(author, |draft| {
        draft.need != Need::Review
            && (draft.order == 0
                || earlier
                    .get(&draft.path)
                    .is_some_and(|then| then.line == draft.line))
    })
}

/// Drops the drafts that are settled or `is_over`. Text that the index lacks goes to `unused.txt`.
fn discard(author: Author, is_over: impl Fn(&Draft) -> bool) -> Result<()> {
    let drafts = Drafts::load(author.repo)?;
    if drafts.all().len() == 0 {
        return Ok(());
    }
    let (snapshot, mut unused) = (Snapshot::read(author.repo)?, Vec::new());
    let over: Vec<_> = drafts
        .all()
        .filter(|draft| is_over(draft) || draft.is_settled(&snapshot))
        .collect();
    if over.is_empty() {
        return Ok(());
    }
    author.change_drafts(|held| {
        for draft in over {
            let is_lacking =
                draft.line.is_some() && draft.line.as_ref() != snapshot.entries.get(&draft.path);
            if is_lacking && draft.via.is_typed() {
                held.set_aside(draft);
                unused.push(draft.path.to_string());
            }
            held.retire(draft);
        }
    })?;
    if !unused.is_empty() {
        author.caller.tell(Notice::UnusedLines(unused));
    }
    Ok(())
}

/// Fails if aoci asks again for something that it has just accepted, which would otherwise go on for ever.
pub fn stop_if_reissued(session: &Session, tasks: &[Task]) -> Result<()> {
    let again: Vec<_> = tasks
        .iter()
        .filter_map(|task| session.applied_for(task))
        .collect();
    if again.is_empty() {
        return Ok(());
    }
    session
        .author
        .change_drafts(|drafts| again.iter().for_each(|draft| drafts.set_aside(draft)))?;
    let lines = text::count(again.len(), "line");
    let mut error = Error::no(
        Status::Reissued,
        format!("aoci accepted {lines}, and asks again for the unchanged source"),
    );
    let mut exclude = Next::driver(["scope", "exclude", "--"]);
    for draft in again {
        (error, exclude) = (error.line(&*draft.path, None), exclude.word(&draft.path));
    }
    error = error.detail(format!(
        "It cannot keep an entry under such a name. The text is in {UNUSED}."
    ));
    Err(error.needs_person("rename the file, or leave it out: ", exclude))
}

/// Tells of the entries that name a file which is gone, if this session has removed that file's entry or carried theirs.
pub fn mind_relations(session: &Session) -> Result<()> {
    let (repo, mut gone) = (session.author.repo, BTreeSet::new());
    for draft in &session.applied {
        match &draft.line {
            None => gone.extend([draft.path.clone()]),
            Some(line) if draft.via == Via::Carried => gone.extend(line.named()),
            Some(_) => {}
        }
    }
    gone.retain(|id| !id.is_table() && !repo.has(id));
    if gone.is_empty() {
        return Ok(());
    }
    let (snapshot, drafts) = (Snapshot::read(repo)?, Drafts::load(repo)?);
    let namers = snapshot.entries.namers();
    let mut left = BTreeSet::from_iter(gone.iter().filter_map(|id| namers.get(id)).flatten());
    left.retain(|id| snapshot.is_current(id) && drafts.get(id).is_none());
    if !left.is_empty() {
        session.author.caller.tell(Notice::Dangling(
            left.iter().map(|id| id.to_string()).collect(),
        ));
    }
    Ok(())
}
