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
    /// The grade, if the agent has already answered this index's challenge.
    pub grade: Option<Grade>,
    /// Whether the next call will find this load without being told its digest.
    pub is_recorded: bool,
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
            // Agents without a name cannot be told apart, so each of their loads starts with no grades.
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
        if !is_meant(&load)? {
            return Ok(None);
        }
        let page = saved.update(|record| self.hand_over(saved, record, number))?;
        Ok(Some(page))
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
        // If the limit is lower now, the host has probably cut the earlier pages, so none of them counts as read.
        let limit_now = self.size.max_bytes.unwrap_or(usize::MAX);
        let limit_when_cut = load.max_bytes.unwrap_or(usize::MAX);
        if limit_now < limit_when_cut {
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
            .filter(|text| page.matches(text))
            .ok_or_else(|| load.gone())?;
        load.read[number - 1] = true;
        load.last_page_ms = clock::now_ms();
        // With no challenge to answer, the last page is the end of a reload.
        if load.unread().is_empty() && load.challenge().is_none() {
            record.reloading = None;
        }
        Ok(HandedPage {
            load: load.clone(),
            number,
            text,
            grade,
            is_recorded: saved.is_persistent(),
        })
    }
}

/// A page for a caller whose reading cannot be recorded. The pages before it are assumed to be read.
pub fn unrecorded_page(mut load: Load, document: &Document, number: usize) -> Result<HandedPage> {
    let text = document.text[load.page(number)?.bytes.clone()].to_owned();
    load.read[..number].fill(true);
    Ok(HandedPage {
        load,
        number,
        text,
        grade: None,
        is_recorded: false,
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
