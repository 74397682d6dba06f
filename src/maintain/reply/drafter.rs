//! Makes the drafts of one reply, each from its line and from what the reply's moves have done to its entry.

use std::collections::{BTreeMap, BTreeSet};

use super::accepted::{Accepted, Remark};
use super::moves::Mover;
use super::parse::{Line, Says};
use super::{damage, meaning};
use crate::base::Result;
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Fault, Limits, Need, ObjectId};
use crate::maintain::carry::PastMoves;
use crate::maintain::drafts::{Draft, Drafts, Via};
use crate::maintain::order::{Order, Task};
use crate::store::Repo;

pub struct Drafter<'a> {
    repo: &'a Repo,
    limits: &'a Limits,
    order: Option<&'a Order>,
    held: &'a Drafts,
    /// Made for the first `move`, because it reads the whole index.
    moves: Option<Mover<'a>>,
    past_moves: PastMoves<'a>,
    pub accepted: Accepted,
    /// The draft that the last line has amended, in case that line turns out to be wrapped.
    displaced: Option<(usize, Draft)>,
}

impl<'a> Drafter<'a> {
    pub fn new(
        repo: &'a Repo,
        limits: &'a Limits,
        order: Option<&'a Order>,
        held: &'a Drafts,
    ) -> Self {
        Self {
            repo,
            limits,
            order,
            held,
            moves: None,
            past_moves: PastMoves::of(repo),
            accepted: Accepted::default(),
            displaced: None,
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &'a Task> + use<'a> {
        self.order.into_iter().flat_map(Order::tasks)
    }

    pub fn moves(&mut self) -> Result<&mut Mover<'a>> {
        let moves = self
            .moves
            .take()
            .map_or_else(|| Mover::new(self.repo, self.held, self.order), Ok)?;
        Ok(self.moves.insert(moves))
    }

    /// The entry that `keep` keeps, or that `amend` changes.
    fn start<'s>(&'s self, task: &'s Task, says: Says) -> Option<&'s Entry> {
        let (path, held) = (&task.path, self.held.get(&task.path));
        let written = self
            .accepted
            .drafts
            .get(path)
            .map(|(_, draft)| draft)
            .or(held.filter(|draft| draft.digest == task.digest && draft.via.is_typed()));
        let moved = self
            .moves
            .as_ref()
            .and_then(|moves| Some(&moves.drafts.get(path)?.1))
            .or(held.filter(|draft| draft.via == Via::Moved));
        let draft = written.filter(|_| matches!(says, Says::Amend(_))).or(moved);
        // A new file may be shown with the other side's line.
        let shown = held
            .filter(|draft| draft.via == Via::Carried)
            .and_then(|draft| draft.line.as_ref());
        draft
            .and_then(|draft| draft.line.as_ref())
            .or(task.existing.as_ref())
            .or(shown)
    }

    fn relinked(&self, entry: Entry) -> Entry {
        self.moves
            .as_ref()
            .and_then(|moves| moves.relinked(&entry))
            .map_or(entry, |(_, entry)| entry)
    }

    /// Keeps each reformatted file that has no line of its own.
    pub fn keep_reformatted(&mut self, line: &Line) {
        let Some(order) = self.order else { return };
        let listed = BTreeSet::from_iter(&order.whitespace_only);
        for task in order.tasks().filter(|task| listed.contains(&task.path)) {
            let is_typed = self
                .held
                .answer(task)
                .is_some_and(|draft| draft.via.is_typed());
            if !is_typed
                && !self.accepted.drafts.contains_key(&task.path)
                && !self.accepted.refused_paths.contains(&task.path)
            {
                self.take(line, task, Says::Keep);
            }
        }
    }

    /// Adds the drafts of the moves, for the files that have no line of their own.
    fn follow_moves(&mut self) {
        let Some(moves) = self.moves.take() else {
            return;
        };
        self.accepted.moves = moves.taken();
        let mut drafts = BTreeMap::from_iter(
            moves
                .namers()
                .into_iter()
                .map(|(path, draft)| (path, (0, draft))),
        );
        drafts.extend(moves.drafts.clone());
        drafts.retain(|path, _| !self.accepted.drafts.contains_key(path));
        for (path, (mut number, mut draft)) in drafts {
            let mut is_ready =
                !self.accepted.refused_paths.contains(&path) || draft.via != Via::Moved;
            if let Some(old) = &draft.line
                && let Some((by, line)) = moves.relinked(old)
            {
                // A longer path can put R over its limit.
                let faults = rules::check(
                    &line,
                    Subject {
                        id: &path,
                        existing: Some(old),
                        lines: None,
                    },
                    self.limits,
                )
                .faults;
                is_ready &= faults.is_empty();
                self.accepted.faults.extend(
                    faults
                        .into_iter()
                        .map(|fault| Remark::new(by, Some(&path), fault)),
                );
                (number, draft.line) = (by, Some(line));
            }
            if !is_ready {
                (draft.digest, draft.via) = (None, Via::Moved);
            }
            self.accepted.drafts.insert(path, (number, draft));
        }
    }

    /// Makes the draft for one task, or says why not.
    pub fn take(&mut self, line: &Line, task: &Task, says: Says) {
        let path = &task.path;
        let start = self.start(task, says).cloned();
        let start = start.map(|entry| self.past_moves.follow(self.relinked(entry)));
        let entry = match meaning::entry(task, start.as_ref(), says) {
            Ok(entry) => entry.map(|entry| self.relinked(entry)),
            Err(fault) => return self.accepted.refuse(line, Some(path), vec![fault]),
        };
        let subject = Subject {
            id: path,
            existing: task.existing.as_ref(),
            lines: task.lines,
        };
        let checked = entry
            .as_ref()
            .map(|entry| rules::check(entry, subject, self.limits));
        let rules::Checked {
            mut faults,
            mut warnings,
            related,
        } = checked.unwrap_or_default();
        faults.extend(
            entry
                .iter()
                .flat_map(|entry| damage::find(self.repo, task, entry)),
        );
        if self.order.is_some() {
            if line.digest.is_some()
                && line.digest != task.digest.map(String::from)
                && !path.is_table()
            {
                faults.push(Fault::new(
                    "source_sha256",
                    "another version of the file",
                    "the order's, or none",
                ));
            }
            if let Some((number, rival)) = self.accepted.drafts.get(path)
                && rival.line != entry
                && !matches!(says, Says::Amend(_))
            {
                faults.push(Accepted::rivalry(*number));
                // It may correct the first or have the wrong path, so only its author can choose.
                if matches!(says, Says::Entry(_)) {
                    self.accepted.refuse_rival(path, line);
                }
            }
        }
        if !faults.is_empty() {
            return self.accepted.refuse(line, Some(path), faults);
        }
        for absent in related.iter().filter(|related| !self.repo.has(related)) {
            warnings.push(Fault::new(
                'R',
                format!("there is no {absent}"),
                "a file of this repository",
            ));
        }
        for fault in warnings {
            self.accepted.warn(line, path, fault);
        }
        let order = self.order.map_or(0, |order| order.number);
        let need = if task.need == Need::Related {
            Need::Rewrite
        } else {
            task.need
        };
        let draft = Draft {
            order,
            ..Draft::new(path, need, task.digest, entry, Via::Typed)
        };
        self.displaced = self
            .accepted
            .drafts
            .insert(path.clone(), (line.number, draft));
    }

    /// Refuses the last line after all. Returns the file that it was taken for.
    pub fn withdraw(&mut self, line: &Line) -> Option<ObjectId> {
        let drafts = &mut self.accepted.drafts;
        let path = drafts
            .keys()
            .find(|path| drafts[*path].0 == line.number)?
            .clone();
        drafts.remove(&path);
        drafts.extend(self.displaced.take().map(|draft| (path.clone(), draft)));
        self.accepted.refused.push(line.typed.clone());
        Some(path)
    }

    pub fn finish(mut self) -> Accepted {
        self.follow_moves();
        self.accepted.faults.sort_by_key(|remark| remark.line);
        self.accepted
    }
}
