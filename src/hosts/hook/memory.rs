//! What hooks remember of one agent. A damaged record counts as an empty one.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::site::Site;
use crate::base::{Result, text};
use crate::brief::Hit;
use crate::index::ObjectId;
use crate::store::{Lock, StateRoot, record};

/// The folder for the records that belong to no one repository. It is named like a repository's, so it is swept too.
pub fn sessions_folder(state: &StateRoot) -> Utf8PathBuf {
    state.dir.join("driver").join("hooks-000000000000")
}

/// The path of one of the records about `agent` in that folder.
pub fn session_path(state: &StateRoot, agent: &str, extension: &str) -> Utf8PathBuf {
    let name = format!("agent-{}.{extension}", text::short_sha256(agent));
    sessions_folder(state).join(name)
}

/// Where an agent is in its conversation. Times are milliseconds since the Unix epoch, and 0 if unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// For a subagent, the top-level session that answers for its edits.
    pub owner: Option<String>,
    /// When its context was last compacted or cleared.
    pub compacted_ms: u64,
    /// Whether it has been told of the indexes below its folder since then.
    pub knows_indexes_below: bool,
    pub turn_id: Option<String>,
    /// The bytes of briefs and entries that it has had in this turn, from all repositories.
    pub bytes_in_turn: usize,
    pub was_sent_back: bool,
    pub turn_began_ms: u64,
    /// When its last call ended that could write files which it did not name.
    pub last_command_ms: u64,
    /// When it was last notified, as of the end of a background command.
    pub notified_ms: u64,
    /// Its calls after this time have not been through the check at the end of a turn.
    pub unchecked_since_ms: u64,
    /// Where it stood at its last event.
    pub folder: Option<Utf8PathBuf>,
    /// The roots of the repositories in which it has opened or written files, the latest first.
    pub repositories: Vec<Utf8PathBuf>,
}

/// What one repository has put in an agent's context.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Delivered {
    /// The time of the compaction after which this record began.
    pub since_ms: u64,
    pub knows_how_to_start: bool,
    /// The files that came with a prompt.
    pub briefed: BTreeSet<ObjectId>,
    /// The files whose entry came when they were opened.
    pub shown: BTreeSet<ObjectId>,
    /// How each of those entries stood at the time.
    pub versions: BTreeMap<ObjectId, EntryVersion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntryVersion {
    line_digest: String,
    was_stale: bool,
}

impl Delivered {
    /// True if the agent has not seen this entry, or it has since been rewritten or gone stale.
    pub fn is_news(&self, hit: &Hit) -> bool {
        let Some(version) = self.versions.get(&hit.path) else {
            return hit.stale || !self.shown.contains(&hit.path);
        };
        version.line_digest != line_digest(hit) || (hit.stale && !version.was_stale)
    }

    pub fn mark_shown(&mut self, hit: &Hit) {
        let version = EntryVersion {
            line_digest: line_digest(hit),
            was_stale: hit.stale,
        };
        self.shown.insert(hit.path.clone());
        self.versions.insert(hit.path.clone(), version);
    }
}

fn line_digest(hit: &Hit) -> String {
    text::short_sha256(hit.whole_line())
}

/// A record that is written back only if it has changed.
pub struct Stored<T> {
    pub value: T,
    saved: T,
    path: Utf8PathBuf,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Stored<T> {
    fn load(path: Utf8PathBuf) -> Self {
        let value: T = record::load_cache(&path).unwrap_or_default();
        Self {
            saved: value.clone(),
            value,
            path,
        }
    }

    pub fn save(&mut self) -> Result<()> {
        if self.value != self.saved {
            record::save(&self.path, &self.value)?;
            self.saved = self.value.clone();
        }
        Ok(())
    }
}

/// Holds the agent's lock, since a host runs the hooks of parallel tool calls side by side.
pub struct Memory {
    pub session: Stored<Session>,
    agent: String,
    _lock: Lock,
}

impl Memory {
    pub fn exists(state: &StateRoot, agent: &str) -> bool {
        session_path(state, agent, "session.json").exists()
    }

    /// The top-level session that answers for the edits of `agent`. That is `agent` itself unless it is a subagent.
    pub fn owner_of(state: &StateRoot, agent: &str) -> String {
        let session: Option<Session> =
            record::load_cache(&session_path(state, agent, "session.json"));
        let owner = session.and_then(|session| session.owner);
        owner.unwrap_or_else(|| agent.to_owned())
    }

    pub fn open(state: &StateRoot, agent: &str) -> Result<Self> {
        let lock = Lock::briefly(&session_path(state, agent, "lock"))?;
        Ok(Self {
            session: Stored::load(session_path(state, agent, "session.json")),
            agent: agent.to_owned(),
            _lock: lock,
        })
    }

    /// What `site` has delivered since the agent's last compaction, wherever the agent stood during that.
    pub fn delivered(&self, site: &Site) -> Stored<Delivered> {
        let mut delivered: Stored<Delivered> =
            Stored::load(site.record_path(&self.agent, "hook.json"));
        let compacted_ms = self.session.value.compacted_ms;
        if delivered.value.since_ms < compacted_ms {
            delivered.value = Delivered {
                since_ms: compacted_ms,
                ..Delivered::default()
            };
        }
        delivered
    }
}
