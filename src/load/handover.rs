//! Hands a load to an agent a page at a time, and remembers what that agent has had.
//!
//! A page needs the agent's record and its own bytes, and starts no process.

use serde::{Deserialize, Serialize};

use crate::aoci::overview::{Grade, Scope};
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::cli::context::Context;
use crate::cli::output::{Report, overflow};
use crate::load::chain;
use crate::load::document::Document;
use crate::load::paged::Load;
use crate::load::saved::Store;

/// One agent's reading of one repository.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reader {
    pub load: Option<Load>,
    /// The graded attempts, each with its body's digest.
    grades: Vec<(String, Grade)>,
    /// The scope of a reload after a compaction that has not reached its end.
    reloading: Option<Scope>,
}

impl Reader {
    pub fn is_reloading(&self, scope: Scope) -> bool {
        self.reloading == Some(scope)
    }

    /// The grade of the attempt that this agent has made on what it has loaded.
    pub fn grade(&self) -> Option<&Grade> {
        let digest = &self.load.as_ref()?.delivery.as_ref()?.manifest.body_sha256;
        self.grades
            .iter()
            .find(|(graded, _)| graded == digest)
            .map(|(_, grade)| grade)
    }

    pub fn record(&mut self, body_sha256: &str, grade: &Grade) {
        self.grades.push((body_sha256.to_owned(), grade.clone()));
        self.reloading = None;
    }

    fn hand_over(&mut self, ctx: &Context, store: &Store, number: usize) -> Result<Report> {
        let grade = self.grade().cloned();
        let load = self.load.as_mut().ok_or_else(nothing_loaded)?;
        load.fit(ctx, store)?;
        let page = load.page(number)?;
        let text = store
            .pages(&load.digest, page.bytes.clone())
            .filter(|text| page.holds(text));
        let text = text.ok_or_else(|| load.gone())?;
        (load.read[number - 1], load.last_page_ms) = (true, crate::base::clock::now_ms());
        // With no challenge to answer, the last page is the end of a reload.
        if load.unread().is_empty() && load.challenge().is_none() {
            self.reloading = None;
        }
        Ok(load.present(ctx, number, text, grade.as_ref(), store.lasts()))
    }
}

/// Records a new load and hands over its first page.
pub fn first_page(
    ctx: &Context,
    store: Option<&Store>,
    document: &Document,
    load: Load,
    after_compaction: bool,
) -> Result<Report> {
    let Some(store) = store else {
        return load.unsaved_page(ctx, document, 1);
    };
    store.keep_pages(&load.digest, &document.text)?;
    store.update(|reader| {
        // Nothing tells one default agent from the next, so each of its loads starts clean.
        if after_compaction || ctx.settings.agent.is_none() {
            *reader = Reader {
                reloading: after_compaction.then_some(load.source.scope),
                ..Reader::default()
            };
        }
        reader.load = Some(load);
        reader.hand_over(ctx, store, 1)
    })
}

/// Page `number` of this agent's load. `None` if it has none, or has finished it and been handed a result since.
pub fn page(ctx: &Context, number: usize, ticket: Option<&str>) -> Result<Option<Report>> {
    let Some(store) = ctx
        .repo()
        .ok()
        .map(|_| Store::open(ctx))
        .transpose()?
        .flatten()
    else {
        return Ok(None);
    };
    let Some(load) = store.reader().load else {
        return Ok(None);
    };
    let meant = match ticket {
        Some(ticket) => load.ticket() == ticket,
        None => {
            !load.unread().is_empty()
                || overflow::latest(ctx)?.is_none_or(|result| result <= load.last_page_ms)
        }
    };
    meant
        .then(|| store.update(|reader| reader.hand_over(ctx, &store, number)))
        .transpose()
}

/// Reminds an agent that looks entries up of a challenge that it has been shown and has not answered.
pub fn mind_open_challenge(ctx: &Context) {
    let Ok(Some(reader)) = Store::open(ctx).map(|store| store.map(|store| store.reader())) else {
        return;
    };
    let shown = |load: &Load| load.challenge().is_some() && load.read.last() == Some(&true);
    if reader.load.as_ref().is_some_and(shown) && reader.grade().is_none() {
        ctx.note("the challenge of your load is still open; answer it from the pages alone, not from this");
    }
}

pub fn nothing_loaded() -> Error {
    Error::no(
        Status::NothingLoaded,
        "this agent has not been handed any page of this repository",
    )
    .detail(
        "The agent is --session, else DSH_SESSION_ID, else PI_SESSION_ID; each has its own pages.",
    )
    .next(chain::load_again(Scope::All))
}
