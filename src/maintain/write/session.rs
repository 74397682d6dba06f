//! One command's dealings with aoci: one server, the writers' lock, the time budget, and what has been written.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::aoci::{Reply, Service};
use crate::base::{Error, Governance, Result, Status};
use crate::index::Limits;
use crate::maintain::carry;
use crate::maintain::contract::Contract;
use crate::maintain::drafts::{Author, Draft};
use crate::maintain::order::{Tally, Task};
use crate::maintain::reply::Remark;
use crate::store::{WriteLock, Writer};

pub struct Session<'a> {
    pub author: Author<'a>,
    pub limits: Limits,
    pub governance: Governance,
    pub tally: Tally,
    /// What has gone into the index.
    pub applied: Vec<Draft>,
    /// What aoci refused.
    pub objections: Vec<Remark>,
    /// 0.2 sends it once in a process and refers to it afterwards, so it is kept.
    pub contract: Option<Contract>,
    /// aoci's words, once it has refused an update without a batch.
    pub refuses_unbound: Option<String>,
    slowest: Duration,
    // The server ends before the lock is let go.
    pub aoci: Box<dyn Service + 'a>,
    pub lock: WriteLock<'a>,
    pub writer: Option<Writer>,
}

impl<'a> Session<'a> {
    /// Starts nothing yet.
    pub fn new(
        lock: WriteLock<'a>,
        aoci: Box<dyn Service + 'a>,
        governance: Governance,
    ) -> Result<Self> {
        Ok(Self {
            author: Author {
                repo: lock.repo,
                caller: lock.caller,
            },
            limits: Limits::read(lock.repo.require_index()?, aoci.version())?,
            governance,
            tally: Tally::default(),
            applied: Vec::new(),
            objections: Vec::new(),
            contract: None,
            refuses_unbound: None,
            slowest: Duration::ZERO,
            aoci,
            lock,
            writer: None,
        })
    }

    /// Begins a turn as the writer.
    pub fn hold(&mut self, writer: Writer) -> Result<()> {
        self.writer = Some(writer);
        carry::forget_improvements(self.author)
    }

    pub fn is_0_2(&self) -> bool {
        self.aoci
            .version()
            .is_some_and(|version| version.is_at_least("0.2.0-rc1"))
    }

    /// Calls a tool. A refusal by the protocol comes back as a tool error.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        match self.timed(|aoci| aoci.call(tool, arguments)) {
            Err(error) if error.status == Status::RpcError => Ok(Reply {
                tool: tool.to_owned(),
                text: error.message,
                is_error: true,
            }),
            outcome => outcome,
        }
    }

    /// Runs one slow step, and remembers how slow.
    pub fn timed<T>(&mut self, step: impl FnOnce(&mut dyn Service) -> T) -> T {
        let start = Instant::now();
        let outcome = step(&mut *self.aoci);
        self.slowest = self.slowest.max(start.elapsed());
        outcome
    }

    /// Stops before a step that would pass the time budget. Until something is written it never
    /// does, or a slow repository would make no progress at all.
    pub fn pace(&self) -> Result<()> {
        if self.applied.is_empty() {
            return Ok(());
        }
        self.afford("the time budget is used up")
    }

    /// Stops, for the reason `why`, unless there is time for one more step. The command then ends as a success.
    pub fn afford(&self, why: &str) -> Result<()> {
        if self.author.caller.has_time_for(self.slowest) {
            return Ok(());
        }
        Err(Error::no(Status::Paused, why))
    }

    /// The draft that was applied for this very source, which aoci should therefore not ask for again.
    pub fn applied_for(&self, task: &Task) -> Option<&Draft> {
        self.applied.iter().find(|draft| draft.is_for(task))
    }
}
