//! The write loop: ask what is wanted, send the drafts for it, and stop at the first thing that has none.

use super::proof::{self, Closing};
use super::send::{self, Known, Sent};
use super::session::Session;
use super::source::{Wanted, WorkSource};
use super::{retire, round};
use crate::base::{Error, Result, Status};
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
    send::replay(session)?;
    retire::settled(session.author)?;
    let (mut misses, mut cause, mut disproved) = (0, String::new(), false);
    while misses < ATTEMPTS {
        let before = session.tally;
        let wanted = source.next(session, std::mem::take(&mut disproved))?;
        let sent = match &wanted {
            Wanted::Nothing { checked: true } => Sent::Applied(Known::Checked),
            Wanted::Nothing { checked: false } => Sent::Applied(Known::Aligned),
            Wanted::Saved(work) => round::run(session, work)?,
            Wanted::Fresh(work) => {
                retire::stop_if_reissued(session, &work.tasks)?;
                round::run(session, work)?
            }
        };
        match (sent, wanted) {
            (Sent::Nothing, Wanted::Fresh(work)) => return Ok(End::Open(work)),
            // A batch goes in whole, so it waits for the line that aoci objects to.
            (Sent::Objected, Wanted::Fresh(work) | Wanted::Saved(work))
                if work.is_batch() && session.tally == before =>
            {
                return Ok(End::Open(work));
            }
            (Sent::Applied(known), _) if known > Known::Nothing && source.may_close(session) => {
                match proof::close(session, known)? {
                    Some(closing) => return Ok(End::Closed(closing)),
                    None => disproved = true,
                }
            }
            (Sent::Outdated(why), _) => cause = why,
            _ => {}
        }
        misses = if session.tally == before {
            misses + 1
        } else {
            0
        };
    }
    let message = format!("aoci refused the write {ATTEMPTS} times in a row");
    Err(Error::no(Status::WriteConflict, message).detail(cause))
}
