//! The loop of maintenance: ask what aoci wants, send the drafts for it, and stop at the first thing that has none.

use crate::aoci::maintain::Pass;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::gate::blockers;
use crate::maintain::drafts::{Drafts, UNUSED};
use crate::maintain::order::work::{Item, Work};
use crate::maintain::write::proof::Closing;
use crate::maintain::write::send::Sent;
use crate::maintain::write::session::Session;
use crate::maintain::write::{drift_list as lists, proof, retire as tidy, round, survey};

/// How often in a row the ground may move before we give up.
pub const ATTEMPTS: usize = 4;

/// How the loop learns its first work.
#[derive(Debug)]
pub enum Start {
    Maintain,
    /// Opens a pass if none is open.
    Optimize(Vec<String>),
    /// Goes on with the open pass, and opens none.
    Pass,
    /// Replaces the open pass.
    Restart,
    /// The drift lists, without asking for a batch.
    Lists,
    /// A batch that aoci issued earlier. It refuses one that is out of date, so asking again would only cost time.
    Saved(Work),
}

#[derive(Debug)]
pub enum End {
    Closed(Closing),
    /// Some of it has no draft.
    Open(Work),
}

pub fn run(session: &mut Session, mut start: Start) -> Result<End> {
    let optimizing = match &start {
        Start::Optimize(_) | Start::Pass | Start::Restart => true,
        Start::Saved(work) => work.is_review(),
        Start::Maintain | Start::Lists => false,
    };
    let repo = session.ctx.repo()?;
    let (mut misses, mut cause) = (0, String::new());
    while misses < ATTEMPTS {
        let (before, is_fresh) = (session.tally, !matches!(start, Start::Saved(_)));
        let from = std::mem::replace(
            &mut start,
            if optimizing {
                Start::Pass
            } else {
                Start::Maintain
            },
        );
        let work = next_work(session, from)?;
        tidy::rescued(session.ctx)?;
        let sent = match work {
            None => Sent::Applied {
                aligned: true,
                proof: None,
            },
            Some(work) => {
                stop_if_reissued(session, work.items.iter().filter(|_| is_fresh))?;
                match round::run(session, &work)? {
                    None if is_fresh => return Ok(End::Open(work)),
                    Some(Sent::Objected) if work.is_batch() && session.tally == before => {
                        return Ok(End::Open(work));
                    }
                    sent => sent.unwrap_or(Sent::Objected),
                }
            }
        };
        match sent {
            Sent::Applied {
                aligned: true,
                proof,
            } if !(optimizing && Pass::open(repo).is_some()) => {
                if let Some(closing) = proof::close(session, proof)? {
                    return Ok(End::Closed(closing));
                }
            }
            Sent::Outdated(why) => cause = why,
            Sent::Applied { .. } | Sent::Objected => {}
        }
        misses = if session.tally == before {
            misses + 1
        } else {
            0
        };
    }
    Err(unsettled(&cause))
}

fn next_work(session: &mut Session, start: Start) -> Result<Option<Work>> {
    match start {
        Start::Saved(work) => Ok(Some(work)),
        Start::Lists => lists::work(session, String::new()),
        Start::Optimize(objects) => survey::optimize(session, &objects),
        Start::Restart => survey::restart(session),
        Start::Pass if Pass::open(session.ctx.repo()?).is_some() => {
            match survey::optimize(session, &[]) {
                // A file was edited meanwhile, and the pass waits for that.
                Err(error) if error.status == Status::NotAligned => survey::maintain(session),
                outcome => outcome,
            }
        }
        Start::Pass | Start::Maintain => survey::maintain(session),
    }
}

pub fn unsettled(cause: &str) -> Error {
    Error::no(
        Status::WriteConflict,
        format!("aoci refused the write {ATTEMPTS} times in a row"),
    )
    .detail(cause)
}

/// Fails if aoci asks again for something that it has just accepted, which would otherwise go on for ever.
pub fn stop_if_reissued<'a>(
    session: &Session,
    items: impl IntoIterator<Item = &'a Item>,
) -> Result<()> {
    let again: Vec<_> = items
        .into_iter()
        .filter_map(|item| session.has_applied(item))
        .collect();
    if again.is_empty() {
        return Ok(());
    }
    Drafts::change(session.ctx, |drafts| {
        again.iter().for_each(|draft| drafts.set_aside(draft))
    })?;
    let headline = format!(
        "aoci accepted {}, and asks again for the unchanged source",
        text::count(again.len(), "line")
    );
    let error = again
        .iter()
        .fold(Error::no(Status::Reissued, headline), |error, draft| {
            error.detail(text::inline(&draft.path))
        });
    let error = error.detail(format!(
        "It cannot keep an entry under such a name. The text is in {UNUSED}."
    ));
    let exclude = again
        .iter()
        .fold(Next::driver(["scope", "exclude", "--"]), |next, draft| {
            next.word(&draft.path)
        });
    Err(blockers::needs_person(
        error,
        format!(
            "rename the file, or leave it out: {}",
            session.ctx.spell(&exclude)
        ),
    ))
}
