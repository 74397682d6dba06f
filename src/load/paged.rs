//! A load cut into pages, and which of them its agent has been given.

use serde::{Deserialize, Serialize};

use super::chain::Chain;
use super::document::{Document, Outline, Page};
use super::request::Selection;
use crate::aoci::overview::Challenge;
use crate::base::pages::{self, Room};
use crate::base::{Error, Result, Status, text};

/// How much of one call's output is left for the text of a page.
#[derive(Clone, Copy)]
pub struct PageSize {
    pub max_bytes: Option<usize>,
    /// The bytes of the words around every page.
    pub frame: usize,
    /// The most bytes that follow the text on the last page.
    pub closing: fn(&Load) -> usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Load {
    pub source: Selection,
    /// `None` when it was read from the files.
    pub delivery: Option<Chain>,
    /// The SHA-256 of the document's text.
    pub digest: String,
    pub outline: Outline,
    /// The output limit that the pages were cut for.
    pub max_bytes: Option<usize>,
    pub pages: Vec<Page>,
    pub read: Vec<bool>,
    pub last_page_ms: u64,
}

impl Load {
    pub fn new(
        source: Selection,
        delivery: Option<Chain>,
        document: &Document,
        size: PageSize,
    ) -> Self {
        let mut load = Self {
            source,
            delivery,
            digest: text::sha256(&document.text),
            outline: document.outline.clone(),
            max_bytes: size.max_bytes,
            pages: Vec::new(),
            read: Vec::new(),
            last_page_ms: 0,
        };
        let room = Room::within(size.max_bytes, size.frame);
        load.pages = document.cut(room, (size.closing)(&load));
        load.read = vec![false; load.pages.len()];
        load
    }

    /// True if its fields agree with each other. In a damaged record they may not.
    pub fn is_consistent(&self) -> bool {
        let fits = |page: &Page| {
            page.bytes.end <= self.outline.bytes() && page.entries.start <= self.outline.entry_count
        };
        !self.pages.is_empty() && self.pages.len() == self.read.len() && self.pages.iter().all(fits)
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.delivery.as_ref()?.questions()
    }

    /// The numbers of the pages that the agent has not had.
    pub fn unread(&self) -> Vec<usize> {
        (1..=self.read.len())
            .filter(|number| !self.read[number - 1])
            .collect()
    }

    /// A short digest of the text and its page breaks. `page --digest` checks that neither has changed.
    pub fn layout_digest(&self) -> String {
        let pages: Vec<_> = self.pages.iter().map(|page| page.bytes.end).collect();
        text::short_sha256(format!("{} {pages:?}", self.digest))
    }

    pub fn page(&self, number: usize) -> Result<&Page> {
        pages::pick(&self.pages, number, "the index")
    }

    /// The error for saved pages that cannot be read back.
    pub fn gone(&self) -> Error {
        Error::no(Status::PagesGone, "the saved pages were changed or removed")
            .next(self.source.command())
    }
}
