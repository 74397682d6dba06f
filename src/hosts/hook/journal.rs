//! The tool calls that may have written files. Each top-level session has one journal, which its subagents share.
//!
//! No event comes before a tool runs, and the one after it must be quick. So a call is only noted here, with the time
//! in which it ran. At the end of the turn, `authorship` compares that with the times of the changed files.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::folders;
use super::memory::{Session, session_path, sessions_folder};
use super::tool_use::{Effect, ToolUse};
use crate::base::{Result, files, text};
use crate::store::{StateRoot, record};

const EXTENSION: &str = "calls.jsonl";
/// How long a host may take between the end of a tool and the start of its hook.
const HOOK_DELAY_MS: u64 = 2_000;
/// If nothing tells when a command began, a file that it was told to write counts if it changed this recently.
const RECENT_MS: u64 = 60_000;
/// A journal with more calls loses the oldest ones, once they have all been checked.
const MOST_CALLS: usize = 2_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// The call ran at some time after this, up to `ended_ms`.
    pub began_ms: u64,
    pub ended_ms: u64,
    pub effect: Effect,
    /// Whether it left a command running.
    pub is_background: bool,
    /// The [`path_key`] of each file that it is known to have written, and of each file or folder that it removed.
    pub changed: BTreeSet<String>,
    /// The roots of the repositories that hold a path which it named, or a folder in which it ran.
    pub repositories: BTreeSet<Utf8PathBuf>,
    /// The folders in which it ran. Its `effect` also reaches the repositories below them.
    pub folders: BTreeSet<Utf8PathBuf>,
}

impl Call {
    /// `agent_folder` is the real path of the event's folder, and `ended_ms` the time of the event.
    pub fn new(
        tool: &ToolUse,
        event: &Event,
        session: &Session,
        agent_folder: &Utf8Path,
        ended_ms: u64,
    ) -> Self {
        let duration_ms = event.duration_ms.filter(|_| !tool.is_poll);
        let began_ms = start_of_call(duration_ms, session, ended_ms);
        let mut call = Self {
            began_ms: began_ms.unwrap_or(ended_ms),
            ended_ms,
            effect: tool.effect,
            is_background: tool.is_background && tool.effect == Effect::Anything,
            changed: BTreeSet::new(),
            repositories: BTreeSet::new(),
            folders: BTreeSet::new(),
        };
        let resolve = |path: &Utf8PathBuf| folders::resolve(path, agent_folder);

        for path in tool.edited.iter().filter_map(resolve) {
            call.add_path(&path, true);
        }
        let written_after_ms = began_ms.unwrap_or(ended_ms.saturating_sub(RECENT_MS));
        for path in tool.written.iter().filter_map(resolve) {
            let was_written = path
                .symlink_metadata()
                .is_ok_and(|found| found.is_file() && change_time_ms(&found) >= written_after_ms);
            call.add_path(&path, was_written);
        }
        for path in tool.removed.iter().filter_map(resolve) {
            call.add_path(&path, !path.exists());
        }
        for path in tool.mentioned.iter().filter_map(resolve) {
            call.add_path(&path, false);
        }

        call.folders.extend(tool.folders.iter().filter_map(resolve));
        // Claude Code reports the folder in which a command ended. It began where the agent stood before.
        if tool.changes_folder && call.folders.contains(agent_folder) {
            call.folders.extend(session.folder.clone());
        }
        for folder in call.folders.clone() {
            call.add_path(&folder, false);
        }
        call
    }

    fn add_path(&mut self, path: &Utf8Path, was_changed: bool) {
        let Some(root) = folders::holder(path) else {
            return;
        };
        self.repositories.insert(root.to_owned());
        if was_changed {
            self.changed.insert(path_key(path));
        }
    }

    /// True if it may have changed files that it did not name in the repository at `root`.
    pub fn reaches(&self, root: &Utf8Path) -> bool {
        let mut tops = self.repositories.iter().chain(&self.folders);
        self.effect != Effect::Nothing && tops.any(|top| root.starts_with(top))
    }

