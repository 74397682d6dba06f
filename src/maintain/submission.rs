//! Takes a reply in: reads it, saves its good lines, and decides whether aoci is needed yet.

use std::collections::BTreeSet;

use super::carry;
use super::drafts::{Author, Drafts};
use super::job::Job;
use super::order::{Order, Task};
use super::ordering::Answered;
use super::reply::{self, Accepted};
use super::sheet::{Occasion, Sheet};
use super::write::Start;
use crate::base::{Error, Next, Result, Status};
use crate::index::{Digest, Limits, Need, ObjectId, Snapshot};
use crate::store::Repo;

/// A reply, read against its order.
pub struct Submission {
    pub order: Option<Order>,
    pub accepted: Accepted,
    /// How many lines it has.
    pub lines: usize,
    digest: Digest,
    limits: Limits,
}

/// Which order a reply answers.
#[derive(Clone, Copy, Debug)]
pub enum Against {
    Order(usize),
    Latest,
    Nothing,
}

/// What follows the saving of a reply.
pub enum Routed {
    /// The author has more to write first.
    Back(Box<Sheet>),
    /// With the command that goes on after a pause or a fault.
    ToAoci(Job, Next),
}

impl Submission {
    /// Changes nothing. `name` says where `text` came from.
    pub fn read(
        author: Author,
        limits: &Limits,
        text: &str,
        name: &str,
        against: Against,
    ) -> Result<Self> {
        let (lines, digest) = (reply::parse(text, name)?, Digest::of(text));
        let order = match against {
            Against::Order(number) => Some(Order::load(author.repo, number)?),
            Against::Latest => Order::latest(author.repo, author.caller.agent, Some(digest))?,
            Against::Nothing => None,
        };
        if lines.is_empty() {
            return Err(Error::usage(
                Status::EmptyReply,
                format!("{name} has no lines"),
            ));
        }
        let accepted = reply::accept(author.repo, limits, order.as_ref(), &lines)?;
        Ok(Self {
            order,
            accepted,
            lines: lines.len(),
            digest,
            limits: limits.clone(),
        })
    }

    /// Saves the good lines as drafts, and the others as text. `partial` does not wait for the rest of a batch.
    pub fn save(self, author: Author, partial: bool) -> Result<Routed> {
        let Self {
            order,
            accepted,
            digest,
            limits,
            ..
        } = self;
        let Some(order) = order else {
            let error = Error::usage(Status::NoOrder, "this agent has no work order to answer");
            return Err(error.next(Next::maintain()));
        };
        author.change_drafts(|drafts| {
            for (_, draft) in accepted.drafts.values() {
                drafts.put(draft.clone());
            }
        })?;
        carry::note_typed(
            author.repo,
            accepted.drafts.values().map(|(_, draft)| draft),
        );
        carry::note_moves(author.repo, &accepted.moves);
        author.keep_unused(&accepted.refused)?;
        author.keep_unused(&accepted.ignored)?;
        // Since the order, its other files may have been described on another branch.
        carry::offer(author, &limits, &unanswered(author.repo, &order)?)?;
        if accepted.faults.is_empty() {
            let numbers = accepted
                .drafts
                .into_iter()
                .map(|(path, (number, _))| (path, number))
                .collect();
            return route(
                author,
                Answered {
                    order,
                    digest: Some(digest),
                    numbers,
                },
                partial,
            );
        }
        let (is_share, again) = (order.is_share, order.submit("--resume", author.caller));
        let refusal = Box::new(refusal(author, order, accepted)?);
        Ok(if is_share {
            Routed::ToAoci(Job::RefusedShare(refusal), again)
        } else {
            Routed::Back(refusal)
        })
    }
}

/// Goes on from the saved drafts.
pub fn resume(author: Author, number: Option<usize>, partial: bool) -> Result<Routed> {
    let order = match number {
        Some(number) => Some(Order::load(author.repo, number)?),
        None => Order::latest(author.repo, author.caller.agent, None)?,
    };
    match order {
        Some(order) => route(
            author,
            Answered {
                order,
                digest: None,
                numbers: Default::default(),
            },
            partial,
        ),
        None => Ok(Routed::ToAoci(
            Job::Alone(Start::Maintain, None),
            Next::maintain(),
        )),
    }
}

fn route(author: Author, answered: Answered, partial: bool) -> Result<Routed> {
    let (order, saved) = (&answered.order, answered.numbers.len());
    let again = order.submit("--resume", author.caller);
    if order.is_share {
        let agent = order.agent.clone().unwrap_or_default();
        return Ok(Routed::ToAoci(Job::Share { agent, saved }, again));
    }
    let (work, open) = (&order.work, unanswered(author.repo, order)?);
    let is_live_batch = work.is_batch() && work.entries().all(|task| task.is_current(author.repo));
    let is_review = work.has(Need::Review);
    let waits = answered.digest.is_some() && (!partial || is_review);
    if is_live_batch && waits && open.iter().any(|task| task.need.takes_entry()) {
        let sheet = Sheet::again(author, answered.order, Occasion::Incomplete(saved))?;
        return Ok(Routed::Back(Box::new(sheet)));
    }
    let start = if partial && !is_review {
        Start::DriftLists
    } else if is_live_batch {
        Start::Saved(work.clone())
    } else if is_review {
        Start::Pass
    } else if work.is_batch() || work.bindings.review.is_some() {
        Start::Maintain
    } else if open.is_empty() {
        Start::Answered
    } else {
        Start::DriftLists
    };
    let job = Job::Alone(start, Some(Box::new(answered)));
    Ok(Routed::ToAoci(
        job,
        again.words(partial.then_some("--partial")),
    ))
}

/// The tasks of `order` that have no draft and are not in the index either.
fn unanswered(repo: &Repo, order: &Order) -> Result<Vec<Task>> {
    let (drafts, mut open) = (Drafts::load(repo)?, order.work.tasks.clone());
    open.retain(|task| drafts.answer(task).is_none());
    if !open.is_empty() {
        let snapshot = Snapshot::read(repo)?;
        open.retain(|task| !task.is_done(&snapshot));
    }
    Ok(open)
}

fn refusal(author: Author, order: Order, accepted: Accepted) -> Result<Sheet> {
    let (repo, open) = (author.repo, unanswered(author.repo, &order)?);
    let is_optional = |path: &ObjectId| order.rest.iter().any(|task| task.path == *path);
    let is_mendable = accepted
        .faults
        .iter()
        .any(|remark| remark.path.as_ref().is_some_and(is_optional));
    let next = if !open.is_empty() || is_mendable {
        order.submit("FILE", author.caller)
    } else if Drafts::load(repo)?.all().len() > 0 {
        order.submit("--resume", author.caller)
    } else {
        // The order has no use for these lines, and only a pass can replace an entry that is up to date.
        let paths: Option<BTreeSet<_>> = accepted
            .faults
            .iter()
            .map(|fault| fault.path.as_ref())
            .collect();
        let snapshot = Snapshot::read(repo)?;
        match paths.filter(|paths| paths.iter().all(|path| snapshot.is_current(path))) {
            Some(paths) => Next::driver(["preset", "optimize", "--"]).words(paths),
            None => Next::maintain(),
        }
    };
    let (refused, saved) = (accepted.refused.len(), accepted.drafts.len());
    let occasion = Occasion::Refused {
        faults: accepted.faults,
        refused,
        saved,
    };
    Ok(Sheet {
        next,
        ..Sheet::again(author, order, occasion)?
    })
}
