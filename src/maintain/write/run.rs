//! The write loop: ask what is wanted, send the drafts for it, and stop at the first thing that has none.

use super::proof::{self, Closing};
use super::send::{Known, Sent};
use super::session::Session;
use super::source::{Wanted, WorkSource};
use super::{replay, retire, round};
use crate::base::{Error, Result, Status};
use crate::maintain::carry;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::Worklist;

/// How often in a row the ground may move before we give up.
const ATTEMPTS: usize = 4;

#[derive(Debug)]
pub enum End {
    Closed(Closing),
    /// Some of it has no draft.
    Open(Worklist),
}

/// The session must hold the writers' lock.
pub fn run(session: &mut Session, source: &mut dyn WorkSource) -> Result<End> {
    replay::run(session)?;
    retire::settled(session.author)?;
    let (mut misses, mut cause, mut disproved) = (0, String::new(), false);
    while misses < ATTEMPTS {
        let before = session.applied.len();
        // Drafts that arrive from here on are about something newer than what aoci is about to say.
        let earlier = Drafts::load(session.author.repo)?;
        let wanted = source.next(session, std::mem::take(&mut disproved))?;
        let sent = answer(session, &wanted)?;
        let is_still = session.applied.len() == before;
        let has_rewrites = !round::rewrites(session)?.is_empty();
        match (sent, wanted) {
            (Sent::Waits(tasks), _) if is_still => {
                return Ok(End::Open(Worklist {
                    tasks,
                    ..Worklist::default()
                }));
            }
            (Sent::Nothing, Wanted::Fresh(work)) => return Ok(End::Open(work)),
            // A batch goes in whole, so it waits for the line that aoci objects to.
            (Sent::Objected, Wanted::Fresh(work) | Wanted::Saved(work))
                if work.is_batch() && is_still =>
            {
                return Ok(End::Open(work));
            }
            (Sent::Applied(known), _)
                if known > Known::Nothing && !has_rewrites && source.may_close(session) =>
            {
                match proof::close(session, known, &earlier)? {
                    Some(closing) => return Ok(End::Closed(closing)),
                    None => disproved = true,
                }
            }
            (Sent::Outdated(why), _) => cause = why,
            _ => {}
        }
        misses = if is_still { misses + 1 } else { 0 };
    }
    let message = format!("aoci refused the write {ATTEMPTS} times in a row");
    Err(Error::no(Status::WriteConflict, message).detail(cause))
}

/// Sends what there is for `wanted`.
fn answer(session: &mut Session, wanted: &Wanted) -> Result<Sent> {
    let sent = match wanted {
        Wanted::Saved(work) => return round::run(session, work),
        Wanted::Fresh(work) => {
            retire::stop_if_reissued(session, &work.tasks)?;
            carry::offer(session.author, &session.limits, &work.tasks)?;
            round::run(session, work)?
        }
        Wanted::Nothing { checked: true } => Sent::Applied(Known::Checked),
        Wanted::Nothing { checked: false } => Sent::Applied(Known::Aligned),
    };
    // No batch has room for a rewrite, so it goes alone when nothing else is sent.
    let is_idle = match wanted {
        Wanted::Fresh(work) => work.is_batch() && sent == Sent::Nothing,
        _ => true,
    };
    if is_idle && !round::rewrites(session)?.is_empty() {
        return round::run(session, &Worklist::default());
    }
    Ok(sent)
}
