//! A build by several agents at once.
//!
//! The `board` lists the pending files and who holds which. A `share` is lent from it without aoci.
//! Whoever gets the writers' lock sends everyone's drafts (`drain`), and nobody else waits for that.

pub mod board;
pub mod drain;
pub mod share;

use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::index::volume;
use crate::maintain::claims::board::Board;
use crate::maintain::claims::drain::Drained;
pub use crate::maintain::claims::share::Terms;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::contract::Contract;
use crate::maintain::order::saved::Order;
use crate::maintain::order::sheet as listing;
use crate::maintain::order::sheet::Briefing;
use crate::maintain::outcome;
use crate::maintain::outcome::Numbers;
use crate::maintain::write::proof;
use crate::maintain::write::session::Session;
use crate::store::history::Action;
use crate::store::lock::Lock;
use crate::store::repo;
use crate::store::writer::Writer;

/// Lends the caller a share.
pub fn claim(ctx: &Context, terms: Terms) -> Result<Report> {
    let mut session = Session::new(ctx)?;
    let claimed = open_board(&mut session).and_then(|finished| match finished {
        Some(report) => Ok(report),
        None => {
            let agent = Board::change(ctx, |board| {
                board.enrol(ctx.settings.agent.as_deref(), terms)
            })?;
            match lend(&session, &agent)? {
                Some(report) => Ok(report),
                None => drain_and_lend(&mut session, &agent, &Numbers::new()),
            }
        }
    });
    outcome::report(&session, Action::Build, claimed, terms.command())
}

/// Ends the caller's lease.
pub fn release(ctx: &Context) -> Result<Report> {
    let agent = ctx.settings.agent.as_deref().ok_or_else(|| {
        Error::usage(Status::NoAgent, "--release needs the claim's name")
            .detail("Add the --session of its next: line.")
    })?;
    let freed = Board::change(ctx, |board| board.release(agent))?;
    Ok(Report::done(
        Status::Released,
        format!("released {}", text::count(freed, "file")),
    )
    .field("released", freed))
}

/// What follows a reply to the share `order`, whose good lines are saved. `refusal` reports the others.
pub fn go_on(
    ctx: &Context,
    order: &Order,
    numbers: &Numbers,
    refusal: Option<Report>,
) -> Result<Report> {
    let mut session = Session::new(ctx)?;
    let ended = match refusal {
        // The faults matter more to this agent than whatever stops the others' drafts, which it will meet again.
        Some(refusal) => {
            let _ = drain::run(&mut session);
            Ok(refusal)
        }
        None => drain_and_lend(&mut session, &order.agent, numbers),
    };
    outcome::report(&session, Action::Build, ended, order.resume(ctx))
}

/// Lists the pending files, unless that is done. Returns the report instead if nothing is pending.
fn open_board(session: &mut Session) -> Result<Option<Report>> {
    let ctx = session.ctx;
    let is_open = || Ok::<_, Error>(Board::load(ctx)?.is_open);
    if is_open()? {
        return Ok(None);
    }
    let lock = Lock::try_for(
        &ctx.workspace()?.join("listing.lock"),
        ctx.time_left().unwrap_or(Duration::from_secs(900)),
    )?;
    let _lock = lock.ok_or_else(|| {
        Error::no(
            Status::WriterBusy,
            "another agent is still listing the pending files",
        )
    })?;
    if is_open()? {
        return Ok(None);
    }
    session.hold(Writer::wait(ctx)?)?;
    let listed = drain::relist(session);
    session.release();
    Ok(match listed? {
        Some(Drained::Closed(_)) => Some(proof::Closing::Aligned.report(ctx, session.tally)?),
        Some(_) => Some(rest_is_solo(session)),
        None => None,
    })
}

fn drain_and_lend(session: &mut Session, agent: &str, numbers: &Numbers) -> Result<Report> {
    let ctx = session.ctx;
    // The share is taken afterwards, so that it does not lie idle while this agent writes for the others.
    let drained = drain::run(session)?;
    if let Drained::Closed(closing) = drained {
        return closing.report(ctx, session.tally);
    }
    let mut report = lend(session, agent)?.map_or_else(|| no_share(session, drained), Ok)?;
    if !numbers.is_empty() {
        report.verdict = format!("{} saved; {}", numbers.len(), report.verdict);
    }
    Ok(report)
}

fn no_share(session: &Session, drained: Drained) -> Result<Report> {
    let ctx = session.ctx;
    let progress = Board::load(ctx)?.progress(ctx, &Drafts::load(ctx)?)?;
    let done = |rest: &str| {
        Report::done(
            Status::NoShare,
            session.tally.then(&format!("no share is left: {rest}")),
        )
    };
    Ok(match drained {
        Drained::Busy(holder) if !holder.drains => {
            return Err(Error::no(
                Status::WriterBusy,
                format!("the drafts are saved, and wait for {}", holder.name),
            ));
        }
        Drained::Busy(holder) => done(&format!("{} writes the drafts", holder.name)),
        Drained::Solo => rest_is_solo(session),
        _ if progress.claimed > 0 => done(&format!(
            "other agents hold {}",
            text::count(progress.claimed, "file")
        )),
        _ if progress.drafted > 0 => rest_is_solo(session),
        _ => done("the build has ended"),
    }
    .field("build", progress))
}

fn rest_is_solo(session: &Session) -> Report {
    Report::done(
        Status::NoShare,
        session
            .tally
            .then("no share is left: the rest is work for one agent"),
    )
    .next(Next::maintain())
}

fn lend(session: &Session, agent: &str) -> Result<Option<Report>> {
    let ctx = session.ctx;
    let Some(share::Share { work, is_first }) = share::lend(ctx, agent)? else {
        return Ok(None);
    };
    let order = Order {
        agent: agent.to_owned(),
        is_share: true,
        work,
        ..Order::default()
    }
    .issue(ctx)?;
    let items: Vec<_> = order.work.items.iter().collect();
    let free = text::thousands(order.work.later);
    let report = Report::done(
        Status::WorkOrder,
        format!("{}, {free} unclaimed", listing::headline(&items, 0)),
    );
    let contract = is_first
        .then(|| volume::read(ctx.repo()?, repo::META_VOLUME))
        .transpose()?
        .map(Contract::Own);
    let briefing = is_first.then_some(Briefing {
        contract,
        limits: &session.limits,
    });
    Ok(Some(listing::add(
        ctx,
        report.field("agent", agent),
        &order,
        &items,
        briefing,
    )?))
}
