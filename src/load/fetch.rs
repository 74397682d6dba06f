//! How far one call takes a chain: reuse by digest, resuming from a saved cursor, and the time budget.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::aoci::{Server, overview};
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output;
use crate::cli::output::Report;
use crate::load::begin::Request;
use crate::load::chain::Chain;
use crate::load::saved::Store;

/// A chain that takes longer is worth a word on how to shorten it.
const SLOW: Duration = Duration::from_secs(60);

/// The whole delivery, or the report of a call that had to stop. `again` repeats the caller's command.
pub fn fetch(
    ctx: &Context,
    server: &mut Server,
    store: Option<&Store>,
    request: &Request,
    again: &Next,
) -> Result<ControlFlow<Report, Chain>> {
    let mut resumable = store.is_some_and(Store::lasts);
    let saved = store
        .filter(|_| !request.fresh)
        .and_then(|store| store.progress(request));
    let mut stored_bytes = saved.as_ref().map_or(0, |chain| chain.body.len());
    let resumed = match saved.map(|chain| chain.advance(ctx, server)).transpose() {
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
            let event = request.after_compaction.then(|| {
                format!(
                    "driver-{:x}-{:x}",
                    crate::base::clock::now_ms(),
                    std::process::id()
                )
            });
            let opened = Chain::open(ctx, server, request.source.scope, event.as_deref())?;
            let reusable = store.filter(|_| !request.fresh && !opened.is_whole());
            if let Some(whole) = reusable.and_then(|store| store.completed(ctx, &opened)) {
                return Ok(ControlFlow::Continue(whole));
            }
            opened
        }
    };
    resumable &= !chain
        .cursor
        .as_deref()
        .is_some_and(overview::dies_with_server);

    let bar = output::progress(ctx, chain.manifest.chunk_count as u64, "loading");
    let mut warned = stored_bytes > 0;
    while !chain.is_whole() {
        if let Some(store) = store {
            store.keep_progress(request, &chain, stored_bytes)?;
            stored_bytes = chain.body.len();
        }
        // Where the chain cannot be resumed, the second chunk's time decides once: stopping later would waste it all.
        let ahead = match chain.chunks {
            2 if !resumable => chain.time_to_end(),
            3.. if !resumable => Duration::ZERO,
            _ => chain.pace.later,
        };
        let stops = !ctx.has_time_for(ahead);
        if !warned && (resumable || stops || chain.chunks > 1) && chain.time_to_end() > SLOW {
            warned = true;
            warn_of_length(ctx, &chain);
        }
        if stops && resumable {
            return Ok(ControlFlow::Break(paused(&chain, request)));
        } else if stops {
            store.map(Store::forget_progress).transpose()?;
            return Ok(ControlFlow::Break(needs_time(
                "the index has to be fetched in one call",
                chain.time_in_all(),
                again,
            )));
        }
        bar.set_position(chain.chunks as u64);
        chain = chain
            .advance(ctx, server)
            .map_err(|error| forget_if_corrupt(store, error))?;
    }
    store
        .map(|store| store.complete(ctx, &chain, stored_bytes))
        .transpose()?;
    Ok(ControlFlow::Continue(chain))
}

/// The fault may lie in the chunks that are saved, so the next load must not build on them.
fn forget_if_corrupt(store: Option<&Store>, error: Error) -> Error {
    store
        .filter(|_| error.status == Status::BadDelivery)
        .and_then(|store| store.forget_progress().err())
        .unwrap_or(error)
}

fn warn_of_length(ctx: &Context, chain: &Chain) {
    let warning = format!(
        "aoci needs about {} for these {} chunks. A team can set overview_delivery.chunk_tokens to 24000 \
         (aoci config set) for fewer; --from-files reads the index at once, unverified",
        text::count(
            chain.time_in_all().as_secs().div_ceil(60) as usize,
            "minute"
        ),
        chain.manifest.chunk_count,
    );
    // A call that ends within its budget can say so in its own output, ahead of `next:`.
    if ctx.has_time_for(chain.time_to_end()) {
        output::notice(ctx, &warning)
    } else {
        ctx.note(warning)
    }
}

fn paused(chain: &Chain, request: &Request) -> Report {
    let verdict = format!(
        "fetched {} of {} chunks within the time budget; they are saved, and the pages follow the last",
        chain.chunks, chain.manifest.chunk_count
    );
    Report::done(Status::Fetching, verdict)
        .field("chunks_fetched", chain.chunks)
        .field("chunk_count", chain.manifest.chunk_count)
        .next(
            Request {
                fresh: false,
                ..*request
            }
            .command(),
        )
}

/// Hands over work that cannot be resumed and would pass the time budget.
pub fn needs_time(work: &str, estimate: Duration, again: &Next) -> Report {
    let timeout = (estimate.as_secs() * 2 + 1).next_multiple_of(30);
    let verdict = format!(
        "{work}, which would pass the time budget: give the next a shell timeout of {timeout} s"
    );
    Report::done(Status::NeedsTime, verdict)
        .field("timeout_seconds", timeout)
        .next(again.clone().lift_budget())
}
