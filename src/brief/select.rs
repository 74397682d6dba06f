//! Fills a budget with the best of the ranked documents.

use super::catalog::{Catalog, Hit};
use super::corpus::Corpus;
use super::rank::rank;
use super::task::Task;
use crate::base::text;
use crate::index::ObjectId;

/// What the line for a file without an entry takes besides the name, and what the line for a stale one does.
const UNLISTED_BYTES: usize = "no entry: \n".len();
const STALE_BYTES: usize = "stale: \n".len();
/// Files without an entry get at most this part of the room.
const UNLISTED_PART: usize = 25;
const MOST_UNLISTED: usize = 10;

#[derive(Debug, Default)]
pub struct Brief {
    /// The best first. There are none if nothing has to do with the task.
    pub hits: Vec<Hit>,
    /// Files that rank among them and have no entry, such as tests.
    pub unlisted: Vec<ObjectId>,
}

/// The room is less than the bytes that the best entry needs.
#[derive(Debug)]
pub struct TooSmall(pub usize);

/// The brief for `task` whose lines take at most `room` bytes. The `given` files and their relations come first.
///
/// It starts no aoci, and no program but a Git that fetches nothing. It writes only its cache.
pub fn brief(
    catalog: &Catalog,
    task: &Task,
    given: &[ObjectId],
    room: usize,
) -> Result<Brief, TooSmall> {
    let corpus = Corpus::gather(catalog, given);
    let mut ranked = rank(&corpus, task, given);
    // The best entry has the first claim on the room.
    if let Some(best) = ranked.iter().position(|document| document.entry.is_some()) {
        ranked[..=best].rotate_right(1);
    }
    let (mut brief, mut left) = (Brief::default(), room);
    let (mut left_for_unlisted, mut is_nearly_full) = (room / UNLISTED_PART, false);
    for document in ranked {
        let id = &document.id;
        let Some(entry) = document.entry else {
            let name_bytes = text::inert(id).len() + UNLISTED_BYTES;
            let has_place = !is_nearly_full
                && brief.unlisted.len() < MOST_UNLISTED
                && name_bytes <= left_for_unlisted;
            if (has_place || given.contains(id)) && name_bytes <= left {
                brief.unlisted.push(id.clone());
                left -= name_bytes;
                left_for_unlisted = left_for_unlisted.saturating_sub(name_bytes);
            }
            continue;
        };
        // Only an entry that may get in is worth hashing its source for.
        if document.line_bytes >= Some(left) && !brief.hits.is_empty() {
            is_nearly_full = true;
            continue;
        }
        let hit = catalog.hit_with(id, entry, document.has_source);
        let mut bytes = text::inert(&hit.whole_line()).len() + 1;
        if hit.stale {
            bytes += text::inert(id).len() + STALE_BYTES;
        }
        if bytes <= left {
            brief.hits.push(hit);
            left -= bytes;
        } else if brief.hits.is_empty() {
            return Err(TooSmall(bytes));
        }
    }
    Ok(brief)
}
