//! An order as its author is to see it. What has a draft is left out, so that nothing is written twice.

use std::collections::{BTreeMap, BTreeSet};

use super::change::Change;
use super::study::Study;
use crate::base::{Next, Result};
use crate::index::moves::{self, Group};
use crate::index::{Entry, Limits, Need, ObjectId, Snapshot};
use crate::maintain::contract::Contract;
use crate::maintain::drafts::{Author, Draft, Drafts, Via};
use crate::maintain::order::{Order, Task};
use crate::maintain::reply::Remark;
use crate::store::Repo;

pub struct Sheet {
    pub order: Order,
    pub occasion: Occasion,
    pub briefing: Option<Briefing>,
    /// Files first, then tables, orphans and tests.
    pub rows: Vec<Row>,
    pub moves: Vec<Move>,
    pub next: Next,
}

/// Why an order is shown.
pub enum Occasion {
    /// It was asked for.
    Asked,
    /// It is what is left after a reply.
    Following,
    /// It is a share of a build, after this many lines were saved.
    Share(usize),
    /// This many lines were saved, and its batch waits for the rest.
    Incomplete(usize),
    /// The driver refused some lines of the reply.
    Refused {
        faults: Vec<Remark>,
        refused: usize,
        saved: usize,
    },
    /// aoci refused some lines.
    Objected(Vec<Remark>),
}

/// What an order opens with, the first time.
pub struct Briefing {
    /// `None` for an order that has no entries to write.
    pub contract: Option<Contract>,
    pub limits: Limits,
}

pub struct Row {
    pub task: Task,
    /// The entry that `keep` and `amend` start from.
    pub entry: Option<Entry>,
    /// Since the version that this entry was written for, where that version is at hand.
    pub change: Option<Change>,
    /// One that is for another version of the source, or that aoci refused.
    pub draft: Option<Draft>,
    pub moved_from: Option<ObjectId>,
    /// Whether its `move` line is all that it takes.
    pub is_only_moved: bool,
    /// For a deleted file, the entries whose R names it.
    pub namers: Vec<(ObjectId, Entry)>,
}

/// Files that one `move` line takes along.
pub struct Move {
    pub group: Group,
    /// How many of them have changed too.
    pub changed: usize,
    /// The files whose R names one of them.
    pub namers: BTreeSet<ObjectId>,
}

impl Sheet {
    /// Completes `order` by what its author is about to see, and saves it.
    pub fn issue(author: Author, mut order: Order, occasion: Occasion) -> Result<Self> {
        let snapshot = Snapshot::read(author.repo)?;
        let (rows, moves) = lay_out(author.repo, &snapshot, &order, |_| true)?;
        let reformatted = rows.iter().filter(|row| row.is_whitespace_only());
        order.whitespace_only = reformatted.map(|row| row.task.path.clone()).collect();

        let mut namers = BTreeSet::from_iter(moves.iter().flat_map(|moved| &moved.namers));
        namers.extend(rows.iter().flat_map(|row| &row.namers).map(|(id, _)| id));
        for task in order.tasks() {
            namers.remove(&task.path);
        }
        for id in namers.into_iter().filter(|id| snapshot.is_current(id)) {
            order.rest.push(Task {
                need: Need::Related,
                ..Task::to_author(&snapshot, id)?
            });
        }

        let order = order.issue(author.repo)?;
        Ok(Self::new(author, order, occasion, rows, moves))
    }

    /// Shows again what is open of a saved order.
    pub fn again(author: Author, order: Order, occasion: Occasion) -> Result<Self> {
        let snapshot = Snapshot::read(author.repo)?;
        let (mut rows, moves) = lay_out(author.repo, &snapshot, &order, |task| {
            !task.is_done(&snapshot)
        })?;
        for row in rows.iter_mut().filter(|row| row.is_whitespace_only()) {
            row.change
                .take_if(|_| !order.whitespace_only.contains(&row.task.path));
        }
        Ok(Self::new(author, order, occasion, rows, moves))
    }

    fn new(
        author: Author,
        order: Order,
        occasion: Occasion,
        rows: Vec<Row>,
        moves: Vec<Move>,
    ) -> Self {
        // Another agent's reply may just have answered all of it, and an empty reply would be refused.
        let reply = if rows.is_empty() { "--resume" } else { "FILE" };
        Self {
            next: order.submit(reply, author.caller),
            order,
            occasion,
            briefing: None,
            rows,
            moves,
        }
    }
}

impl Row {
    /// A review is one line for all files anyway.
    pub fn is_whitespace_only(&self) -> bool {
        self.task.need != Need::Observed
            && self
                .change
                .as_ref()
                .is_some_and(|change| change.is_whitespace_only)
    }
}

/// The order's own open tasks, and of the rest those that cost its author next to nothing.
fn lay_out(
    repo: &Repo,
    snapshot: &Snapshot,
    order: &Order,
    is_open: impl Fn(&Task) -> bool,
) -> Result<(Vec<Row>, Vec<Move>)> {
    let drafts = Drafts::load(repo)?;
    let is_shown =
        |task: &&Task| task.need != Need::Related && drafts.answer(task).is_none() && is_open(task);
    let tasks = Vec::from_iter(order.tasks().filter(is_shown));
    let own = order.work.tasks.iter().filter(is_shown).count();
    let Study {
        moves,
        moved_and_changed,
        mut changes,
        namers,
    } = Study::of(repo, snapshot, &tasks)?;
    let new_paths = BTreeMap::from_iter(moves.iter().map(|(new, old)| (old, new)));
    let new_path = |id| ObjectId::clone(new_paths.get(id).unwrap_or(&id));

    let mut rows = Vec::new();
    for (at, task) in tasks.into_iter().enumerate() {
        let (path, moved_from) = (&task.path, moves.get(&task.path));
        let (moved, draft) = match drafts.get(path).cloned() {
            Some(draft) if draft.via == Via::Moved => (draft.line, None),
            draft => (None, draft),
        };
        let old_entry = moved_from.and_then(|old| snapshot.entries.get(old));
        let naming = namers
            .get(path)
            .into_iter()
            .flatten()
            .filter(|_| !new_paths.contains_key(path));
        let row = Row {
            entry: moved.or(task.existing.clone()).or(old_entry.cloned()),
            change: changes.remove(path),
            draft,
            moved_from: moved_from.cloned(),
            is_only_moved: new_paths.contains_key(path)
                || (moved_from.is_some() && !moved_and_changed.contains(path)),
            namers: naming
                .filter_map(|id| Some((new_path(id), snapshot.entries.get(id)?.clone())))
                .collect(),
            task: task.clone(),
        };
        if at < own || row.is_only_moved || row.moved_from.is_some() || row.is_whitespace_only() {
            rows.push(row);
        }
    }
    rows.sort_by_key(|row| {
        (
            !row.task.need.takes_entry(),
            row.task.path.is_table(),
            row.task.need.kind(),
            row.entry.is_some(),
        )
    });

    let mut groups = Vec::new();
    for group in moves::grouped(&moves) {
        let is_of_group = |named: &ObjectId| {
            named.is_within(&group.old) && group.files.values().any(|old| old.is_within(named))
        };
        let naming = namers
            .iter()
            .filter(|(named, _)| is_of_group(named))
            .flat_map(|(_, namers)| namers);
        let changed = group
            .files
            .keys()
            .filter(|new| moved_and_changed.contains(*new))
            .count();
        groups.push(Move {
            namers: naming.map(new_path).collect(),
            changed,
            group,
        });
    }
    Ok((rows, groups))
}
