//! What hooks remember of one agent in one repository. It lies beside the agent's load, and is swept with it.

use std::collections::BTreeSet;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use super::changes::Before;
use crate::base::{Result, files};
use crate::index::ObjectId;
use crate::store::{Lock, Repo, StateRoot, record};

/// What is in the agent's context. A damaged record counts as an empty one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Known {
    /// When that context was last compacted or cleared.
    pub since_ms: u64,
    pub knows_how_to_start: bool,
    /// The files that came with a prompt.
    pub briefed: BTreeSet<ObjectId>,
    /// The files whose entry came when they were opened.
    pub shown: BTreeSet<ObjectId>,
    pub turn_id: Option<String>,
    pub bytes_in_turn: usize,
}

/// Holds the agent's lock, since a host runs the hooks of parallel tool calls side by side.
pub struct Memory {
    pub known: Known,
    saved: Known,
    stem: Utf8PathBuf,
    _lock: Lock,
}

impl Memory {
    pub fn open(root: &StateRoot, repo: &Repo, agent: &str) -> Result<Self> {
        let stem = root.agent_stem(repo, Some(agent));
        let _lock = Lock::briefly(&stem.with_extension("hook.lock"))?;
        let known: Known =
            record::load_cache(&stem.with_extension("hook.json")).unwrap_or_default();
        Ok(Self {
            saved: known.clone(),
            known,
            stem,
            _lock,
        })
    }

    pub fn save(&mut self) -> Result<()> {
        if self.known != self.saved {
            record::save(&self.stem.with_extension("hook.json"), &self.known)?;
            self.saved = self.known.clone();
        }
        Ok(())
    }

    /// It has a file of its own, because it can list thousands of files and only the end of a turn reads it.
    pub fn keep_before(&self, before: &Before) -> Result<()> {
        record::save(&self.stem.with_extension("turn.json"), before)
    }

    /// Only the first caller after [`Self::keep_before`] gets it.
    pub fn take_before(&self) -> Result<Option<Before>> {
        let path = self.stem.with_extension("turn.json");
        let before = record::load_cache(&path);
        files::remove_if_present(&path)?;
        Ok(before)
    }
}
