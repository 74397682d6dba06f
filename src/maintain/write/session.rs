//! One command's dealings with aoci while it holds the writers' lock: one server, and the time budget.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::aoci::{Aoci, Reply, Server};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::cli::context::Context;
use crate::index::limits::Limits;
use crate::maintain::drafts::Draft;
use crate::maintain::order::contract::Contract;
use crate::maintain::order::work;
use crate::maintain::reply::accept::Remark;
use crate::maintain::write::tally::Tally;
use crate::store::writer::Writer;

pub struct Session<'a> {
    pub ctx: &'a Context,
    pub aoci: &'a Aoci,
    pub limits: Limits,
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
    server: Option<Server<'a>>,
    writer: Option<Writer>,
}

impl<'a> Session<'a> {
    /// Starts nothing yet.
    pub fn new(ctx: &'a Context) -> Result<Self> {
        Ok(Self {
            ctx,
            aoci: ctx.aoci()?,
            limits: limits(ctx)?,
            tally: Tally::default(),
            applied: Vec::new(),
            objections: Vec::new(),
            contract: None,
            refuses_unbound: None,
            slowest: Duration::ZERO,
            server: None,
            writer: None,
        })
    }

    /// Becomes the writer, and first finishes whatever write was interrupted.
    pub fn hold(&mut self, writer: Writer) -> Result<()> {
        self.writer = Some(writer);
        self.replay()
    }

    pub fn release(&mut self) {
        self.writer = None;
    }

    pub fn server(&mut self) -> Result<&mut Server<'a>> {
        let server = self.server.take().map_or_else(|| self.aoci.serve(), Ok)?;
        Ok(self.server.insert(server))
    }

    /// Calls a tool. A refusal by the protocol comes back as a tool error.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        match self.timed(|session| session.server()?.call(tool, arguments)) {
            Err(error) if error.status == Status::RpcError => Ok(Reply {
                tool: tool.to_owned(),
                text: error.message,
                is_error: true,
            }),
            outcome => outcome,
        }
    }

    /// Runs one slow step, and remembers how slow.
    pub fn timed<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let outcome = step(self);
        self.slowest = self.slowest.max(start.elapsed());
        outcome
    }

    /// Stops before a step that would pass the time budget. Until something is written it never
    /// does, or a slow repository would make no progress at all.
    pub fn pace(&self) -> Result<()> {
        if self.tally.is_empty() {
            Ok(())
        } else {
            self.afford("the time budget is used up")
        }
    }

    /// Stops, for the reason `why`, unless there is time for one more step.
    pub fn afford(&self, why: &str) -> Result<()> {
        if self.ctx.has_time_for(self.slowest) {
            Ok(())
        } else {
            Err(Error::no(Status::Paused, why))
        }
    }

    /// The draft that was applied for this very source, which aoci should therefore not ask for again.
    pub fn has_applied(&self, item: &work::Item) -> Option<&Draft> {
        let same = |draft: &&Draft| draft.path == item.path && draft.digest == item.digest;
        self.applied
            .iter()
            .find(same)
            .filter(|draft| draft.need.kind() == item.need.kind())
    }
}

/// The limits in this repository. An aoci that is absent or unusable counts as the latest.
pub fn limits(ctx: &Context) -> Result<Limits> {
    Limits::load(ctx.repo()?.require_index()?, ctx.aoci_version())
}
