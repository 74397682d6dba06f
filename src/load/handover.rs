//! Hands a load to an agent a page at a time, and remembers what that agent has had.
//!
//! A page needs the agent's record and its own bytes, and starts no process.

use super::document::Document;
use super::paged::{Load, PageSize};
use super::record::ReaderRecord;
use super::request::load_again;
use super::saved::SavedLoads;
use crate::aoci::overview::{Grade, IndexPart};
use crate::base::{Caller, Error, Notice, Result, Status, clock, text};
use crate::store::Repo;

/// An agent that reads one repository's index.
pub struct Reader<'a> {
    pub repo: &'a Repo,
    pub caller: Caller<'a>,
    /// `None` where nothing is writable.
    pub saved: Option<SavedLoads>,
    pub size: PageSize,
}

pub struct HandedPage {
    pub load: Load,
    pub number: usize,
    pub text: String,
    /// Of an attempt that the agent has made on this index already.
    pub grade: Option<Grade>,
    /// Whether the next call will find this load without being told its digest.
    pub lasts: bool,
}

impl Reader<'_> {
    pub(super) fn record(&self) -> ReaderRecord {
        self.saved
            .as_ref()
            .map(SavedLoads::record)
            .unwrap_or_default()
    }

    /// Records a new load and hands over its first page.
    pub(super) fn first_page(
        &self,
        load: Load,
        document: &Document,
        after_compaction: bool,
    ) -> Result<HandedPage> {
        let Some(saved) = &self.saved else {
            return unrecorded_page(load, document, 1);
        };
        saved.keep_pages(&load.digest, &document.text)?;
        saved.update(|record| {
            // Nothing tells one default agent from the next, so each of its loads starts clean.
            if after_compaction || self.caller.agent.is_none() {
                record.grades.clear();
                record.reloading = after_compaction.then_some(load.source.scope);
            }
            record.load = Some(load);
            self.hand_over(saved, record, 1)
        })
    }

    /// Page `number` of this agent's load, if it has one and `is_meant` says that this is the one.
    pub fn page(
        &self,
        number: usize,
        is_meant: impl FnOnce(&Load) -> Result<bool>,
    ) -> Result<Option<HandedPage>> {
        let (Some(saved), Some(load)) = (&self.saved, self.record().load) else {
            return Ok(None);
        };
        let hand_over = || saved.update(|record| self.hand_over(saved, record, number));
        is_meant(&load)?.then(hand_over).transpose()
    }

    /// Whether the agent has been shown a challenge that it has not answered.
    pub fn has_open_challenge(&self) -> bool {
        let record = self.record();
        let is_shown = |load: &Load| load.challenge().is_some() && load.read.last() == Some(&true);
        record.load.as_ref().is_some_and(is_shown) && record.grade().is_none()
    }

    fn hand_over(
        &self,
        saved: &SavedLoads,
        record: &mut ReaderRecord,
        number: usize,
    ) -> Result<HandedPage> {
        let grade = record.grade().cloned();
        let load = record.load.as_mut().ok_or_else(nothing_loaded)?;
        // A caller whose limit has shrunk had the larger pages cut by its host, so none counts as read.
        if self
            .size
            .max_bytes
            .is_some_and(|max| max < load.max_bytes.unwrap_or(usize::MAX))
        {
            let text = saved.pages(&load.digest, 0..load.outline.bytes());
            let text = text.filter(|text| text::sha256(text) == load.digest);
            let document = Document {
                text: text.ok_or_else(|| load.gone())?,
                outline: load.outline.clone(),
            };
            *load = Load::new(load.source, load.delivery.take(), &document, self.size);
            self.caller.tell(Notice::PagesCutAgain);
        }
        let page = load.page(number)?;
        let text = saved.pages(&load.digest, page.bytes.clone());
        let text = text
            .filter(|text| page.holds(text))
            .ok_or_else(|| load.gone())?;
        (load.read[number - 1], load.last_page_ms) = (true, clock::now_ms());
        // With no challenge to answer, the last page is the end of a reload.
        if load.unread().is_empty() && load.challenge().is_none() {
            record.reloading = None;
        }
        Ok(HandedPage {
            load: load.clone(),
            number,
            text,
            grade,
            lasts: saved.lasts(),
        })
    }
}

/// A page for a caller of whom nothing is recorded, and who is taken to have had those before it.
pub fn unrecorded_page(mut load: Load, document: &Document, number: usize) -> Result<HandedPage> {
    let text = document.text[load.page(number)?.bytes.clone()].to_owned();
    load.read[..number].fill(true);
    Ok(HandedPage {
        load,
        number,
        text,
        grade: None,
        lasts: false,
    })
}

pub fn nothing_loaded() -> Error {
    Error::no(
        Status::NothingLoaded,
        "this agent has not been handed any page of this repository",
    )
    .detail(
        "The agent is --session, else DSH_SESSION_ID, else PI_SESSION_ID; each has its own pages.",
    )
    .next(load_again(IndexPart::All))
}
