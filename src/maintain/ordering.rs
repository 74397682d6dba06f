//! Chooses what one agent's order holds: from the snapshot if that will do, else what the write loop has left open.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::carry;
use super::contract::Contract;
use super::drafts::{Author, Draft, Drafts, Via};
use super::order::{Order, Task, Worklist};
use super::sheet::{Briefing, Occasion, Sheet};
use super::write::{self, DriftList, Session};
use crate::base::Result;
use crate::index::{Digest, Entry, Need, ObjectId};

/// The reply that a command brought.
pub struct Answered {
    pub order: Order,
    /// Of its text. `None` when going on from the saved drafts.
    pub digest: Option<Digest>,
    /// The number of each path's line.
    pub numbers: BTreeMap<ObjectId, usize>,
}

/// The work, if the snapshot can tell it and its author is needed before aoci is.
pub fn plain_drift(session: &Session) -> Result<Option<Worklist>> {
    let (author @ Author { repo, caller }, is_typed) =
        (session.author, |draft: &Draft| draft.via != Via::Carried);
    let is_known = Contract::known(repo, session.aoci.program()).is_some();
    if write::has_unfinished(repo)?
        || Drafts::load(repo)?.all().any(is_typed)
        || (!is_known && session.is_0_2())
    {
        return Ok(None);
    }
    let Some(list) = DriftList::estimate(session)?.filter(|list| list.beyond.is_none()) else {
        return Ok(None);
    };
    // aoci gives its contract with a batch, and 0.1 issues none beside an orphan or a changed test.
    if !is_known && list.others.is_empty() {
        return Ok(None);
    }
    let tasks = list.into_tasks(repo)?;
    carry::offer(author, &session.limits, &tasks)?;
    let drafts = Drafts::load(repo)?;
    if tasks.iter().all(|task| drafts.answer(task).is_some()) {
        return Ok(None);
    }

    // Asked again, an order keeps its batch and its number.
    let latest = Order::latest(repo, caller.agent, None)
        .ok()
        .flatten()
        .filter(|order| !order.is_share);
    let same = latest.filter(|order| versions(order.tasks()) == versions(tasks.iter()));
    Ok(Some(same.map_or(
        Worklist {
            tasks,
            ..Worklist::default()
        },
        |order| order.work,
    )))
}

fn versions<'a>(
    tasks: impl Iterator<Item = &'a Task>,
) -> BTreeSet<(&'a ObjectId, Option<Digest>, Option<String>)> {
    let pending = tasks.filter(|task| task.need != Need::Related && !task.path.is_table());
    pending
        .map(|task| {
            (
                &task.path,
                task.digest,
                task.existing.as_ref().map(Entry::to_string),
            )
        })
        .collect()
}

pub fn issue(session: &mut Session, work: Worklist, answered: Option<&Answered>) -> Result<Sheet> {
    let (author, drafts) = (session.author, Drafts::load(session.author.repo)?);
    if work.tasks.iter().all(|task| drafts.answer(task).is_some()) {
        return Err(write::no_batch(
            session.refuses_unbound.as_deref().unwrap_or_default(),
        ));
    }
    let follows = answered.and_then(|answered| Some((answered.order.number, answered.digest?)));
    let agent = author.caller.agent.map(str::to_owned);
    let order = Order {
        agent,
        rest: beyond(session, &work)?,
        work,
        follows,
        ..Order::default()
    };
    if !session.objections.is_empty() {
        let mut remarks = std::mem::take(&mut session.objections);
        for remark in &mut remarks {
            remark.line =
                answered.and_then(|answered| answered.numbers.get(remark.path.as_ref()?).copied());
        }
        return Sheet::issue(author, order, Occasion::Objected(remarks));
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
        ..Sheet::issue(author, order, occasion)?
    })
}

/// What is pending beside a batch.
fn beyond(session: &Session, work: &Worklist) -> Result<Vec<Task>> {
    if !work.is_batch() || work.has(Need::Review) {
        return Ok(Vec::new());
    }
    let Some(list) = DriftList::estimate(session)? else {
        return Ok(Vec::new());
    };
    let (mut rest, listed) = (
        list.into_tasks(session.author.repo)?,
        BTreeSet::from_iter(work.tasks.iter().map(|task| &task.path)),
    );
    rest.retain(|task| !listed.contains(&task.path));
    carry::offer(session.author, &session.limits, &rest)?;
    Ok(rest)
}

fn contract(session: &mut Session) -> Result<Contract> {
    let repo = session.author.repo;
    if let Some(contract) = session
        .contract
        .take()
        .or_else(|| Contract::known(repo, session.aoci.program()))
    {
        return Ok(contract);
    }
    let contract = Contract::Own(session.call("aoci_header", json!({}))?.ok()?.text);
    contract.keep(repo, session.aoci.program());
    Ok(contract)
}
