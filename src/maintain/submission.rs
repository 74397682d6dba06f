//! Takes a reply in: reads it, saves its good lines, and decides whether aoci is needed yet.

use std::collections::BTreeSet;

use camino::Utf8Path;

use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, input, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::maintain::drafts::{Drafts, UNUSED};
use crate::maintain::one_agent::Answer;
use crate::maintain::order::saved::Order;
use crate::maintain::order::work::{Item, Need, Written};
use crate::maintain::order::{sheet as listing, work};
use crate::maintain::outcome::Numbers;
use crate::maintain::reply::accept::{Accepted, Reader, Remark};
use crate::maintain::reply::parse as reply;
use crate::maintain::write::run::Start;
use crate::maintain::write::session;
use crate::maintain::{claims, drafts, one_agent as solo};

/// A reply, read against its order.
pub struct Submission {
    pub order: Option<Order>,
    pub accepted: Accepted,
    /// How many lines it has.
    pub lines: usize,
    digest: String,
    text: String,
}

/// Which order a reply answers.
#[derive(Clone, Copy, Debug)]
pub enum Against {
    Order(usize),
    Latest,
    Nothing,
}

impl From<Option<usize>> for Against {
    fn from(number: Option<usize>) -> Self {
        number.map_or(Self::Latest, Self::Order)
    }
}

impl Submission {
    /// Changes nothing. With `keep`, text that cannot even be matched to an order goes to `unused.txt`.
    pub fn read(ctx: &Context, file: &Utf8Path, against: Against, keep: bool) -> Result<Self> {
        let (limits, text) = (
            session::limits(ctx)?,
            input::read_authored(file, ctx.settings.shell)?,
        );
        let digest = text::sha256(&text);
        let read = reply::parse(&text, input::name(file)).and_then(|lines| {
            let order = match against {
                Against::Order(number) => Order::find(ctx, Some(number), &digest)?,
                Against::Latest => Order::find(ctx, None, &digest)?,
                Against::Nothing => None,
            };
            Ok((lines, order))
        });
        let (lines, order) =
            read.map_err(|error| if keep { kept(ctx, &text, error) } else { error })?;
        if lines.is_empty() {
            return Err(Error::usage(
                Status::EmptyReply,
                format!("{} has no lines", input::name(file)),
            ));
        }
        let accepted = Reader {
            repo: ctx.repo()?,
            limits: &limits,
            order: order.as_ref(),
        }
        .accept(&lines);
        Ok(Self {
            order,
            accepted,
            lines: lines.len(),
            digest,
            text,
        })
    }

    /// Saves the good lines and sends what can be sent. `partial` does not wait for the rest of a batch.
    pub fn submit(self, ctx: &Context, partial: bool) -> Result<Report> {
        let Self {
            order,
            accepted,
            digest,
            text,
            ..
        } = self;
        let Some(order) = order else {
            let error = Error::usage(Status::NoOrder, "this agent has no work order to answer")
                .next(Next::maintain());
            return Err(kept(ctx, &text, error));
        };
        Drafts::change(ctx, |drafts| {
            accepted
                .drafts
                .values()
                .for_each(|(_, draft)| drafts.put(draft.clone()))
        })?;
        drafts::keep_unused(ctx, &[&accepted.refused[..], &accepted.ignored].concat())?;
        accepted
            .warnings
            .iter()
            .for_each(|warning| ctx.note(warning.as_warning()));
        let numbers: Numbers = accepted
            .drafts
            .iter()
            .map(|(path, (number, _))| (path.clone(), *number))
            .collect();
        let refusal = (!accepted.faults.is_empty())
            .then(|| refusal(ctx, &order, &accepted))
            .transpose()?;
        match refusal {
            _ if order.is_share => claims::go_on(ctx, &order, &numbers, refusal),
            Some(refusal) => Ok(refusal),
            None => send(
                ctx,
                Answer {
                    order: &order,
                    digest: Some(digest),
                    numbers,
                },
                partial,
            ),
        }
    }
}

