//! `claims.json`: the pending files of a build, and each agent's lease.
//!
//! It holds no authored text and can be made again, so a damaged one counts as absent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::{Next, Result, clock};
use crate::index::{Need, ObjectId, Snapshot, Tree};
use crate::maintain::drafts::{Draft, Drafts};
use crate::maintain::outcome::BuildProgress;
use crate::store::{Lock, Repo, record, workspace};

const FILE: &str = "claims.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    /// From the first listing until the closing proof.
    pub is_open: bool,
    /// Each pending file's number of lines.
    pub pending: BTreeMap<ObjectId, usize>,
    pub written: usize,
    pub agents: BTreeMap<String, Agent>,
    /// A digest of aoci's files as they were when `check` last allowed writing, and as our writes left them.
    pub seal: String,
    /// aoci refuses unbound updates here.
    pub whole_batches: bool,
    /// How many claim names were given out.
    pub names: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Agent {
    pub terms: Terms,
    pub has_contract: bool,
    pub paths: Vec<ObjectId>,
    /// Milliseconds since the Unix epoch.
    pub expires: u64,
}

/// What an agent asked for. Its later shares follow the same terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub size: usize,
    pub seconds: u64,
}

impl Terms {
    pub const DEFAULT: Self = Self {
        size: 20,
        seconds: 1200,
    };

    pub fn command(self) -> Next {
        Next::driver(["claim"])
            .flag("--size", self.size)
            .flag("--lease", self.seconds)
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Board {
    pub fn load(repo: &Repo) -> Result<Self> {
        let dir = workspace::existing(repo)?;
        Ok(dir
            .and_then(|dir| record::load_cache(&dir.join(FILE)))
            .unwrap_or_default())
    }

    /// Reads, changes and writes it under a lock.
    pub fn change<T>(repo: &Repo, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let dir = workspace::open(repo)?;
        let _lock = Lock::briefly(&dir.join("claims.lock"))?;
        let before: Self = record::load_cache(&dir.join(FILE)).unwrap_or_default();
        let mut board = before.clone();
        let result = change(&mut board);
        if board != before {
            record::save(&dir.join(FILE), &board)?;
        }
        Ok(result)
    }

    /// Records an agent's terms, and returns its name: a new one if it has none.
    pub fn enrol(&mut self, name: Option<&str>, terms: Terms) -> String {
        self.names += usize::from(name.is_none());
        let name = name.map_or(format!("c{}", self.names), str::to_owned);
        self.agents.entry(name.clone()).or_default().terms = terms;
        name
    }

    /// Ends a lease, and returns how many pending files it held.
    pub fn release(&mut self, name: &str) -> usize {
        let paths = self
            .agents
            .get_mut(name)
            .map(|agent| std::mem::take(&mut agent.paths))
            .unwrap_or_default();
        paths
            .iter()
            .filter(|path| self.pending.contains_key(*path))
            .count()
    }

    /// Ends the build. The count of names stays, since an agent may still use its own.
    pub fn close(&mut self) {
        *self = Self {
            names: self.names,
            ..Self::default()
        };
    }

    /// Takes files off the list.
    pub fn strike(&mut self, mut is_done: impl FnMut(&ObjectId) -> bool) {
        let before = self.pending.len();
        self.pending.retain(|path, _| !is_done(path));
        self.written += before - self.pending.len();
    }

    /// Takes off the list what anyone has written or deleted meanwhile.
    pub fn catch_up(&mut self, snapshot: &Snapshot) {
        self.strike(|path| snapshot.is_current(path));
        // A deleted file takes no entry. If it has one, the closing proof finds that orphan.
        self.pending
            .retain(|path, _| snapshot.tree.size(path).is_some());
    }

    /// The files under a live lease of anyone but `except`.
    pub fn held(&self, except: Option<&str>) -> BTreeSet<&ObjectId> {
        let (now, mut held) = (clock::now_ms(), BTreeSet::new());
        for (name, agent) in &self.agents {
            if agent.expires > now && Some(name.as_str()) != except {
                held.extend(
                    agent
                        .paths
                        .iter()
                        .filter(|path| self.pending.contains_key(*path)),
                );
            }
        }
        held
    }

    /// The pending files that have a draft about their present version.
    pub fn drafted<'a>(&self, repo: &Repo, drafts: &'a Drafts) -> BTreeSet<&'a ObjectId> {
        let is_usable = |draft: &&Draft| {
            self.pending.contains_key(&draft.path)
                && draft.faults.is_empty()
                && draft.need.kind() == Need::Changed
                && repo.digest(&draft.path) == draft.digest
        };
        drafts
            .all()
            .filter(is_usable)
            .map(|draft| &draft.path)
            .collect()
    }

    pub fn progress(mut self, repo: &Repo) -> Result<BuildProgress> {
        let drafts = Drafts::load(repo)?;
        self.catch_up(&Snapshot::read(repo)?);
        let drafted = self.drafted(repo, &drafts);
        let (claimed, drafted) = (self.held(None).difference(&drafted).count(), drafted.len());
        let free = self.pending.len() - drafted - claimed;
        Ok(BuildProgress {
            written: self.written,
            drafted,
            claimed,
            free,
        })
    }
}
