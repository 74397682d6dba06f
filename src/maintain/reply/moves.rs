//! `move OLD NEW`: the entries that go with a file or a folder, and the R items that follow it.
//!
//! It is read against the index as it is now, so it needs no order, and a second time it has nothing left to do.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Result, files};
use crate::index::{Entry, Fault, Need, ObjectId, Role, Snapshot, Tree};
use crate::maintain::drafts::{Draft, Drafts, Via};
use crate::maintain::order::Order;
use crate::store::Repo;

const ARROWS: [&str; 4] = ["->", "=>", "→", "to"];

pub struct Mover<'a> {
    repo: &'a Repo,
    snapshot: Snapshot<'a>,
    held: &'a Drafts,
    /// The files that have an entry, or that an R names, and that are deleted.
    gone: BTreeSet<ObjectId>,
    /// The files that the order lists as new.
    arrivals: BTreeSet<&'a ObjectId>,
    /// Each line that was taken: its number, OLD and NEW.
    lines: Vec<(usize, ObjectId, ObjectId)>,
    /// Each with the number of its line.
    pub drafts: BTreeMap<ObjectId, (usize, Draft)>,
}

impl<'a> Mover<'a> {
    pub fn new(repo: &'a Repo, held: &'a Drafts, order: Option<&'a Order>) -> Result<Self> {
        let listed = |need| {
            let tasks = order.into_iter().flat_map(Order::tasks);
            BTreeSet::from_iter(
                tasks
                    .filter(|task| task.need == need)
                    .map(|task| &task.path),
            )
        };
        // Where case makes no difference to the disk, only the order shows a rename of case.
        let (snapshot, orphans) = (Snapshot::read(repo)?, listed(Need::Orphan));
        let mut gone = BTreeSet::from_iter(
            snapshot
                .entries
                .namers()
                .into_keys()
                .chain(snapshot.entries.ids().cloned()),
        );
        let is_recased = |id: &ObjectId| {
            orphans.contains(id)
                && files::real_path(repo.path(id)).is_ok_and(|real| real != repo.path(id))
        };
        gone.retain(|id| !id.is_table() && (!repo.has(id) || is_recased(id)));
        gone = &gone - &repo.hidden_among(&gone)?;
        Ok(Self {
            repo,
            snapshot,
            held,
            gone,
            arrivals: listed(Need::New),
            lines: Vec::new(),
            drafts: BTreeMap::new(),
        })
    }

    /// Takes line `number`, of which `typed` is all but the verb.
    pub fn take(&mut self, number: usize, typed: &str) -> Result<(), Fault> {
        let mut fault = Fault::new("shape", "not two paths", "move OLD NEW");
        for (old, new) in self.readings(typed) {
            match self.plan(&old, &new) {
                Ok(drafts) => {
                    for draft in &drafts {
                        if let Some((rival, _)) = self
                            .drafts
                            .get(&draft.path)
                            .filter(|(_, rival)| rival != draft)
                        {
                            return Err(Fault::new(
                                "path",
                                format!("line {rival} is about {} too", draft.path),
                                "one move for a file",
                            ));
                        }
                    }
                    self.drafts.extend(
                        drafts
                            .into_iter()
                            .map(|draft| (draft.path.clone(), (number, draft))),
                    );
                    self.lines.push((number, old, new));
                    return Ok(());
                }
                Err(cause) if fault.field == "shape" || self.repo.has(&new) => fault = cause,
                Err(_) => {}
            }
        }
        Err(fault)
    }

    /// OLD and NEW of each line that was taken.
    pub fn taken(&self) -> Vec<(ObjectId, ObjectId)> {
        let lines = self.lines.iter().cloned();
        lines.map(|(_, old, new)| (old, new)).collect()
    }

    /// Each way to cut `typed` in two, since a path may hold spaces.
    fn readings(&self, typed: &str) -> Vec<(ObjectId, ObjectId)> {
        let path = |text: &str| match ObjectId::typed(text, &self.repo.root).trim_end_matches('/') {
            "." => ObjectId::new(""),
            path => ObjectId::new(path),
        };
        let mut readings = Vec::new();
        for (at, _) in typed.match_indices(char::is_whitespace).take(40) {
            let (old, new) = (typed[..at].trim(), typed[at..].trim());
            match new.split_once(char::is_whitespace) {
                Some((arrow, new)) if ARROWS.contains(&arrow) => {
                    readings.insert(0, (path(old), path(new)))
                }
                _ => readings.push((path(old), path(new))),
            }
        }
        readings
    }

