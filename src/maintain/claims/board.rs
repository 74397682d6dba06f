//! `claims.json`: the pending files of a build, and the share of them that each agent has on lease.
//!
//! It holds no authored text and can be made again, so a damaged one counts as absent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::{Next, Result, clock};
use crate::index::line::State;
use crate::index::{Need, ObjectId, Snapshot, Tree};
use crate::maintain::order::{Task, Worklist};
use crate::maintain::outcome::BuildProgress;
use crate::store::{Lines, Lock, Repo, record, workspace};

const FILE: &str = "claims.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    /// True from the first listing until the closing proof.
    pub is_open: bool,
    /// Each pending file's number of lines.
    pub pending: BTreeMap<ObjectId, usize>,
    pub written: usize,
    pub agents: BTreeMap<String, Agent>,
    /// A digest of aoci's files as they were when `check` last allowed writing, and as our writes have left them.
    #[serde(rename = "seal")]
    pub index_digest: String,
    /// True if aoci refuses unbound updates here.
    pub whole_batches: bool,
    /// How many claim names were given out.
    pub names: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Agent {
    pub terms: Terms,
    /// True once it has been shown the contract.
    pub has_contract: bool,
    pub paths: Vec<ObjectId>,
    /// The end of its lease, in milliseconds since the Unix epoch.
    pub expires: u64,
}

/// What an agent asked for. Its later shares follow the same terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub size: usize,
    pub seconds: u64,
}

pub struct Share {
    /// Its `later` counts the files that are still free.
    pub work: Worklist,
    /// True if the agent has not seen the contract yet.
    pub is_first: bool,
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
        let folder = workspace::existing(repo)?;
        let board = folder.and_then(|folder| record::load_cache(&folder.join(FILE)));
        Ok(board.unwrap_or_default())
    }

    /// Reads, changes and writes it under a lock.
    pub fn change<T>(repo: &Repo, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let folder = workspace::open(repo)?;
        let _lock = Lock::briefly(&folder.join("claims.lock"))?;
        let before: Self = record::load_cache(&folder.join(FILE)).unwrap_or_default();
        let mut board = before.clone();
        let result = change(&mut board);
        if board != before {
            record::save(&folder.join(FILE), &board)?;
        }
        Ok(result)
    }

    /// Records an agent's terms, and returns its name: a new one if it has none.
    pub fn enrol(&mut self, name: Option<&str>, terms: Terms) -> String {
        let name = match name {
            Some(name) => name.to_owned(),
            None => {
                self.names += 1;
                format!("c{}", self.names)
            }
        };
        self.agents.entry(name.clone()).or_default().terms = terms;
        name
    }

    /// Ends a lease, and returns how many pending files it held.
    pub fn release(&mut self, name: &str) -> usize {
        let Some(agent) = self.agents.get_mut(name) else {
            return 0;
        };
        let mut paths = std::mem::take(&mut agent.paths);
        paths.retain(|path| self.pending.contains_key(path));
        paths.len()
    }

    /// Ends the build. The count of names stays, since an agent may still use its own.
    pub fn close(&mut self) {
        *self = Self {
            names: self.names,
            ..Self::default()
        };
    }

    /// Takes the files that `is_written` accepts off the list.
    pub fn mark_written(&mut self, mut is_written: impl FnMut(&ObjectId) -> bool) {
        let before = self.pending.len();
        self.pending.retain(|path, _| !is_written(path));
        self.written += before - self.pending.len();
    }

    /// Takes off the list what anyone has written or deleted meanwhile.
    pub fn catch_up(&mut self, index: &Snapshot) {
        self.mark_written(|path| index.is_current(path));
        // A deleted file takes no entry. If it has one, the closing proof finds that orphan.
        self.pending
            .retain(|path, _| index.tree.size(path).is_some());
    }

    /// The pending files under a live lease of anyone but `except`.
    fn leased(&self, except: Option<&str>) -> BTreeSet<&ObjectId> {
        let now = clock::now_ms();
        let mut leased = BTreeSet::new();
        for (name, agent) in &self.agents {
            if agent.expires > now && Some(name.as_str()) != except {
                leased.extend(&agent.paths);
            }
        }
        leased.retain(|path| self.pending.contains_key(*path));
        leased
    }

    /// The pending files that have a draft for their present bytes.
    pub fn drafted<'a>(&self, repo: &Repo, lines: &'a Lines) -> BTreeSet<&'a ObjectId> {
        let mut drafted = BTreeSet::new();
        for line in lines.open() {
            if self.pending.contains_key(&line.path)
                && line.state == State::Waiting
                && line.answers(Need::Changed, repo.digest(&line.path))
            {
                drafted.insert(&line.path);
            }
        }
        drafted
    }

    /// The `lines` must have been read before the `index`.
    pub fn progress(mut self, repo: &Repo, lines: &Lines, index: &Snapshot) -> BuildProgress {
        self.catch_up(index);
        let drafted = self.drafted(repo, lines);
        let claimed = self.leased(None).difference(&drafted).count();
        BuildProgress {
            written: self.written,
            drafted: drafted.len(),
            claimed,
            free: self.pending.len() - drafted.len() - claimed,
        }
    }

    /// Lends the agent `name` what is left of its own lease, else a new share. `None` when no file is free.
    ///
    /// The `lines` must have been read before the `index`.
    pub fn lend(
        &mut self,
        name: &str,
        repo: &Repo,
        lines: &Lines,
        index: &Snapshot,
    ) -> Result<Option<Share>> {
        self.catch_up(index);
        let drafted = self.drafted(repo, lines);
        let leased = self.leased(Some(name));
        let mut free = Vec::new();
        for (path, length) in &self.pending {
            if !drafted.contains(path) && !leased.contains(path) {
                free.push((path, *length));
            }
        }
        free.sort_by_key(|(path, _)| path.folder());

        let mut agent = self.agents.get(name).cloned().unwrap_or_default();
        let mut chosen = free.clone();
        chosen.retain(|(path, _)| agent.paths.contains(path));
        if chosen.is_empty() {
            let total_length: usize = self.pending.values().sum();
            let mean_length = total_length.div_ceil(self.pending.len().max(1));
            chosen.extend(&free[..share_size(&free, agent.terms.size, mean_length)]);
        }
        let mut work = Worklist {
            later: free.len() - chosen.len(),
            ..Worklist::default()
        };
        for (path, _) in chosen {
            work.tasks.push(Task::to_author(index, path)?);
        }

        agent.paths = work.tasks.iter().map(|task| task.path.clone()).collect();
        agent.expires = clock::now_ms().saturating_add(agent.terms.seconds.saturating_mul(1000));
        // An expired lease must not come back to life over files that have been lent again.
        for other in self.agents.values_mut() {
            other.paths.retain(|path| !agent.paths.contains(path));
        }
        let is_first = !agent.has_contract;
        self.agents.insert(name.to_owned(), agent);
        Ok((!work.tasks.is_empty()).then_some(Share { work, is_first }))
    }
}

