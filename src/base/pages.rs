//! Cuts text into pages that a host passes on whole.

use std::ops::Range;

use super::error::{Error, Result};
use super::status::Status;
use super::text;

/// Pi's shell keeps 2,000 lines.
pub const MAX_LINES: usize = 1_900;
/// The lines of a page's frame, which is all but its body: the first line, four metadata lines, `next:` and a few notes.
const FRAME_LINES: usize = 20;

/// What one page's body may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Room {
    pub bytes: usize,
    pub lines: usize,
}

impl Room {
    /// The room beside `frame` bytes of first line, notes and next step. `None` lifts both limits.
    pub fn within(max_bytes: Option<usize>, frame: usize) -> Self {
        match max_bytes {
            // A frame that takes the whole limit must not leave pages of one character each.
            Some(max) => Self {
                bytes: max.saturating_sub(frame).max(256),
                lines: MAX_LINES - FRAME_LINES,
            },
            None => Self {
                bytes: usize::MAX,
                lines: usize::MAX,
            },
        }
    }
}

/// The length of the first page of `text`. It ends at a line end, unless one line alone is too long.
fn first_page_length(text: &str, room: Room) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n').take(room.lines) {
        if length + line.len() > room.bytes {
            break;
        }
        length += line.len();
    }
    if length > 0 {
        return length;
    }
    // The line is split. One byte is left for the line end that printing adds.
    let end = (1..room.bytes.min(text.len())).rfind(|end| text.is_char_boundary(*end));
    end.unwrap_or_else(|| text.chars().next().map_or(0, char::len_utf8))
}

/// The pages of `text`, which join to exactly `text`. There is always one, and the last has `spare` bytes left.
///
/// A line that starts with `heading` stays with the line below it.
pub fn split(text: &str, room: Room, spare: usize, heading: Option<&str>) -> Vec<Range<usize>> {
    let mut pages = Vec::new();
    let mut start = 0;
    loop {
        let rest = &text[start..];
        let mut length = first_page_length(rest, room);
        if rest.is_empty() || (length == rest.len() && length + spare <= room.bytes) {
            pages.push(start..text.len());
            return pages;
        }
        if let Some((before, last)) = rest[..length].trim_end_matches('\n').rsplit_once('\n')
            && heading.is_some_and(|heading| last.starts_with(heading))
        {
            length = before.len() + 1;
        }
        pages.push(start..start + length);
        start += length;
    }
}

/// Page `number`, counted from 1. `whole` names the paged text in the error.
pub fn pick<'a, T>(pages: &'a [T], number: usize, whole: &str) -> Result<&'a T> {
    pages.get(number.wrapping_sub(1)).ok_or_else(|| {
        let count = text::count(pages.len(), "page");
        let message = format!("there is no page {number}: {whole} has {count}");
        Error::usage(Status::NoSuchPage, message)
    })
}
