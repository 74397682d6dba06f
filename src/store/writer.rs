//! The right to write the index: our OS lock, once dsh-aoci's pid lock is free.
//!
//! The plugin's lock is honoured and never taken. A pid means nothing outside its process namespace,
//! so one that a killed driver left could block the plugin for good.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::repo::Repo;
use super::roots::StateRoot;
use super::{projects, record, workspace};
use crate::base::{Caller, Error, Notice, Result, Status, clock, process};

/// How long a writer waits when the time budget is lifted.
const MAX_WAIT: Duration = Duration::from_secs(900);

/// The writers' lock of one repository, as one caller asks for it.
pub struct WriteLock<'a> {
    pub repo: &'a Repo,
    /// Where dsh-aoci keeps its own lock.
    pub shared: Option<StateRoot>,
    pub caller: Caller<'a>,
}

/// Held until dropped.
pub type Writer = Lock;

/// Who is writing.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Holder {
    pub name: String,
    /// True if it checks for new drafts after it releases the lock, so that others need not wait for it.
    pub drains: bool,
}

impl WriteLock<'_> {
    /// Takes the lock if it is free now, and otherwise returns its holder. For `drains`, see [`Holder::drains`].
    pub fn attempt(&self, drains: bool) -> Result<Result<Writer, Holder>> {
        let dir = workspace::open(self.repo)?;
        let holder_named = |name| Holder {
            name,
            drains: false,
        };
        if let Some(pid) = self.plugin_pid() {
            return Ok(Err(holder_named(format!("dsh-aoci (pid {pid})"))));
        }
        let Some(lock) = Lock::try_for(&dir.join("writer.lock"), Duration::ZERO)? else {
            let holder = record::load_cache(&dir.join("writer.json"));
            return Ok(Err(
                holder.unwrap_or(holder_named("another aoci-driver".into()))
            ));
        };
        let agent = match self.caller.agent {
            Some(agent) => format!("agent {agent}, "),
            None => String::new(),
        };
        let pid = std::process::id();
        let now = clock::timestamp();
        let name = format!("aoci-driver ({agent}pid {pid}, since {now})");
        record::save(&dir.join("writer.json"), &Holder { name, drains })?;
        Ok(Ok(lock))
    }

    /// Waits for the lock, and tells the caller who holds it. It gives up after half of the remaining time budget.
    pub fn wait(&self) -> Result<Writer> {
        let holder = match self.attempt(false)? {
            Ok(writer) => return Ok(writer),
            Err(holder) => holder.name,
        };
        let busy = Error::no(
            Status::WriterBusy,
            format!("{holder} is still writing the index"),
        );
        self.caller.tell(Notice::WaitingForWriter(holder));
        let timeout = self.caller.time_left().map_or(MAX_WAIT, |left| left / 2);
        let outcome = process::poll(timeout, || match self.attempt(false) {
            Ok(Ok(writer)) => Some(Ok(writer)),
            Ok(Err(_holder)) => None,
            Err(error) => Some(Err(error)),
        });
        outcome.unwrap_or(Err(busy))
    }

    /// The pid in dsh-aoci's lock file for this repository, if that process is alive. The plugin makes the same check.
    fn plugin_pid(&self) -> Option<u32> {
        let root = self.shared.as_ref()?;
        let slug = projects::slug_among(&projects::load(root).unwrap_or_default(), self.repo);
        let bytes = std::fs::read(root.dir.join("locks").join(format!("{slug}.lock"))).ok()?;
        let lock: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
        let pid = lock["pid"].as_u64()?.try_into().ok()?;
        (pid != std::process::id() && process::is_alive(pid)).then_some(pid)
    }
}
