//! Fetches the chunks of a delivery within the time budget. It reuses a saved body, or resumes from a saved cursor.

use std::time::Duration;

use super::chain::Chain;
use super::request::LoadRequest;
use super::saved::SavedLoads;
use crate::aoci::overview;
use crate::base::{Error, Notice, Result, Status, clock};
use crate::steps::Audited;

/// A load that takes longer gets a note on how to shorten it.
const SLOW: Duration = Duration::from_secs(60);

/// Why a call stopped at its time budget.
pub enum Pause {
    /// The chunks so far are saved.
    Fetching { chunks: usize, of: usize },
    /// The chain cannot be resumed, and takes this long.
    NeedsTime(Duration),
}

pub fn fetch(
    aoci: &mut Audited,
    store: Option<&SavedLoads>,
    request: &LoadRequest,
) -> Result<Result<Chain, Pause>> {
    let caller = aoci.history.caller;
    let binary = aoci.server.aoci.binary;
    let mut resumable = store.is_some_and(SavedLoads::is_persistent);
    let saved = store
        .filter(|_| !request.fresh)
        .and_then(|store| store.progress(request));
    let mut stored_bytes = saved.as_ref().map_or(0, |chain| chain.body.len());
    let resumed = match saved.map(|chain| chain.advance(aoci)).transpose() {
        // Nothing has been handed over yet, so starting again costs the agent only time.
        Err(error) if [Status::CursorRefused, Status::IndexChanged].contains(&error.status) => {
            resumable &= error.status != Status::CursorRefused;
            stored_bytes = 0;
            None
        }
        other => other.map_err(|error| forget_if_corrupt(store, error))?,
    };
    let mut chain = match resumed {
        Some(chain) => chain,
        None => {
            let event = request
                .after_compaction
                .then(|| format!("driver-{:x}-{:x}", clock::now_ms(), std::process::id()));
            let opened = Chain::open(aoci, request.selection.scope, event.as_deref())?;
            let reusable = store.filter(|_| !request.fresh && !opened.is_whole());
            if let Some(whole) = reusable.and_then(|store| store.completed(binary, &opened)) {
                return Ok(Ok(whole));
            }
            opened
        }
    };
    resumable &= !chain
        .cursor
        .as_deref()
        .is_some_and(overview::dies_with_server);

    let mut warned = stored_bytes > 0;
    while !chain.is_whole() {
        if let Some(store) = store {
            store.keep_progress(request, &chain, stored_bytes)?;
            stored_bytes = chain.body.len();
        }
        // Where the chain cannot be resumed, the second chunk's time decides once: stopping later would waste it all.
        let time_needed = match chain.chunks {
            2 if !resumable => chain.time_to_end(),
            3.. if !resumable => Duration::ZERO,
            _ => chain.pace.later,
        };
        let chunks = chain.chunks;
        let of = chain.manifest.chunk_count;
        let stops = !caller.has_time_for(time_needed);
        if !warned && (resumable || stops || chain.chunks > 1) && chain.time_to_end() > SLOW {
            warned = true;
            caller.tell(Notice::SlowLoad {
                time: chain.time_in_all(),
                chunks: of,
                waits: caller.has_time_for(chain.time_to_end()),
            });
        }
        if stops && resumable {
            return Ok(Err(Pause::Fetching { chunks, of }));
        }
        if stops {
            if let Some(store) = store {
                store.forget_progress()?;
            }
            return Ok(Err(Pause::NeedsTime(chain.time_in_all())));
        }
        caller.tell(Notice::Progress("loading", chunks as u64, of as u64));
        chain = chain
            .advance(aoci)
            .map_err(|error| forget_if_corrupt(store, error))?;
    }
    if let Some(store) = store {
        store.complete(binary, &chain, stored_bytes)?;
    }
    Ok(Ok(chain))
}

/// The fault may lie in the chunks that are saved, so the next load must not build on them.
fn forget_if_corrupt(store: Option<&SavedLoads>, error: Error) -> Error {
    if let Some(store) = store
        && error.status == Status::BadDelivery
        && let Err(disk_error) = store.forget_progress()
    {
        return disk_error;
    }
    error
}
