//! Maintenance by one agent: runs the write loop, and ends with an order or the closing proof.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::claims::Board;
use super::contract::Contract;
use super::drafts::{Author, Draft, Drafts, Via};
use super::order::{Order, Task, Worklist};
use super::outcome::Outcome;
use super::sheet::{Briefing, Occasion, Sheet};
use super::write::{self, DriftList, End, Session, Start, Survey};
use super::{carry, merge};
use crate::base::{Error, Result, Status};
use crate::gate::{Estimate, blockers};
use crate::git::{Git, Operation, Sides};
use crate::index::{Digest, Entry, Need, ObjectId, Snapshot};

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
    if matches!(start, Start::Maintain) && answered.is_none() {
        carry_open_merge(session)?;
        if let Some(work) = plain_drift(session)? {
            return issue(session, work, None).map(Outcome::from);
        }
    }
    finish(session, start, answered, false)
}

/// Settles the index after Git has merged the sources of `named` commits, or of the last merge.
pub fn merge(session: &mut Session, named: Option<[String; 2]>) -> Result<Outcome> {
    let repo = session.author.repo;
    let Some(git) = &repo.git else {
        return Err(Error::usage(
            Status::BadUsage,
            format!("merge needs Git, and {} is not in Git", repo.root),
        ));
    };
    session.writer = Some(session.lock.wait()?);
    merge::require_resolved(git)?;
    let mut sides = git.last_merge()?;
    if let Some([ours, theirs]) = named {
        let operation = sides.map_or(Operation::Committed, |found| found.operation);
        sides = Some(Sides {
            operation,
            ..git.sides(ours, theirs)?
        });
    }
    if let Some(sides) = &sides {
        // A write that was killed has left the index as only its own request can close it.
        if !repo.open_transactions().is_empty() {
            write::replay(session)?;
        }
        merge::prepare(session.author, git, sides)?;
        carry_sides(session, git, sides)?;
    }
    finish(session, Start::DriftLists, None, true)
}

/// For an author who has taken one side's index by hand.
fn carry_open_merge(session: &Session) -> Result<()> {
    let repo = session.author.repo;
    // Where Git does not work, aoci's report says why.
    let Some((git, sides)) = repo
        .git
        .as_ref()
        .and_then(|git| Some((git, git.open_merge().ok()??)))
    else {
        return Ok(());
    };
    if !repo.open_transactions().is_empty() {
        return Ok(());
    }
    if !Snapshot::read(repo)?.is_whole() {
        return Err(blockers::diagnose(repo, ""));
    }
    merge::require_resolved(git)?;
    carry_sides(session, git, &sides)
}

fn carry_sides(session: &Session, git: &Git, sides: &Sides) -> Result<()> {
    let here = Estimate::of(session.author.repo, session.aoci.version())?;
    carry::from_sides(session.author, &session.limits, git, sides, &here)
}

/// The work, if the snapshot can tell it and its author is needed before aoci is.
fn plain_drift(session: &Session) -> Result<Option<Worklist>> {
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

/// Runs the write loop. `stages` has the index staged at its end even if Git does not wait for that.
fn finish(
    session: &mut Session,
    start: Start,
    answered: Option<&Answered>,
    stages: bool,
) -> Result<Outcome> {
    let (repo, ended) = (
        session.author.repo,
        write::run(session, &mut Survey::new(start)),
    );
    write::mind_relations(session)?;
    if let Some(Answered { order, digest, .. }) = answered {
        Order::record(session.author.repo, order.number, |done| {
            *done += session.tally
        });
        // A command that goes on from a pause tells what the whole order has done.
        if digest.is_none() {
            session.tally += order.done;
        }
    }
    // A want of database evidence or of hidden files is this checkout's, and must not hold up a merge.
    let is_local =
        |error: &Error| [Status::EvidenceRequired, Status::SparseCheckout].contains(&error.status);
    if let Err(error) = &ended
        && is_local(error)
        && merge::conclude(repo, stages)?.is_some()
    {
        return Err(error
            .clone()
            .detail("The index's files are merged and staged all the same."));
    }
    match ended? {
        End::Open(work) => issue(session, work, answered).map(Outcome::from),
        End::Closed(closing) => {
            // A shared build can end this way too.
            Board::change(session.author.repo, Board::close)?;
            Ok(Outcome::Closed(closing, merge::conclude(repo, stages)?))
        }
    }
}

fn issue(session: &mut Session, work: Worklist, answered: Option<&Answered>) -> Result<Sheet> {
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