/// How many of the first `free` files make a share of at most `size` files.
///
/// A share keeps neighbours together, and has about as many lines as `size` files of the mean length.
fn share_size(free: &[(&ObjectId, usize)], size: usize, mean_length: usize) -> usize {
    let most_lines = size.saturating_mul(mean_length).saturating_mul(5) / 4;
    let mut fitting = 0;
    let mut total = 0;
    for (_, length) in free.iter().take(size) {
        total += length;
        if total > most_lines && fitting > 0 {
            break;
        }
        fitting += 1;
    }
    if fitting == 0 || fitting == free.len() {
        return fitting;
    }
    // A share gives up its last quarter rather than take the start of a folder.
    let ends_a_folder = |end: &usize| free[end - 1].0.folder() != free[*end].0.folder();
    let mut ends = (fitting - fitting / 4..=fitting).rev();
    ends.find(ends_a_folder).unwrap_or(fitting)
}

#[cfg(test)]
mod tests {
    use super::{ObjectId, share_size};

    #[test]
    fn a_share_ends_with_its_folder_or_its_lines() {
        let a = ObjectId::new("a/x");
        let b = ObjectId::new("b/x");
        let share = |lines, in_a, in_b| {
            let free = [vec![(&a, lines); in_a], vec![(&b, lines); in_b]].concat();
            share_size(&free, 20, 10)
        };
        assert_eq!(share(10, 30, 0), 20);
        assert_eq!(share(10, 17, 30), 17);
        assert_eq!(share(10, 5, 30), 20);
        assert_eq!(share(100, 30, 0), 2);
        assert_eq!(share(9000, 2, 0), 1);
        assert_eq!(share_size(&[], 20, 0), 0);
    }
}
