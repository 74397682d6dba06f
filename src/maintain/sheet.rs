//! An order as its author is to see it. What has a draft is left out, so that nothing is written twice.

use std::collections::BTreeMap;

use super::drafts::{Author, Draft, Drafts};
use super::order::{Order, Task};
use super::reply::Remark;
use super::write::Contract;
use crate::base::{Next, Result};
use crate::index::layout::BASELINE;
use crate::index::{Limits, Need, ObjectId, Snapshot};
use crate::store::Repo;

pub struct Sheet {
    pub order: Order,
    pub occasion: Occasion,
    pub briefing: Option<Briefing>,
    /// Files first, then tables, orphans and tests.
    pub rows: Vec<Row>,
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
    /// The lines added and removed since its entry was written, where a commit holds that version.
    pub change: Option<[usize; 2]>,
    /// One that is for another version of the source, or that aoci refused.
    pub draft: Option<Draft>,
}

impl Sheet {
    pub fn new(
        author: Author,
        order: Order,
        mut tasks: Vec<Task>,
        occasion: Occasion,
    ) -> Result<Self> {
        tasks.sort_by_key(|task| (!task.need.takes_entry(), task.path.is_table(), task.need));
        let (drafts, changes) = (
            Drafts::load(author.repo)?,
            changes(author.repo, &tasks).unwrap_or_default(),
        );
        let row = |task: Task| Row {
            change: changes.get(&task.path).copied(),
            draft: drafts.get(&task.path).cloned(),
            task,
        };
        let (rows, next) = (
            tasks.into_iter().map(row).collect(),
            order.submit("FILE", author.caller),
        );
        Ok(Self {
            order,
            occasion,
            briefing: None,
            rows,
            next,
        })
    }
}

fn changes(repo: &Repo, tasks: &[Task]) -> Result<BTreeMap<ObjectId, [usize; 2]>> {
    let changed = tasks
        .iter()
        .filter(|task| task.need == Need::Changed && !task.path.is_table());
    let (mut paths, mut changes): (Vec<_>, _) =
        (changed.map(|task| &*task.path).collect(), BTreeMap::new());
    let Some(git) = repo.git.as_ref().filter(|_| !paths.is_empty()) else {
        return Ok(changes);
    };
    let snapshot = Snapshot::read(repo)?;
    for commit in [
        vec!["HEAD".to_owned()],
        git.commits_touching(&[BASELINE], 1)?,
    ]
    .concat()
    {
        let described = paths.extract_if(.., |path| snapshot.describes(&git.tree(&commit), path));
        changes.extend(git.lines_changed(&commit, &Vec::from_iter(described))?);
    }
    Ok(changes)
}
