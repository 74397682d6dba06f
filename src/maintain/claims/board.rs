//! `claims.json`: the pending files of a build, and each agent's lease.
//!
//! It holds no authored text and can be made again, so a damaged one counts as absent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::cli::context::Context;
use crate::maintain::claims::share::Terms;
use crate::maintain::drafts::Drafts;
use crate::maintain::order::work;
use crate::maintain::order::work::{Need, Written};
use crate::store::lock::Lock;
use crate::store::repo::Repo;
use crate::store::{record, workspace};

const FILE: &str = "claims.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    /// From the first listing until the closing proof.
    pub is_open: bool,
    /// Each pending file's number of lines.
    pub pending: BTreeMap<String, usize>,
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
    pub paths: Vec<String>,
    /// Milliseconds since the Unix epoch.
    pub expires: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Progress {
    pub written: usize,
    pub drafted: usize,
    pub claimed: usize,
    pub free: usize,
}

impl Board {
    pub fn load(ctx: &Context) -> Result<Self> {
        let dir = workspace::existing(&ctx.settings, ctx.repo()?)?;
        Ok(dir
            .and_then(|dir| record::load_cache(&dir.join(FILE)))
            .unwrap_or_default())
    }

    /// Reads, changes and writes it under a lock.
    pub fn change<T>(ctx: &Context, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let dir = ctx.workspace()?;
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
        let name = name.map_or_else(
            || {
                self.names += 1;
                format!("c{}", self.names)
            },
            str::to_owned,
        );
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
    pub fn strike(&mut self, mut is_done: impl FnMut(&str) -> bool) {
        let before = self.pending.len();
        self.pending.retain(|path, _| !is_done(path));
        self.written += before - self.pending.len();
    }

    /// Takes off the list what anyone has written meanwhile.
    pub fn catch_up(&mut self, repo: &Repo, written: &Written) {
        self.strike(|path| {
            written.entries.contains_key(path)
                && written.settles(path, Need::Changed, &work::digest_now(repo, path))
        });
    }

    /// The files under a live lease of anyone but `except`.
    pub fn held(&self, except: Option<&str>) -> BTreeSet<&str> {
        let now = crate::base::clock::now_ms();
        let live = self
            .agents
            .iter()
            .filter(|(name, agent)| agent.expires > now && Some(name.as_str()) != except);
        live.flat_map(|(_, agent)| &agent.paths)
            .map(String::as_str)
            .collect()
    }

    /// The pending files that have a draft about their present version.
    pub fn drafted<'a>(&self, repo: &Repo, drafts: &'a Drafts) -> BTreeSet<&'a str> {
        let usable = drafts.all().filter(|draft| {
            self.pending.contains_key(&draft.path)
                && draft.faults.is_empty()
                && draft.need <= Need::Changed
        });
        usable
            .filter(|draft| work::digest_now(repo, &draft.path) == draft.digest)
            .map(|draft| &*draft.path)
            .collect()
    }

    pub fn progress(mut self, ctx: &Context, drafts: &Drafts) -> Result<Progress> {
        let repo = ctx.repo()?;
        self.catch_up(repo, &Written::load(repo)?);
        let drafted = self.drafted(repo, drafts);
        let held = self.held(None);
        let claimed = held
            .difference(&drafted)
            .filter(|path| self.pending.contains_key(**path))
            .count();
        let free = self.pending.len() - drafted.len() - claimed;
        Ok(Progress {
            written: self.written,
            drafted: drafted.len(),
            claimed,
            free,
        })
    }
}
