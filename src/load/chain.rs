//! One delivery as it comes from the server: each chunk checked, in order, and then the whole body.

use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::aoci::overview::{Challenge, Chunk, Manifest, Refusal, Scope};
use crate::aoci::{Reply, Server, overview};
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::gate::blockers;
use crate::steps;

/// How long a writer gets to finish before a refusal is believed.
const SETTLE: Duration = Duration::from_millis(200);

/// How long aoci took. From 0.2 the later chunks cost far less than the first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pace {
    pub first: Duration,
    pub later: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Chain {
    pub scope: Scope,
    pub manifest: Manifest,
    /// How many chunks have come.
    pub chunks: usize,
    /// `None` once the last has.
    pub cursor: Option<String>,
    pub challenge: Option<Challenge>,
    pub pace: Pace,
    #[serde(skip)]
    pub body: String,
}

impl Chain {
    /// Opens a delivery, which brings its first chunk.
    pub fn open(
        ctx: &Context,
        server: &mut Server,
        scope: Scope,
        compaction: Option<&str>,
    ) -> Result<Self> {
        let Chunk {
            text,
            next_cursor,
            manifest,
            challenge,
            ..
        } = request(ctx, server, scope, &scope.opening(compaction), 1)?;
        let manifest = manifest
            .ok_or_else(|| corrupt("aoci's first chunk does not describe the body".into()))?;
        let pace = Pace {
            first: server.last_call,
            later: server.last_call,
        };
        Self {
            scope,
            manifest,
            chunks: 1,
            cursor: next_cursor,
            challenge,
            pace,
            body: text,
        }
        .checked()
    }

    /// Adds the next chunk.
    pub fn advance(mut self, ctx: &Context, server: &mut Server) -> Result<Self> {
        let Some(cursor) = &self.cursor else {
            return Ok(self);
        };
        let chunk = request(
            ctx,
            server,
            self.scope,
            &self.scope.continuing(cursor),
            self.chunks + 1,
        )?;
        self.body.push_str(&chunk.text);
        (self.chunks, self.cursor, self.challenge) =
            (chunk.number, chunk.next_cursor, chunk.challenge);
        self.pace.later = server.last_call;
        self.checked()
    }

    pub fn run_to_end(mut self, ctx: &Context, server: &mut Server) -> Result<Self> {
        while !self.is_whole() {
            self = self.advance(ctx, server)?;
        }
        Ok(self)
    }

    /// Everything but the body.
    pub fn outline(&self) -> Self {
        let (manifest, cursor, challenge) = (
            self.manifest.clone(),
            self.cursor.clone(),
            self.challenge.clone(),
        );
        Self {
            manifest,
            cursor,
            challenge,
            body: String::new(),
            ..*self
        }
    }

    pub fn is_whole(&self) -> bool {
        self.cursor.is_none()
    }

    /// How long the chunks that are still to come should take.
    pub fn time_to_end(&self) -> Duration {
        self.pace
            .later
            .mul_f64(self.manifest.chunk_count.saturating_sub(self.chunks) as f64)
    }

    /// How long the chain should take from its first chunk.
    pub fn time_in_all(&self) -> Duration {
        self.pace.first
            + self
                .pace
                .later
                .mul_f64(self.manifest.chunk_count.saturating_sub(1) as f64)
    }

    /// The challenge, if it asks for anything.
    pub fn questions(&self) -> Option<&Challenge> {
        self.challenge
            .as_ref()
            .filter(|challenge| !challenge.ordinals.is_empty())
    }

    fn checked(self) -> Result<Self> {
        let Manifest {
            body_sha256,
            chunk_count,
            ..
        } = &self.manifest;
        if !self.is_whole() && self.chunks >= *chunk_count {
            return Err(corrupt(format!(
                "aoci announced {} and offers more",
                text::count(*chunk_count, "chunk")
            )));
        }
        if self.is_whole() && text::sha256(&self.body) != *body_sha256 {
            return Err(corrupt(
                "the chunks do not add up to the body_sha256 that aoci announced".into(),
            ));
        }
        Ok(self)
    }
}

