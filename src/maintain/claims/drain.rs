//! Runs the write loop over the board, for everyone's drafts, if nobody else is doing so.

use std::collections::BTreeSet;

use super::board::Board;
use crate::aoci::update::UPDATE_ITEMS;
use crate::base::{Result, text};
use crate::index::{Need, Snapshot, Tree, layout};
use crate::maintain::carry;
use crate::maintain::drafts::{Draft, Drafts};
use crate::maintain::order::{Task, Worklist};
use crate::maintain::write::{
    self, Closing, DriftList, End, Session, Start, Survey, Wanted, WorkSource,
};
use crate::store::{Holder, Repo, Writer};

#[derive(Debug)]
pub enum Drained {
    /// No draft is waiting that could be sent.
    Empty,
    Busy(Holder),
    /// Every file is written. Orphans, test files or tables remain.
    RestIsForOne,
    Closed(Closing),
}

pub fn drain(session: &mut Session) -> Result<Drained> {
    let mut seen = None;
    // An agent that found the lock taken has left its drafts to us, so we look again after letting go.
    loop {
        let mut board = Board::load(session.author.repo)?;
        board.catch_up(&Snapshot::read(session.author.repo)?);
        let waiting = waiting(session.author.repo, &board)?;
        let has_ended = board.is_open && board.pending.is_empty();
        if (waiting.is_empty() && !has_ended) || seen.as_ref() == Some(&waiting) {
            return Ok(Drained::Empty);
        }
        match session
            .lock
            .attempt(true)?
            .map(|writer| as_writer(session, writer, false))
        {
            Err(holder) => return Ok(Drained::Busy(holder)),
            Ok(Ok(Drained::Empty)) => seen = Some(waiting),
            Ok(ended) => return ended,
        }
    }
}

/// Holds `writer` for one run of the loop. `opens` lists the pending files even if no build is open.
pub fn as_writer(session: &mut Session, writer: Writer, opens: bool) -> Result<Drained> {
    let mut source = FromBoard {
        opens,
        recorded: None,
        rest_is_for_one: false,
    };
    session.hold(writer)?;
    let ended = write::run(session, &mut source);
    let drained = source.record(session).and(ended).and_then(|end| match end {
        End::Closed(closing) => {
            Board::change(session.author.repo, Board::close).map(|()| Drained::Closed(closing))
        }
        End::Open(_) if source.rest_is_for_one => Ok(Drained::RestIsForOne),
        End::Open(_) => Ok(Drained::Empty),
    });
    session.writer = None;
    drained
}

/// The drafts that could go in. Without a board that is all of them, for aoci's lists to sort out.
fn waiting(repo: &Repo, board: &Board) -> Result<Vec<Draft>> {
    let drafts = Drafts::load(repo)?;
    let (drafted, mut waiting) = (board.drafted(repo, &drafts), Vec::new());
    for draft in drafts.all().filter(|draft| draft.faults.is_empty()) {
        if drafted.contains(&draft.path) || !board.pending.contains_key(&draft.path) {
            waiting.push(draft.clone());
        }
    }
    Ok(waiting)
}

/// The board as the source of work. It is trusted as long as aoci's files are as our own writes left them.
struct FromBoard {
    opens: bool,
    /// How many of the session's writes the board knows of. A replayed one was not checked, and does not count.
    recorded: Option<usize>,
    rest_is_for_one: bool,
}

impl WorkSource for FromBoard {
    fn next(&mut self, session: &mut Session, disproved: bool) -> Result<Wanted> {
        let repo = session.author.repo;
        write::retire_settled(session.author)?;
        let mut board = self.record(session)?;
        if !self.opens && !board.is_open && waiting(repo, &board)?.is_empty() {
            return Ok(Wanted::Fresh(Worklist::default()));
        }
        // The unbound update checks no scope, so any change to aoci's files that is not ours asks for `check`.
        if disproved || board.seal != seal(repo) {
            let seal = seal(repo);
            let Some(list) = DriftList::ask(session)? else {
                return Ok(Wanted::Nothing { checked: true });
            };
            board = fill(session, list, seal)?;
            self.rest_is_for_one = !board.is_open;
        }
        if board.is_open && board.pending.is_empty() {
            return Ok(Wanted::Nothing { checked: false });
        }
        // Others wait for the list, so the drafts are left to a drain.
        if self.opens {
            return Ok(Wanted::Fresh(Worklist::default()));
        }
        let (drafts, snapshot) = (Drafts::load(repo)?, Snapshot::read(repo)?);
        let mut work = Worklist::default();
        for path in board.drafted(repo, &drafts).into_iter().take(UPDATE_ITEMS) {
            work.tasks.push(Task::to_author(&snapshot, path)?);
        }
        work.later = board.pending.len() - work.tasks.len();
        // A `move` removes an entry too, and that has to come first.
        for draft in drafts.all().filter(|draft| draft.need == Need::Orphan) {
            if snapshot.entries.get(&draft.path).is_some() && !repo.has(&draft.path) {
                work.tasks.push(Task::new(draft.path.clone(), Need::Orphan));
            }
        }
        if board.whole_batches && work.entries().next().is_some() {
            session.refuses_unbound.get_or_insert_default();
            return Survey::new(Start::Maintain).next(session, false);
        }
        Ok(Wanted::Fresh(work))
    }
}

impl FromBoard {
    /// Notes on the board what the session has written or learnt since the last time.
    fn record(&mut self, session: &Session) -> Result<Board> {
        let (repo, all) = (session.author.repo, session.applied.len());
        let news = &session.applied[self.recorded.replace(all).unwrap_or(all)..];
        let current = news
            .iter()
            .filter(|draft| repo.digest(&draft.path) == draft.digest);
        let written: BTreeSet<_> = current.map(|draft| &draft.path).collect();
        let snapshot = Snapshot::read(repo)?;
        Board::change(repo, |board| {
            board.whole_batches |= session.refuses_unbound.is_some();
            if board.is_open && !news.is_empty() {
                board.strike(|path| written.contains(path));
                board.seal = seal(repo);
            }
            board.catch_up(&snapshot);
            board.clone()
        })
    }
}

/// Fills the board from aoci's lists, or closes it if no file is pending.
fn fill(session: &Session, list: DriftList, seal: String) -> Result<Board> {
    let repo = session.author.repo;
    if list.to_author.is_empty() {
        Board::change(repo, Board::close)?;
        return list
            .beyond
            .filter(|_| list.others.is_empty())
            .map_or(Ok(Board::default()), Err);
    }
    let snapshot = Snapshot::read(repo)?;
    let tasks = list
        .to_author
        .iter()
        .map(|path| Task::to_author(&snapshot, path));
    let tasks = tasks.collect::<Result<Vec<_>>>()?;
    write::stop_if_reissued(session, &tasks)?;
    carry::offer(session.author, &session.limits, &tasks)?;
    Board::change(repo, |board| {
        board.strike(|path| list.to_author.binary_search(path).is_err());
        board.pending = tasks
            .into_iter()
            .map(|task| (task.path, task.lines.unwrap_or(0)))
            .collect();
        (board.is_open, board.seal) = (true, seal);
        board.clone()
    })
}

fn seal(repo: &Repo) -> String {
    let mut digests = repo.open_transactions();
    for name in layout::VOLUMES
        .into_iter()
        .chain([layout::BASELINE, layout::CONFIG])
    {
        digests.push(repo.digest(name).map(String::from).unwrap_or_default());
    }
    text::sha256(digests.join(" "))
}