    /// Where `from` is after a move. A folder that moves into another does not take the place of a file that was there.
    fn target(&self, from: &ObjectId, old: &ObjectId, new: &ObjectId) -> Option<ObjectId> {
        let to = from.moved(old, new).filter(|to| self.repo.has(to))?;
        let was_there = from != old
            && self.snapshot.entries.get(&to).is_some()
            && !self.arrivals.contains(&to)
            && self.arrivals.iter().any(|id| id.is_within(new));
        (!was_there).then_some(to)
    }

    fn plan(&self, old: &ObjectId, new: &ObjectId) -> Result<Vec<Draft>, Fault> {
        let (mut drafts, mut has_moved) = (Vec::new(), false);
        if !new.split('/').all(|name| name != "..")
            || new.starts_with('/')
            || new.looks_like_a_drive()
            || !self.repo.has(new)
        {
            return Err(Fault::new(
                "path",
                format!("there is no {new}"),
                "a file or folder of this repository",
            ));
        }
        for from in &self.gone {
            let Some(to) = self.target(from, old, new) else {
                continue;
            };
            let Some(entry) = self.snapshot.entries.get(from) else {
                has_moved = true;
                continue;
            };
            let role = self
                .snapshot
                .baseline
                .files
                .get(&to)
                .map(|recorded| recorded.role)
                .or(self.snapshot.scope.role(&to, false));
            if self.repo.size(&to).is_none() || role != Some(Role::Index) {
                if from == old {
                    return Err(Fault::new(
                        "path",
                        format!("{to} takes no entry"),
                        format!("the file's new path, or remove {from}"),
                    ));
                }
                continue;
            }
            has_moved = true;
            drafts.push(Draft::new(from, Need::Orphan, None, None, Via::Moved));
            let present = self.repo.digest(&to);
            let is_answered = self
                .held
                .get(&to)
                .is_some_and(|draft| draft.digest == present && draft.via.is_typed());
            if !is_answered && !self.snapshot.is_current(&to) {
                let is_unchanged = self.snapshot.is_for(from, self.repo, &to);
                drafts.push(Draft::new(
                    &to,
                    Need::New,
                    present.filter(|_| is_unchanged),
                    Some(Entry::of(&to, entry.parts())),
                    Via::Moved,
                ));
            }
        }
        let is_known = |place: &ObjectId| self.snapshot.entries.within(place).next().is_some();
        let is_done = !is_known(old)
            && (is_known(new) || self.held.all().any(|draft| draft.path.is_within(new)));
        if has_moved || (is_done && !self.repo.has(old)) {
            return Ok(drafts);
        }
        Err(
            match (is_known(old), self.gone.iter().any(|id| id.is_within(old))) {
                (false, _) => Fault::new(
                    "path",
                    format!("{old} has no entry"),
                    "the path that the order lists as gone",
                ),
                (true, false) => Fault::new(
                    "path",
                    format!("{old} is still there"),
                    "a file or folder that has moved; a copy needs an entry line",
                ),
                (true, true) => Fault::new(
                    "path",
                    format!("no file of {old} is in {new}"),
                    "the folder that they have moved to",
                ),
            },
        )
    }

    /// `entry` with the new path of each moved file that its R names, and the line that says so.
    pub fn relinked(&self, entry: &Entry) -> Option<(usize, Entry)> {
        let new_name = |named: &ObjectId| {
            if !self.gone.contains(named) && self.repo.has(named) {
                return None;
            }
            let mut lines = self.lines.iter();
            lines.find_map(|(number, old, new)| Some((*number, self.target(named, old, new)?)))
        };
        let (number, _) = entry.named().find_map(|named| new_name(&named))?;
        Some((number, entry.relinked(|named| Some(new_name(named)?.1))?))
    }

    /// The saved drafts and the entries that name a moved file, as drafts that are still to be relinked.
    pub fn namers(&self) -> BTreeMap<ObjectId, Draft> {
        let names_one = |line: &Entry| self.relinked(line).is_some();
        let mut namers = BTreeMap::new();
        for (id, entry) in self
            .snapshot
            .entries
            .iter()
            .filter(|(id, entry)| names_one(entry) && self.repo.size(id).is_some())
        {
            let (need, digest) = match self.snapshot.is_current(id) {
                true => (Need::Rewrite, self.repo.digest(id)),
                false => (Need::Changed, None),
            };
            namers.insert(
                id.clone(),
                Draft::new(id, need, digest, Some(entry.clone()), Via::Moved),
            );
        }
        for draft in self.held.all().filter(|draft| {
            draft.via == Via::Moved || draft.digest == self.repo.digest(&draft.path)
        }) {
            namers.remove(&draft.path);
            if draft.line.as_ref().is_some_and(names_one) {
                namers.insert(draft.path.clone(), draft.clone());
            }
        }
        namers
    }
}
