//! Sends everyone's drafts, if nobody else is doing so, and closes the build after the last.

use std::collections::BTreeSet;

use crate::aoci::update::Proof;
use crate::base::error::Result;
use crate::base::{files, text};
use crate::cli::context::Context;
use crate::index::config;
use crate::index::limits::UPDATE_ITEMS;
use crate::maintain::claims::board::Board;
use crate::maintain::drafts::{Draft, Drafts};
use crate::maintain::order::work;
use crate::maintain::order::work::Written;
use crate::maintain::write::proof::Closing;
use crate::maintain::write::request::Request;
use crate::maintain::write::run::{End, Start};
use crate::maintain::write::send::Sent;
use crate::maintain::write::session::Session;
use crate::maintain::write::{drift_list as lists, proof, retire as tidy, run as settle};
use crate::store::writer::{Holder, Writer};
use crate::store::{history, repo};

#[derive(Debug)]
pub enum Drained {
    /// No draft is waiting that could be sent.
    Empty,
    Busy(Holder),
    /// Every file is written. Orphans, test files or tables remain.
    Solo,
    Closed(Closing),
}

pub fn run(session: &mut Session) -> Result<Drained> {
    let ctx = session.ctx;
    let mut seen = None;
    // An agent that found the lock taken has left its drafts to us, so we look again after letting go.
    loop {
        let (board, waiting) = waiting(ctx)?;
        let has_ended = board.is_open && board.pending.is_empty();
        if (waiting.is_empty() && !has_ended) || seen.as_ref() == Some(&waiting) {
            return Ok(Drained::Empty);
        }
        let writer = match Writer::attempt(ctx, true)? {
            Ok(writer) => writer,
            Err(holder) => return Ok(Drained::Busy(holder)),
        };
        let drained = session.hold(writer).and_then(|()| as_writer(session));
        session.release();
        match drained? {
            Drained::Empty => seen = Some(waiting),
            ended => return Ok(ended),
        }
    }
}

/// The board, and the drafts that could go in. Without a board that is all of them, for [`relist`] to sort out.
fn waiting(ctx: &Context) -> Result<(Board, Vec<Draft>)> {
    let (board, drafts) = (Board::load(ctx)?, Drafts::load(ctx)?);
    let drafted = board.drafted(ctx.repo()?, &drafts);
    let waiting = drafts
        .all()
        .filter(|draft| drafted.contains(&*draft.path) || !board.pending.contains_key(&draft.path));
    Ok((
        board.clone(),
        waiting
            .filter(|draft| draft.faults.is_empty())
            .cloned()
            .collect(),
    ))
}

fn as_writer(session: &mut Session) -> Result<Drained> {
    let (ctx, repo) = (session.ctx, session.ctx.repo()?);
    let (mut misses, mut cause, mut proof) = (0, String::new(), None::<Proof>);
    while misses < settle::ATTEMPTS {
        tidy::settled(ctx)?;
        let mut board = Board::load(ctx)?;
        if !board.is_open && waiting(ctx)?.1.is_empty() {
            return Ok(Drained::Empty);
        }
        // The unbound update checks no scope, so any change to aoci's files that is not ours asks for `check`.
        if board.seal != seal(ctx)? {
            if let Some(ended) = relist(session)? {
                return Ok(ended);
            }
            board = Board::load(ctx)?;
        }
        let (drafts, written) = (Drafts::load(ctx)?, Written::load(repo)?);
        let paths = board.drafted(repo, &drafts).into_iter().take(UPDATE_ITEMS);
        let items = paths
            .map(|path| written.item_for(repo, path))
            .collect::<Result<Vec<_>>>()?;
        let answers: Vec<_> = items
            .iter()
            .filter_map(|item| Some((item, drafts.answer(item)?)))
            .collect();
        if board.pending.is_empty() {
            match proof::close(session, proof.take())? {
                Some(closing) => {
                    return Board::change(ctx, Board::close).map(|()| Drained::Closed(closing));
                }
                None => Board::change(ctx, |board| board.seal.clear())?,
            }
            misses += 1;
        } else if answers.is_empty() {
            return Ok(Drained::Empty);
        } else if board.whole_batches {
            return whole_batches(session);
        } else {
            match session.send(&Request::update(&answers, ""))? {
                Sent::Applied { proof: given, .. } => {
                    (misses, proof) = (0, given);
                    record(session)?;
                }
                Sent::Objected => {}
                Sent::Outdated(why) => {
                    (misses, cause) = (misses + 1, why);
                    Board::change(ctx, |board| {
                        board.whole_batches = session.refuses_unbound.is_some()
                    })?;
                }
            }
        }
    }
    Err(settle::unsettled(&cause))
}

fn whole_batches(session: &mut Session) -> Result<Drained> {
    session.refuses_unbound.get_or_insert_default();
    match settle::run(session, Start::Maintain)? {
        End::Closed(closing) => {
            Board::change(session.ctx, Board::close).map(|()| Drained::Closed(closing))
        }
        End::Open(_) => record(session).map(|()| Drained::Empty),
    }
}

/// Notes on the board what this session has written.
fn record(session: &mut Session) -> Result<()> {
    let (repo, seal) = (session.ctx.repo()?, seal(session.ctx)?);
    let current = session
        .applied
        .iter()
        .filter(|draft| work::digest_now(repo, &draft.path) == draft.digest);
    let applied: BTreeSet<_> = current.map(|draft| draft.path.as_str()).collect();
    Board::change(session.ctx, |board| {
        board.strike(|path| applied.contains(path));
        board.seal = seal;
    })
}

/// Fills the board from aoci's drift lists. Returns how the build ends instead, if no file is pending.
pub fn relist(session: &mut Session) -> Result<Option<Drained>> {
    let (ctx, repo) = (session.ctx, session.ctx.repo()?);
    let (earlier, seal) = (Drafts::load(ctx)?, seal(ctx)?);
    let drift = lists::drift(session)?;
    tidy::rescued(ctx)?;
    let Some(drift) = drift else {
        tidy::leftovers(ctx, &earlier)?;
        history::aligned(ctx, None);
        return Board::change(ctx, Board::close).map(|()| Some(Drained::Closed(Closing::Aligned)));
    };
    if drift.to_author.is_empty() {
        Board::change(ctx, Board::close)?;
        return drift
            .beyond
            .filter(|_| drift.others.is_empty())
            .map_or(Ok(Some(Drained::Solo)), Err);
    }
    let written = Written::load(repo)?;
    let items = drift
        .to_author
        .iter()
        .map(|path| written.item_for(repo, path))
        .collect::<Result<Vec<_>>>()?;
    settle::stop_if_reissued(session, &items)?;
    Board::change(ctx, |board| {
        board.strike(|path| {
            drift
                .to_author
                .binary_search_by(|listed| listed.as_str().cmp(path))
                .is_err()
        });
        board.pending = items
            .into_iter()
            .map(|item| (item.path, item.lines.unwrap_or(0)))
            .collect();
        (board.is_open, board.seal) = (true, seal);
        None
    })
}

fn seal(ctx: &Context) -> Result<String> {
    let repo = ctx.repo()?;
    let mut digests = config::open_transactions(repo);
    for name in repo::VOLUMES
        .into_iter()
        .chain([repo::BASELINE, config::CONFIG])
    {
        digests.push(
            files::read_if_present(&repo.path(name))?
                .map(text::sha256)
                .unwrap_or_default(),
        );
    }
    Ok(text::sha256(digests.join(" ")))
}
