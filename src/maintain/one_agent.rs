//! Maintenance by one agent: runs the loop as the writer, and reports an order or the closing proof.

use serde_json::json;

use crate::base::error::Result;
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::maintain::claims::board::Board;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::contract::Contract;
use crate::maintain::order::saved::Order;
use crate::maintain::order::sheet::Briefing;
use crate::maintain::order::work::Work;
use crate::maintain::order::{saved as order, sheet as listing};
use crate::maintain::outcome;
use crate::maintain::write::run::{End, Start};
use crate::maintain::write::session::Session;
use crate::maintain::write::{drift_list as lists, retire as tidy, run as settle};
use crate::store::history;
use crate::store::history::Action;
use crate::store::writer::Writer;

/// The reply that a command brought.
pub struct Answer<'a> {
    pub order: &'a Order,
    /// The digest of its text. `None` when going on from the saved drafts.
    pub digest: Option<String>,
    /// The number of each path's line.
    pub numbers: outcome::Numbers,
}

/// `again` is the command that goes on after a pause or a fault.
pub fn run(ctx: &Context, start: Start, answer: Option<Answer>, again: Next) -> Result<Report> {
    let mut session = Session::new(ctx)?;
    let ended = Writer::wait(ctx)
        .and_then(|writer| session.hold(writer))
        .and_then(|()| tidy::settled(ctx))
        .and_then(|()| settle::run(&mut session, start))
        .and_then(|end| match end {
            End::Closed(closing) => {
                // A shared build can end this way too.
                Board::change(ctx, Board::close)?;
                closing.report(ctx, session.tally)
            }
            End::Open(work) => issue(&mut session, work, answer.as_ref()),
        });
    outcome::report(&session, Action::Maintain, ended, again)
}

fn issue(session: &mut Session, work: Work, answer: Option<&Answer>) -> Result<Report> {
    let (ctx, drafts) = (session.ctx, Drafts::load(session.ctx)?);
    if work.items.iter().all(|item| drafts.answer(item).is_some()) {
        return Err(lists::no_batch(
            session.refuses_unbound.as_deref().unwrap_or_default(),
        ));
    }
    let follows = answer.and_then(|answer| Some((answer.order.number, answer.digest.clone()?)));
    let order = Order {
        agent: order::agent(ctx),
        work,
        follows,
        ..Order::default()
    }
    .issue(ctx)?;
    let open = listing::open(&order, &drafts);
    let headline = listing::headline(&open, order.work.later);
    if !session.objections.is_empty() {
        let numbers = answer.map(|answer| &answer.numbers);
        let report = outcome::objected(session, numbers, &headline);
        let rest: Vec<_> = open
            .into_iter()
            .filter(|item| session.objections.iter().all(|o| o.path != item.path))
            .collect();
        return listing::add(ctx, report, &order, &rest, None);
    }
    let mut report = Report::done(Status::WorkOrder, session.tally.then(&headline));
    if order.work.is_review() && answer.is_none() {
        let size = text::count(order.work.items.len() + order.work.later, "entry");
        report = report.line(format!(
            "This pass has {size} left, and stays open until each is kept or rewritten."
        ));
    } else if !order.work.is_review() {
        history::drifted(ctx);
    }
    // The contract is told again only for a kind of work that the answered order did not have.
    let kinds = |work: &Work| -> Vec<_> {
        work.items
            .iter()
            .map(|i| (i.need.kind(), i.is_table()))
            .collect()
    };
    let is_news = |kind| answer.is_none_or(|answer| !kinds(&answer.order.work).contains(kind));
    let news: Vec<_> = kinds(&order.work);
    let news: Vec<_> = news.iter().filter(|kind| is_news(*kind)).collect();
    let contract = news
        .iter()
        .any(|(need, _)| need.takes_entry())
        .then(|| contract(session))
        .transpose()?;
    let briefing = (!news.is_empty()).then_some(Briefing {
        contract,
        limits: &session.limits,
    });
    listing::add(ctx, report, &order, &open, briefing)
}

fn contract(session: &mut Session) -> Result<Contract> {
    match session.contract.take() {
        Some(contract) => Ok(contract),
        None => Ok(Contract::Own(
            session.call("aoci_header", json!({}))?.ok()?.text,
        )),
    }
}
