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
const LONGEST_WAIT: Duration = Duration::from_secs(900);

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
    /// Whether it looks for new drafts again after it lets go.
    pub drains: bool,
}

impl WriteLock<'_> {
    /// Takes the lock if it is free now. `drains` is the promise of [`Holder::drains`].
    pub fn attempt(&self, drains: bool) -> Result<Result<Writer, Holder>> {
        let dir = workspace::open(self.repo)?;
        let other = |name| Holder {
            name,
            drains: false,
        };
        if let Some(pid) = self.plugin() {
            return Ok(Err(other(format!("dsh-aoci (pid {pid})"))));
        }
        let Some(lock) = Lock::try_for(&dir.join("writer.lock"), Duration::ZERO)? else {
            let holder = record::load_cache(&dir.join("writer.json"));
            return Ok(Err(holder.unwrap_or(other("another aoci-driver".into()))));
        };
        let agent = self.caller.agent.map(|agent| format!("agent {agent}, "));
        let (agent, pid, now) = (
            agent.unwrap_or_default(),
            std::process::id(),
            clock::timestamp(),
        );
        let name = format!("aoci-driver ({agent}pid {pid}, since {now})");
        record::save(&dir.join("writer.json"), &Holder { name, drains })?;
        Ok(Ok(lock))
    }

    /// Waits for the lock, saying for whom. Half the time budget is left for the work.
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
        let patience = self
            .caller
            .time_left()
            .map_or(LONGEST_WAIT, |left| left / 2);
        process::poll(patience, || self.attempt(false).map(Result::ok).transpose())
            .unwrap_or(Err(busy))
    }

    /// The dsh-aoci process that holds this repository's lock, by the plugin's own test.
    fn plugin(&self) -> Option<u32> {
        let root = self.shared.as_ref()?;
        let slug = projects::slug_among(&projects::load(root).unwrap_or_default(), self.repo);
        let bytes = std::fs::read(root.dir.join("locks").join(format!("{slug}.lock"))).ok()?;
        let lock: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
        let pid = lock["pid"].as_u64()?.try_into().ok()?;
        (pid != std::process::id() && process::is_alive(pid)).then_some(pid)
    }
}