/// Chunk `number`. A damaged one is asked for once more, as aoci's contract says.
fn request(
    ctx: &Context,
    server: &mut Server,
    scope: Scope,
    arguments: &Value,
    number: usize,
) -> Result<Chunk> {
    for _ in 0..2 {
        let chunk = Chunk::read(&ask(ctx, server, scope, arguments)?)?;
        if chunk.number != number {
            return Err(corrupt(format!(
                "aoci sent chunk {} where chunk {number} was due",
                chunk.number
            )));
        }
        if text::sha256(&chunk.text) == chunk.sha256 {
            return Ok(chunk);
        }
    }
    Err(corrupt(format!(
        "chunk {number} does not have the SHA-256 that aoci gave for it"
    )))
}

/// Calls `aoci_overview`, and turns a refusal into its cause and way out.
pub fn ask(ctx: &Context, server: &mut Server, scope: Scope, arguments: &Value) -> Result<Reply> {
    let mut reply = steps::call(ctx, server, overview::TOOL, arguments.clone())?;
    // Another agent's write looks like either of these while it lasts.
    if matches!(
        Refusal::of(&reply),
        Some(Refusal::Blocked(_) | Refusal::Unsettled)
    ) && ctx.has_time_for(server.last_call + SETTLE)
    {
        thread::sleep(SETTLE);
        reply = steps::call(ctx, server, overview::TOOL, arguments.clone())?;
    }
    Refusal::of(&reply).map_or(Ok(reply), |refusal| Err(explain(ctx, scope, refusal)))
}

fn explain(ctx: &Context, scope: Scope, refusal: Refusal) -> Error {
    match refusal {
        Refusal::Blocked(reason) if reason == "recovery_pending" => {
            let cause = blockers::recovery(ctx).unwrap_or_else(|error| error);
            let message = format!("aoci delivers no index while a recovery is pending: {}", cause.message);
            Error { status: Status::Blocked, message, ..cause }
        }
        Refusal::Blocked(reason) => Error::no(Status::Blocked, format!("aoci delivers no index now ({reason})")).next(Next::driver(["verify"])),
        Refusal::Capacity => too_large(ctx, "aoci stopped the delivery (capacity_stop)"),
        Refusal::ScopeAbsent => scope_absent(scope),
        Refusal::Changed | Refusal::Unsettled => changed(scope, "while it was being fetched").detail("From aoci 0.2 a new or edited file in the work tree does that too, so write none there during a load."),
        Refusal::CursorDead => Error::no(Status::CursorRefused, "aoci no longer knows the delivery that it began").next(load_again(scope)),
        Refusal::Other(complaint) => blockers::diagnose(ctx, &complaint),
    }
}

pub fn changed(scope: Scope, when: &str) -> Error {
    Error::no(Status::IndexChanged, format!("the index changed {when}")).next(load_again(scope))
}

pub fn scope_absent(scope: Scope) -> Error {
    Error::no(
        Status::ScopeAbsent,
        format!("this index has no {scope} Volume"),
    )
    .next(load_again(Scope::All))
}

/// No `next:` follows, because loading again would start the same loop.
pub fn too_large(ctx: &Context, evidence: &str) -> Error {
    let [search, entries] =
        [["search", "WORD"], ["entries", "PATH"]].map(|words| ctx.spell(&Next::driver(words)));
    Error::no(
        Status::CapacityStop,
        format!("the index does not fit this model's context: {evidence}"),
    )
    .detail("Do not load it again. Go on from the sources, and look up what you need:")
    .detail(format!("  {search}\n  {entries}"))
}

pub fn load_again(scope: Scope) -> Next {
    scoped(Next::driver(["preset", "overview"]), scope)
}

pub fn scoped(next: Next, scope: Scope) -> Next {
    if scope == Scope::All {
        next
    } else {
        next.flag("--scope", scope)
    }
}

fn corrupt(message: String) -> Error {
    Error::unusable(Status::BadDelivery, message).detail("Nothing of it was handed over. A Volume that is not UTF-8 text has this effect; so has a faulty aoci.")
}
