//! One agent's turn in a build: send what can be sent, and take the next share.

use std::collections::BTreeSet;
use std::time::Duration;

use super::board::{Board, Terms};
use super::drain::{self, Drained};
use super::share::{self, Share};
use crate::base::{Error, Result, Status};
use crate::index::layout::META_VOLUME;
use crate::index::{Need, Snapshot, Tree};
use crate::maintain::carry;
use crate::maintain::contract::Contract;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::{Order, Task};
use crate::maintain::outcome::{BuildProgress, NoShare, Outcome};
use crate::maintain::sheet::{Briefing, Occasion, Sheet};
use crate::maintain::write::Session;
use crate::store::{Lock, workspace};

/// What comes of taking a share.
enum Lent {
    Share(Box<Sheet>),
    /// Some of its files turned out to have a line already, which is now a draft.
    Carried,
    Nothing,
}

/// Lends the caller a share.
pub fn claim(session: &mut Session, terms: Terms) -> Result<Outcome> {
    match open_board(session)? {
        Drained::Closed(closing) => return Ok(Outcome::Closed(closing, None)),
        Drained::RestIsForOne => {
            return Ok(Outcome::NoShare(
                NoShare::RestIsForOne,
                BuildProgress::default(),
            ));
        }
        Drained::Empty | Drained::Busy(_) => {}
    }
    let author = session.author;
    let agent = Board::change(author.repo, |board| board.enrol(author.caller.agent, terms))?;
    match lend(session, &agent, 0)? {
        Lent::Share(sheet) => Ok((*sheet).into()),
        Lent::Carried | Lent::Nothing => go_on(session, &agent, 0),
    }
}

/// What follows the saving of `saved` lines of `agent`'s.
pub fn go_on(session: &mut Session, agent: &str, saved: usize) -> Result<Outcome> {
    // The share is taken afterwards, so that it does not lie idle while this agent writes for the others.
    let drained = loop {
        let drained = drain::drain(session)?;
        if let Drained::Closed(closing) = drained {
            return Ok(Outcome::Closed(closing, None));
        }
        match lend(session, agent, saved)? {
            Lent::Share(sheet) => return Ok((*sheet).into()),
            Lent::Carried => {}
            Lent::Nothing => break drained,
        }
    };
    let progress = Board::load(session.author.repo)?.progress(session.author.repo)?;
    let why = match drained {
        Drained::Busy(holder) if holder.drains => NoShare::OtherWritesDrafts(holder.name),
        Drained::Busy(holder) => {
            let message = format!("the drafts are saved, and wait for {}", holder.name);
            return Err(Error::no(Status::WriterBusy, message));
        }
        Drained::RestIsForOne => NoShare::RestIsForOne,
        _ if progress.claimed > 0 => NoShare::OthersHold(progress.claimed),
        _ if progress.drafted > 0 => NoShare::RestIsForOne,
        _ => NoShare::BuildEnded,
    };
    Ok(Outcome::NoShare(why, progress))
}

/// Lists the pending files, unless that is done.
fn open_board(session: &mut Session) -> Result<Drained> {
    let repo = session.author.repo;
    if Board::load(repo)?.is_open {
        return Ok(Drained::Empty);
    }
    let patience = session
        .author
        .caller
        .time_left()
        .unwrap_or(Duration::from_secs(900));
    let busy = Error::no(
        Status::WriterBusy,
        "another agent is still listing the pending files",
    );
    let _lock =
        Lock::try_for(&workspace::open(repo)?.join("listing.lock"), patience)?.ok_or(busy)?;
    if Board::load(repo)?.is_open {
        return Ok(Drained::Empty);
    }
    let writer = session.lock.wait()?;
    drain::as_writer(session, writer, true)
}

fn lend(session: &Session, agent: &str, saved: usize) -> Result<Lent> {
    let repo = session.author.repo;
    let Some(Share { work, is_first }) =
        Board::change(repo, |board| share::lend(repo, board, agent))??
    else {
        return Ok(Lent::Nothing);
    };
    // A file may have gone back to earlier bytes since the build listed it.
    carry::offer(session.author, &session.limits, &work.tasks)?;
    let drafts = Drafts::load(repo)?;
    if work.tasks.iter().any(|task| drafts.answer(task).is_some()) {
        return Ok(Lent::Carried);
    }
    // Orphans are not lent. They are there for the files of the share that have moved.
    let entries = Snapshot::read(repo)?.entries;
    let mut gone = BTreeSet::from_iter(
        entries
            .ids()
            .filter(|id| !id.is_table() && !repo.has(id))
            .cloned(),
    );
    gone = &gone - &repo.hidden_among(&gone)?;
    let rest = gone
        .into_iter()
        .map(|id| Task::new(id, Need::Orphan))
        .collect();
    let order = Order {
        agent: Some(agent.to_owned()),
        is_share: true,
        work,
        rest,
        ..Order::default()
    };
    let mut sheet = Sheet::issue(session.author, order, Occasion::Share(saved))?;
    if is_first {
        Board::change(repo, |board| {
            board
                .agents
                .entry(agent.to_owned())
                .or_default()
                .has_contract = true
        })?;
        let contract = Some(Contract::Own(repo.text(META_VOLUME)?));
        sheet.briefing = Some(Briefing {
            contract,
            limits: session.limits.clone(),
        });
    }
    Ok(Lent::Share(Box::new(sheet)))
}