/// Goes on from the saved drafts.
pub fn resume(ctx: &Context, number: Option<usize>, partial: bool) -> Result<Report> {
    ctx.repo()?.require_index()?;
    match Order::find(ctx, number, "")? {
        Some(order) if order.is_share => claims::go_on(ctx, &order, &Numbers::new(), None),
        Some(order) => send(
            ctx,
            Answer {
                order: &order,
                digest: None,
                numbers: Numbers::new(),
            },
            partial,
        ),
        None => solo::run(ctx, Start::Maintain, None, Next::maintain()),
    }
}

/// Standard input is gone once it is read, so it is saved before the error is told.
fn kept(ctx: &Context, text: &str, error: Error) -> Error {
    match drafts::keep_unused(ctx, &[text.trim_end().to_owned()]) {
        Ok(()) => error.detail(format!("The reply is kept in {UNUSED}.")),
        Err(_) => error,
    }
}

/// The items of `order` that have no draft and are not in the index either.
fn unanswered<'a>(ctx: &Context, order: &'a Order) -> Result<Vec<&'a Item>> {
    let mut open = listing::open(order, &Drafts::load(ctx)?);
    if !open.is_empty() {
        let written = Written::load(ctx.repo()?)?;
        open.retain(|item| !written.has(item));
    }
    Ok(open)
}

fn refusal(ctx: &Context, order: &Order, accepted: &Accepted) -> Result<Report> {
    let (refused, saved) = (
        text::count(accepted.refused.len(), "line"),
        text::thousands(accepted.drafts.len()),
    );
    let mut rest = unanswered(ctx, order)?;
    let next = if rest.is_empty() {
        after_the_order(ctx, order, accepted)?
    } else {
        order.submit(ctx)
    };
    rest.retain(|item| accepted.faults.iter().all(|fault| fault.path != item.path));
    let saved = if accepted.drafts.is_empty() {
        String::new()
    } else {
        format!("; {saved} saved, to be left out of the next reply")
    };
    let report = Report::no(Status::Refused, format!("refused: {refused}{saved}"))
        .lines(accepted.faults.iter().map(Remark::to_string))
        .line(format!("The refused text is kept in {UNUSED}."))
        .lines((!rest.is_empty()).then(|| format!("Also open: {}", listing::headline(&rest, 0))))
        .field("faults", &accepted.faults);
    Ok(listing::add(ctx, report, order, &rest, None)?.next(next))
}

/// The step after a refusal of lines that `order` has no use for.
fn after_the_order(ctx: &Context, order: &Order, accepted: &Accepted) -> Result<Next> {
    if Drafts::load(ctx)?.all().next().is_some() {
        return Ok(order.resume(ctx));
    }
    let (repo, written) = (ctx.repo()?, Written::load(ctx.repo()?)?);
    let paths: BTreeSet<_> = accepted
        .faults
        .iter()
        .map(|fault| fault.path.as_str())
        .collect();
    // Only a pass can replace an entry that is up to date.
    Ok(
        match paths
            .iter()
            .all(|path| written.settles(path, Need::Changed, &work::digest_now(repo, path)))
        {
            true => paths
                .into_iter()
                .fold(Next::driver(["preset", "optimize", "--"]), Next::word),
            false => Next::maintain(),
        },
    )
}

fn send(ctx: &Context, answer: Answer, partial: bool) -> Result<Report> {
    let (order, repo) = (answer.order, ctx.repo()?);
    let (work, open) = (&order.work, unanswered(ctx, order)?);
    let is_current = work.entries().all(|item| item.is_current(repo));
    let is_incomplete = open.iter().any(|item| item.need.takes_entry());
    let start = match work.is_review() {
        _ if work.is_batch()
            && is_current
            && is_incomplete
            && answer.digest.is_some()
            && (!partial || work.is_review()) =>
        {
            let headline = listing::headline(&open, 0);
            let report = Report::done(
                Status::WorkOrder,
                format!("{} saved; still {headline}", answer.numbers.len()),
            );
            return listing::add(ctx, report, order, &open, None);
        }
        false if partial => Start::Lists,
        _ if work.is_batch() && is_current => Start::Saved(work.clone()),
        true => Start::Pass,
        false if work.is_batch() || !work.bindings.review.is_empty() => Start::Maintain,
        false => Start::Lists,
    };
    let again = order.resume(ctx);
    solo::run(
        ctx,
        start,
        Some(answer),
        if partial {
            again.word("--partial")
        } else {
            again
        },
    )
}
