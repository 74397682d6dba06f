//! Cuts text into pages that a host passes on whole.

use std::ops::Range;

/// Pi's shell keeps 2,000 lines.
pub const MAX_LINES: usize = 1_900;
/// The verdict, the four metadata lines, `next:` and a few notes.
const FRAME_LINES: usize = 20;

/// What one page's body may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Room {
    pub bytes: usize,
    pub lines: usize,
}

impl Room {
    /// The room beside `frame` bytes of verdict, notes and next step. `None` lifts both limits.
    pub fn within(max_bytes: Option<usize>, frame: usize) -> Self {
        match max_bytes {
            // A frame that takes the whole limit must not make a page of each character.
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
pub fn first(text: &str, room: Room) -> usize {
    let ends = text
        .split_inclusive('\n')
        .take(room.lines)
        .scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
    ends.take_while(|end| *end <= room.bytes)
        .last()
        .unwrap_or_else(|| {
            // One byte is left for the line end that printing adds.
            let within = (1..room.bytes.min(text.len()))
                .rev()
                .find(|end| text.is_char_boundary(*end));
            within.unwrap_or_else(|| text.chars().next().map_or(0, char::len_utf8))
        })
}

/// The pages of `text`, which join to exactly `text`. There is always at least one.
pub fn split(text: &str, room: Room) -> Vec<Range<usize>> {
    let mut pages = Vec::new();
    let mut start = 0;
    while start < text.len() || pages.is_empty() {
        let end = start + first(&text[start..], room);
        pages.push(start..end);
        start = end;
    }
    pages
}