    pub fn was_running_at(&self, time_ms: u64) -> bool {
        self.began_ms < time_ms && time_ms <= self.ended_ms
    }
}

/// The earliest time at which the call may have begun, if anything tells.
fn start_of_call(duration_ms: Option<f64>, session: &Session, ended_ms: u64) -> Option<u64> {
    if let Some(duration_ms) = duration_ms {
        let latest = ended_ms.saturating_sub(duration_ms as u64);
        let earliest = latest.saturating_sub(HOOK_DELAY_MS);
        return Some(session.turn_began_ms.clamp(earliest, latest));
    }
    // If two commands ran side by side, the one that ended first covers the earlier time.
    let previous_ms = session.turn_began_ms.max(session.last_command_ms);
    (previous_ms > 0).then_some(previous_ms)
}

/// Stands for a real path. A journal holds no word of a command, which could be a secret.
pub fn path_key(path: &Utf8Path) -> String {
    text::short_sha256(files::portable(path))
}

/// When a file or folder last changed. Unlike the modification time, `cp -p` and `tar` cannot set this back.
#[cfg(unix)]
pub fn change_time_ms(metadata: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    let milliseconds = metadata.ctime().saturating_mul(1_000) + metadata.ctime_nsec() / 1_000_000;
    milliseconds.try_into().unwrap_or(0)
}

/// When a file or folder last changed. A copy keeps the modification time of its source, and has a new creation time.
#[cfg(not(unix))]
pub fn change_time_ms(metadata: &Metadata) -> u64 {
    let modified = metadata.modified().map_or(0, epoch_ms);
    let created = metadata.created().map_or(0, epoch_ms);
    modified.max(created)
}

fn epoch_ms(time: SystemTime) -> u64 {
    let elapsed = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    elapsed.as_millis() as u64
}

pub struct Journal {
    path: Utf8PathBuf,
    folder: Utf8PathBuf,
}

impl Journal {
    pub fn of(state: &StateRoot, owner: &str) -> Self {
        Self {
            path: session_path(state, owner, EXTENSION),
            folder: sessions_folder(state),
        }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Subagents need no common lock for this, because it is one appending write.
    pub fn add(&self, call: &Call) -> Result<()> {
        // The first line end keeps this call apart from a line that was cut short.
        files::append(&self.path, &format!("\n{}", record::encode(call)?))?;
        Ok(())
    }

    /// The calls that ended after `time_ms`, oldest first.
    pub fn calls_since(&self, time_ms: u64) -> Vec<Call> {
        read(&self.path, time_ms)
    }

    /// The same for all other sessions together.
    pub fn others_calls_since(&self, time_ms: u64) -> Vec<Call> {
        let mut calls = Vec::new();
        for name in files::names_in(&self.folder) {
            let path = self.folder.join(&name);
            if !name.ends_with(EXTENSION) || path == self.path {
                continue;
            }
            let modified = path.metadata().and_then(|found| found.modified());
            // Some file systems round the time down.
            if modified.is_ok_and(|time| epoch_ms(time) + HOOK_DELAY_MS >= time_ms) {
                calls.extend(read(&path, time_ms));
            }
        }
        calls
    }

    /// Drops old calls. The newer ones stay, since other sessions may have yet to compare their changes with them.
    pub fn trim(&self) -> Result<()> {
        let calls = self.calls_since(0);
        if calls.len() > MOST_CALLS {
            let mut kept = String::new();
            for call in &calls[calls.len() - MOST_CALLS / 2..] {
                kept += &record::encode(call)?;
            }
            files::write(&self.path, kept)?;
        }
        Ok(())
    }
}

/// A damaged line is skipped.
fn read(path: &Utf8Path, since_ms: u64) -> Vec<Call> {
    let bytes = std::fs::read(path).unwrap_or_default();
    let mut calls = Vec::new();
    for line in bytes.split(|byte| *byte == b'\n') {
        if let Ok(call) = record::decode::<Call>(line, path)
            && call.ended_ms > since_ms
        {
            calls.push(call);
        }
    }
    calls
}
