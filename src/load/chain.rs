//! One delivery as it comes from the server: each chunk checked, in order, and then the whole body.

use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::load_again;
use crate::aoci::Reply;
use crate::aoci::overview::{self, BodyManifest, Challenge, Chunk, IndexPart, NoChunk};
use crate::base::{Error, Next, Result, Status, text};
use crate::gate::blockers;
use crate::steps::Audited;
use crate::store::Repo;

/// How long to wait before asking again when aoci refuses, in case another agent is writing.
const RETRY_DELAY: Duration = Duration::from_millis(200);

/// How long aoci took for the first chunk and for a later one. From 0.2 the later chunks cost far less than the first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pace {
    pub first: Duration,
    pub later: Duration,
}

/// The chunks of one delivery that have arrived so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    pub scope: IndexPart,
    pub manifest: BodyManifest,
    /// How many chunks have come.
    pub chunks: usize,
    /// The cursor for the next chunk. `None` once the last has arrived.
    pub cursor: Option<String>,
    pub challenge: Option<Challenge>,
    pub pace: Pace,
    /// Whether this aoci wants the whole chain again before a proof.
    #[serde(default)]
    pub is_replayed: bool,
    #[serde(skip)]
    pub body: String,
}

impl Chain {
    /// Opens a delivery, which brings its first chunk.
    pub fn open(aoci: &mut Audited, scope: IndexPart, compaction: Option<&str>) -> Result<Self> {
        let Chunk {
            text,
            next_cursor,
            manifest,
            challenge,
            ..
        } = request(aoci, scope, &scope.opening(compaction), 1)?;
        let manifest = manifest
            .ok_or_else(|| corrupt("aoci's first chunk does not describe the body".into()))?;
        let pace = Pace {
            first: aoci.server.last_call,
            later: aoci.server.last_call,
        };
        Self {
            scope,
            manifest,
            chunks: 1,
            cursor: next_cursor,
            challenge,
            pace,
            is_replayed: false,
            body: text,
        }
        .checked()
    }

    /// Adds the next chunk.
    pub fn advance(mut self, aoci: &mut Audited) -> Result<Self> {
        let Some(cursor) = &self.cursor else {
            return Ok(self);
        };
        let chunk = request(
            aoci,
            self.scope,
            &self.scope.continuing(cursor),
            self.chunks + 1,
        )?;
        self.body.push_str(&chunk.text);
        self.chunks = chunk.number;
        self.cursor = chunk.next_cursor;
        self.challenge = chunk.challenge;
        self.pace.later = aoci.server.last_call;
        self.checked()
    }

    pub fn run_to_end(mut self, aoci: &mut Audited) -> Result<Self> {
        while !self.is_whole() {
            self = self.advance(aoci)?;
        }
        Ok(self)
    }

    pub fn is_whole(&self) -> bool {
        self.cursor.is_none()
    }

    /// How long the chunks that are still to come should take.
    pub fn time_to_end(&self) -> Duration {
        self.time_after(self.chunks)
    }

    /// How long the chain should take from its first chunk.
    pub fn time_in_all(&self) -> Duration {
        self.pace.first.saturating_add(self.time_after(1))
    }

    /// How long a proof should take, with the delivery that has to come before it.
    pub fn time_to_prove(&self) -> Duration {
        let delivery = if self.is_replayed {
            self.time_in_all()
        } else {
            self.pace.first
        };
        delivery.saturating_add(self.pace.first)
    }

    fn time_after(&self, chunks: usize) -> Duration {
        self.pace
            .later
            .saturating_mul(self.manifest.chunk_count.saturating_sub(chunks) as u32)
    }

    /// The challenge, if it asks for anything.
    pub fn questions(&self) -> Option<&Challenge> {
        self.challenge
            .as_ref()
            .filter(|challenge| !challenge.ordinals.is_empty())
    }

    fn checked(self) -> Result<Self> {
        let BodyManifest {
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
    aoci: &mut Audited,
    scope: IndexPart,
    arguments: &Value,
    number: usize,
) -> Result<Chunk> {
    for _ in 0..2 {
        let chunk = Chunk::read(&ask(aoci, scope, arguments)?)?;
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
pub fn ask(aoci: &mut Audited, scope: IndexPart, arguments: &Value) -> Result<Reply> {
    let mut reply = aoci.call(overview::TOOL, arguments.clone())?;
    // Another agent's write looks like either of these while it lasts.
    let may_be_temporary = matches!(
        NoChunk::of(&reply),
        Some(NoChunk::Blocked(_) | NoChunk::Unsettled)
    );
    let retry_time = aoci.server.last_call + RETRY_DELAY;
    if may_be_temporary && aoci.history.caller.has_time_for(retry_time) {
        thread::sleep(RETRY_DELAY);
        reply = aoci.call(overview::TOOL, arguments.clone())?;
    }
    match NoChunk::of(&reply) {
        Some(refusal) => Err(explain(aoci.history.repo, scope, refusal)),
        None => Ok(reply),
    }
}

fn explain(repo: &Repo, scope: IndexPart, refusal: NoChunk) -> Error {
    match refusal {
        NoChunk::Blocked(reason) if reason == "recovery_pending" => {
            let cause = blockers::recovery(repo).unwrap_or_else(|error| error);
            let message = format!(
                "aoci delivers no index while a recovery is pending: {}",
                cause.message
            );
            Error {
                status: Status::Blocked,
                message,
                ..cause
            }
        }
        NoChunk::Blocked(reason) => {
            let message = format!("aoci delivers no index now ({reason})");
            Error::no(Status::Blocked, message).next(Next::verify())
        }
        NoChunk::Capacity => too_large("aoci stopped the delivery (capacity_stop)"),
        NoChunk::ScopeAbsent => scope_absent(scope),
        NoChunk::Changed | NoChunk::Unsettled => {
            let advice = "From aoci 0.2 a new or edited file in the work tree does that too, \
                          so write none there during a load.";
            changed(scope, "while it was being fetched").detail(advice)
        }
        NoChunk::CursorDead => {
            let message = "aoci no longer knows the delivery that it began";
            Error::no(Status::CursorRefused, message).next(load_again(scope))
        }
        NoChunk::Other(complaint) => blockers::diagnose(repo, &complaint),
    }
}

pub fn changed(scope: IndexPart, when: &str) -> Error {
    Error::no(Status::IndexChanged, format!("the index changed {when}")).next(load_again(scope))
}

pub fn scope_absent(scope: IndexPart) -> Error {
    Error::no(
        Status::ScopeAbsent,
        format!("this index has no {scope} Volume"),
    )
    .next(load_again(IndexPart::All))
}

/// No `next:` follows, because loading again would start the same loop.
pub fn too_large(evidence: &str) -> Error {
    let message = format!("the index does not fit this model's context: {evidence}");
    Error::no(Status::CapacityStop, message)
        .detail("Do not load it again. Go on from the sources, and look up what you need:")
        .line("  ", Next::driver(["search", "WORD"]))
        .line("  ", Next::driver(["entries", "PATH"]))
}

fn corrupt(message: String) -> Error {
    let detail = "Nothing of it was handed over. \
                  A Volume that is not UTF-8 text has this effect; so has a faulty aoci.";
    Error::unusable(Status::BadDelivery, message).detail(detail)
}
