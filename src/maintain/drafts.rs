//! Accepted lines that are not in the index yet, and the file of those that never will be.
//!
//! `drafts.jsonl` has one draft a line, so that damage to one costs no other. Text leaves it only for
//! the index or for `unused.txt`, which nothing ever deletes.

use std::collections::BTreeMap;

use anyhow::Context;
use camino::Utf8Path;
use serde::{Deserialize, Serialize};

use super::order::Task;
use crate::base::{Caller, Notice, Result, Status, files, json};
use crate::index::{Digest, Entry, Fault, Need, ObjectId, Snapshot};
use crate::store::workspace::{self, UNUSED};
use crate::store::{Lock, Repo, record};

const FILE: &str = "drafts.jsonl";

/// A caller who writes entries for one repository.
#[derive(Clone, Copy)]
pub struct Author<'a> {
    pub repo: &'a Repo,
    pub caller: Caller<'a>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub path: ObjectId,
    pub need: Need,
    /// The source digest in its order.
    #[serde(with = "json::or_empty")]
    pub digest: Option<Digest>,
    /// 0 for a line that answers none.
    pub order: usize,
    /// `None` for `remove` and `reviewed`.
    #[serde(default, with = "json::or_empty")]
    pub line: Option<Entry>,
    /// What aoci refused in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
    #[serde(default, skip_serializing_if = "Via::is_typed")]
    pub via: Via,
}

/// How a draft came about. Only typed text could be lost: the others' is in an index or a commit too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    #[default]
    Typed,
    /// From earlier work.
    Carried,
    /// From an entry, by a `move` line. Without a digest it only waits for a `keep` or an `amend`.
    Moved,
}

impl Via {
    pub fn is_typed(&self) -> bool {
        *self == Self::Typed
    }
}

impl Draft {
    /// One that belongs to no order.
    pub fn new(
        path: &ObjectId,
        need: Need,
        digest: Option<Digest>,
        line: Option<Entry>,
        via: Via,
    ) -> Self {
        Self {
            path: path.clone(),
            need,
            digest,
            order: 0,
            line,
            faults: Vec::new(),
            via,
        }
    }

    /// Whether the index has no more use for it.
    pub fn is_settled(&self, snapshot: &Snapshot) -> bool {
        let is_written = self.line.as_ref() == snapshot.entries.get(&self.path);
        (self.need == Need::Rewrite
            && is_written
            && snapshot.settles(&self.path, Need::Changed, self.digest))
            || snapshot.settles(&self.path, self.need, self.digest)
    }

    /// Whether it is about the same kind of work on the same source.
    pub fn is_for(&self, task: &Task) -> bool {
        (&self.path, self.need.kind(), self.digest) == (&task.path, task.need.kind(), task.digest)
    }
}

#[derive(Debug, Default)]
pub struct Drafts {
    by_path: BTreeMap<ObjectId, Draft>,
    /// Lines on their way to `unused.txt`.
    unused: Vec<String>,
    /// How many of them lost their place to another line.
    replaced: usize,
}

impl Author<'_> {
    /// Reads, changes and writes the drafts under a lock.
    pub fn change_drafts<T>(self, change: impl FnOnce(&mut Drafts) -> T) -> Result<T> {
        let path = workspace::open(self.repo)?.join(FILE);
        let _lock = Lock::briefly(&path.with_extension("lock"))?;
        let mut drafts = Drafts::read(&path)?;
        let (before, damaged) = (drafts.by_path.clone(), drafts.unused.len());
        if damaged > 0 {
            self.caller.tell(Notice::DamagedDrafts(damaged));
        }
        let result = change(&mut drafts);
        self.keep_unused(&drafts.unused)?;
        if drafts.replaced > 0 {
            self.caller.tell(Notice::ReplacedDrafts(drafts.replaced));
        }
        if drafts.by_path != before || damaged > 0 {
            let text: Result<String> = drafts.all().map(record::encode).collect();
            files::write_durably(&path, text?)?;
        }
        Ok(result)
    }

    /// Appends lines to `unused.txt`.
    pub fn keep_unused(self, lines: &[String]) -> Result<()> {
        if !lines.is_empty() {
            workspace::open(self.repo)?;
            let file = files::append(&self.repo.path(UNUSED), &(lines.join("\n") + "\n"))?;
            file.sync_data()
                .with_context(|| format!("cannot write {UNUSED}"))?;
        }
        Ok(())
    }
}

impl Drafts {
    /// The drafts as they are now. Creates nothing.
    pub fn load(repo: &Repo) -> Result<Self> {
        workspace::existing(repo)?.map_or(Ok(Self::default()), |dir| Self::read(&dir.join(FILE)))
    }

    fn read(path: &Utf8Path) -> Result<Self> {
        let bytes = files::read_if_present(path)?.unwrap_or_default();
        let (text, mut drafts) = (encoding_rs::UTF_8.decode(&bytes).0, Self::default());
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match record::decode::<Draft>(line.as_bytes(), path) {
                Ok(draft) => drop(drafts.by_path.insert(draft.path.clone(), draft)),
                Err(error) if error.status == Status::StateTooNew => return Err(error),
                Err(_) => drafts.unused.push(line.to_owned()),
            }
        }
        Ok(drafts)
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Draft> {
        self.by_path.values()
    }

    pub fn get(&self, path: &ObjectId) -> Option<&Draft> {
        self.by_path.get(path)
    }

    /// The draft that can be sent for `task`.
    pub fn answer(&self, task: &Task) -> Option<&Draft> {
        self.get(&task.path)
            .filter(|draft| draft.is_for(task) && draft.faults.is_empty())
    }

    /// Adds a draft. One from an older order does not displace one about a newer source.
    pub fn put(&mut self, mut draft: Draft) {
        let Some(held) = self.by_path.get_mut(&draft.path) else {
            self.by_path.insert(draft.path.clone(), draft);
            return;
        };
        let are_typed = held.via.is_typed() && draft.via.is_typed();
        if !are_typed || held.order <= draft.order || held.digest == draft.digest {
            std::mem::swap(held, &mut draft);
        }
        // Typed text can come back from the journal before any index has had it, and could still be lost.
        if held.line == draft.line && held.via == Via::Carried && draft.via.is_typed() {
            held.via = Via::Typed;
        }
        if held.line != draft.line && draft.via.is_typed() {
            self.replaced += usize::from(draft.line.is_some());
            self.set_aside(&draft);
        }
    }

    /// Drops a draft, unless another has taken its place meanwhile.
    pub fn retire(&mut self, draft: &Draft) {
        if self.get(&draft.path) == Some(draft) {
            self.by_path.remove(&draft.path);
        }
    }

    /// Keeps a draft's text in `unused.txt`.
    pub fn set_aside(&mut self, draft: &Draft) {
        self.unused
            .extend(draft.line.iter().map(|line| line.with_path(&draft.path)));
    }

    pub fn refuse(&mut self, draft: &Draft, faults: Vec<Fault>) {
        if let Some(held) = self
            .by_path
            .get_mut(&draft.path)
            .filter(|held| *held == draft)
        {
            held.faults = faults;
        }
    }
}
