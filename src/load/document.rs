//! The text that an agent reads: the rules, the index with its entry markers, and where its pages end.

use std::fmt::Write;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::pages::{self, Room};
use crate::base::{Caller, Notice, text};
use crate::index::volume;

const MARKER: &str = "--- entry ";
const MARKER_EVERY: usize = 10;

/// Text as it will be printed, so that its length is the length of the output.
#[derive(Debug, Default)]
pub struct Document {
    pub text: String,
    pub outline: Outline,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    parts: Vec<Section>,
    pub entry_count: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub name: String,
    bytes: Range<usize>,
    /// Whether its entries are counted.
    pub numbered: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    pub bytes: Range<usize>,
    /// The entries that start on this page, counted from 0.
    pub entries: Range<usize>,
    checksum: String,
}

impl Page {
    /// True if `text` is what this page held when it was cut.
    pub fn matches(&self, text: &str) -> bool {
        self.checksum == text::short_sha256(text)
    }
}

impl Document {
    /// Adds text that holds no entries, such as the rules.
    pub fn add(&mut self, name: &str, text: &str) {
        self.append(name, text, &[]);
    }

    /// Adds the index, with a marker before every tenth entry. `announced` is aoci's count of them.
    pub fn add_index(&mut self, caller: Caller, body: &str, announced: Option<usize>) {
        let mut lines = entry_lines(body);
        self.outline.entry_count = announced.unwrap_or(lines.len());
        // A wrong number would cost the agent its one attempt.
        if lines.len() != self.outline.entry_count {
            caller.tell(Notice::EntriesNotNumbered);
            lines.clear();
        }
        self.append("the index", body, &lines);
    }

    fn append(&mut self, name: &str, text: &str, entry_lines: &[usize]) {
        let start = self.text.len();
        self.text.reserve(text.len() + entry_lines.len() * 3);
        let mut marked = entry_lines
            .iter()
            .enumerate()
            .step_by(MARKER_EVERY)
            .peekable();
        for (index, line) in text.lines().enumerate() {
            if let Some((entry, _)) = marked.next_if(|(_, line)| **line == index) {
                let _ = writeln!(self.text, "{MARKER}{} ---", entry + 1);
            }
            self.text.push_str(&text::escape_line(line));
            self.text.push('\n');
        }
        let part = Section {
            name: name.to_owned(),
            bytes: start..self.text.len(),
            numbered: !entry_lines.is_empty(),
        };
        self.outline.parts.push(part);
    }

    /// Cuts the pages, so that the last has `closing_bytes` to spare.
    pub fn cut(&self, room: Room, closing_bytes: usize) -> Vec<Page> {
        let entries = self.entry_offsets();
        let page = |bytes: Range<usize>| Page {
            entries: entries.partition_point(|at| *at < bytes.start)
                ..entries.partition_point(|at| *at < bytes.end),
            checksum: text::short_sha256(&self.text[bytes.clone()]),
            bytes,
        };
        let pages = pages::split(&self.text, room, closing_bytes, Some(MARKER));
        pages.into_iter().map(page).collect()
    }

    fn entry_offsets(&self) -> Vec<usize> {
        let Some(part) = self.outline.parts.iter().find(|part| part.numbered) else {
            return Vec::new();
        };
        let index = self.text.get(part.bytes.clone()).unwrap_or_default();
        let ends = index.match_indices('\n').map(|(at, _)| at + 1);
        let starts: Vec<_> = std::iter::once(0).chain(ends).collect();
        entry_lines(index)
            .into_iter()
            .map(|line| part.bytes.start + starts[line])
            .collect()
    }
}

/// Which lines of `body` are entries. Their paths are not used, so any root will do.
fn entry_lines(body: &str) -> Vec<usize> {
    volume::entries(body, "/".into())
        .map(|(index, ..)| index)
        .collect()
}

impl Outline {
    pub fn bytes(&self) -> usize {
        self.parts.last().map_or(0, |part| part.bytes.end)
    }

    /// The parts that have some of their text on `page`.
    pub fn parts_on(&self, page: &Page) -> impl Iterator<Item = &Section> {
        let Range { start, end } = page.bytes;
        self.parts
            .iter()
            .filter(move |part| part.bytes.start < end && start < part.bytes.end)
    }
}
