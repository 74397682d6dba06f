//! Maintenance by one agent: runs the write loop, and ends with an order or the closing proof.

use std::collections::BTreeMap;

use serde_json::json;

use super::claims::Board;
use super::drafts::Drafts;
use super::order::{Order, Task, Worklist};
use super::outcome::Outcome;
use super::sheet::{Briefing, Occasion, Sheet};
use super::write::{self, Contract, End, Session, Start, Survey};
use crate::base::Result;
use crate::index::{Digest, ObjectId};

/// The reply that a command brought.
pub struct Answered {
    pub order: Order,
    /// Of its text. `None` when going on from the saved drafts.
    pub digest: Option<Digest>,
    /// The number of each path's line.
    pub numbers: BTreeMap<ObjectId, usize>,
}

pub fn maintain(
    session: &mut Session,
    start: Start,
    answered: Option<&Answered>,
) -> Result<Outcome> {
    session.writer = Some(session.lock.wait()?);
    let ended = write::run(session, &mut Survey::new(start));
    if let Some(Answered { order, digest, .. }) = answered {
        Order::record(session.author.repo, order.number, |done| {
            *done += session.tally
        });
        // A command that goes on from a pause tells what the whole order has done.
        if digest.is_none() {
            session.tally += order.done;
        }
    }
    match ended? {
        End::Open(work) => issue(session, work, answered).map(Outcome::from),
        End::Closed(closing) => {
            // A shared build can end this way too.
            Board::change(session.author.repo, Board::close)?;
            Ok(Outcome::Closed(closing))
        }
    }
}

fn issue(session: &mut Session, work: Worklist, answered: Option<&Answered>) -> Result<Sheet> {
    let (author, drafts) = (session.author, Drafts::load(session.author.repo)?);
    let mut open = work.tasks.clone();
    open.retain(|task| drafts.answer(task).is_none());
    if open.is_empty() {
        return Err(write::no_batch(
            session.refuses_unbound.as_deref().unwrap_or_default(),
        ));
    }
    let follows = answered.and_then(|answered| Some((answered.order.number, answered.digest?)));
    let agent = author.caller.agent.map(str::to_owned);
    let order = Order {
        agent,
        work,
        follows,
        ..Order::default()
    }
    .issue(author.repo)?;
    if !session.objections.is_empty() {
        let mut remarks = std::mem::take(&mut session.objections);
        for remark in &mut remarks {
            remark.line =
                answered.and_then(|answered| answered.numbers.get(remark.path.as_ref()?).copied());
        }
        return Sheet::new(author, order, open, Occasion::Objected(remarks));
    }
    // The contract is told again only for a kind of work that the answered order did not have.
    let kind = |task: &Task| (task.need.kind(), task.path.is_table());
    let known = answered.map_or(&[][..], |answered| &answered.order.work.tasks);
    let mut news: Vec<_> = order.work.tasks.iter().map(kind).collect();
    news.dedup();
    news.retain(|new| known.iter().all(|task| kind(task) != *new));
    let contract = news
        .iter()
        .any(|(need, _)| need.takes_entry())
        .then(|| contract(session))
        .transpose()?;
    let briefing = (!news.is_empty()).then(|| Briefing {
        contract,
        limits: session.limits.clone(),
    });
    let occasion = answered.map_or(Occasion::Asked, |_| Occasion::Following);
    Ok(Sheet {
        briefing,
        ..Sheet::new(author, order, open, occasion)?
    })
}

fn contract(session: &mut Session) -> Result<Contract> {
    match session.contract.take() {
        Some(contract) => Ok(contract),
        None => Ok(Contract::Own(
            session.call("aoci_header", json!({}))?.ok()?.text,
        )),
    }
}
