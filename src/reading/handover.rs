//! Hands a load to an agent a page at a time, and remembers what that agent has had.
//!
//! A page needs the agent's record and its own bytes, and starts no process.

use serde::{Deserialize, Serialize};

use super::{
    chain::{self, Chain},
    document::{Document, Outline, Page},
    load::Source,
    store::Store,
};
use crate::{
    aoci::overview::{Challenge, Grade, Scope},
    context::Context,
    error::{Error, Result},
    next::Next,
    output::{Report, overflow, pages::Room},
    text,
};

/// Room for the verdict and the notes of a page, and for a digest in its next step.
const FRAME_BYTES: usize = 700;

/// One agent's reading of one repository.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reader {
    pub(super) load: Option<Load>,
    /// The graded attempts, each with its body's digest.
    grades: Vec<(String, Grade)>,
    /// The scope of a reload after a compaction that has not reached its end.
    reloading: Option<Scope>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Load {
    pub(super) source: Source,
    /// `None` when it was read from the files.
    pub(super) delivery: Option<Chain>,
    /// Of the document.
    digest: String,
    outline: Outline,
    /// The output limit that the pages were cut for.
    max_bytes: Option<usize>,
    pages: Vec<Page>,
    read: Vec<bool>,
    last_page_ms: u64,
}

impl Reader {
    pub(super) fn is_reloading(&self, scope: Scope) -> bool {
        self.reloading == Some(scope)
    }

    /// The grade of the attempt that this agent has made on what it has loaded.
    pub(super) fn grade(&self) -> Option<&Grade> {
        let digest = &self.load.as_ref()?.delivery.as_ref()?.manifest.body_sha256;
        self.grades.iter().find(|(graded, _)| graded == digest).map(|(_, grade)| grade)
    }

    pub(super) fn record(&mut self, body_sha256: &str, grade: &Grade) {
        self.grades.push((body_sha256.to_owned(), grade.clone()));
        self.reloading = None;
    }

    fn hand_over(&mut self, ctx: &Context, store: &Store, number: usize) -> Result<Report> {
        let grade = self.grade().cloned();
        let load = self.load.as_mut().ok_or_else(nothing_loaded)?;
        load.fit(ctx, store)?;
        let page = load.page(number)?;
        let text = store.pages(&load.digest, page.bytes.clone()).filter(|text| page.holds(text));
        let text = text.ok_or_else(|| load.gone())?;
        (load.read[number - 1], load.last_page_ms) = (true, text::now_ms());
        // With no challenge to answer, the last page is the end of a reload.
        if load.unread().is_empty() && load.challenge().is_none() {
            self.reloading = None;
        }
        Ok(load.present(ctx, number, text, grade.as_ref(), store.lasts()))
    }
}

/// Records a new load and hands over its first page.
pub(super) fn first_page(
    ctx: &Context,
    store: Option<&Store>,
    document: &Document,
    load: Load,
    after_compaction: bool,
) -> Result<Report> {
    let Some(store) = store else { return load.unsaved_page(ctx, document, 1) };
    store.keep_pages(&load.digest, &document.text)?;
    store.update(|reader| {
        // Nothing tells one default agent from the next, so each of its loads starts clean.
        if after_compaction || ctx.settings.agent.is_none() {
            *reader = Reader { reloading: after_compaction.then_some(load.source.scope), ..Reader::default() };
        }
        reader.load = Some(load);
        reader.hand_over(ctx, store, 1)
    })
}

/// Page `number` of this agent's load. `None` if it has none, or has finished it and been handed a result since.
pub fn page(ctx: &Context, number: usize, ticket: Option<&str>) -> Result<Option<Report>> {
    let Some(store) = ctx.repo().ok().map(|_| Store::open(ctx)).transpose()?.flatten() else { return Ok(None) };
    let Some(load) = store.reader().load else { return Ok(None) };
    let meant = match ticket {
        Some(ticket) => load.ticket() == ticket,
        None => !load.unread().is_empty() || overflow::latest(ctx)?.is_none_or(|result| result <= load.last_page_ms),
    };
    meant.then(|| store.update(|reader| reader.hand_over(ctx, &store, number))).transpose()
}

/// Reminds an agent that looks entries up of a challenge that it has been shown and has not answered.
pub fn mind_open_challenge(ctx: &Context) {
    let Ok(Some(reader)) = Store::open(ctx).map(|store| store.map(|store| store.reader())) else { return };
    let shown = |load: &Load| load.challenge().is_some() && load.read.last() == Some(&true);
    if reader.load.as_ref().is_some_and(shown) && reader.grade().is_none() {
        ctx.note("the challenge of your load is still open; answer it from the pages alone, not from this");
    }
}

pub fn nothing_loaded() -> Error {
    Error::no("nothing_loaded", "this agent has not been handed any page of this repository")
        .detail("The agent is --session, else DSH_SESSION_ID, else PI_SESSION_ID; each has its own pages.")
        .next(chain::load_again(Scope::All))
}

impl Load {
    pub(super) fn new(ctx: &Context, source: Source, document: &Document, delivery: Option<Chain>) -> Self {
        let (digest, outline) = (text::sha256(&document.text), document.outline.clone());
        let (pages, read) = (Vec::new(), Vec::new());
        let mut load = Self { source, delivery, digest, outline, max_bytes: None, pages, read, last_page_ms: 0 };
        load.cut(ctx, document);
        load
    }

    pub(super) fn challenge(&self) -> Option<&Challenge> {
        self.delivery.as_ref()?.questions()
    }

    pub(super) fn is_out_of_date(&self) -> bool {
        self.delivery.as_ref().is_some_and(|delivery| delivery.manifest.aligned == Some(false))
    }

    /// The numbers of the pages that the agent has not had.
    pub(super) fn unread(&self) -> Vec<usize> {
        (1..).zip(&self.read).filter(|(_, read)| !**read).map(|(number, _)| number).collect()
    }

    /// Names this text with these page ends.
    pub(super) fn ticket(&self) -> String {
        let pages: Vec<_> = self.pages.iter().map(|page| page.bytes.end).collect();
        text::short(&text::sha256(format!("{} {pages:?}", self.digest))).to_owned()
    }

    /// A page for a caller of whom nothing is recorded, and who is taken to have had those before it.
    pub(super) fn unsaved_page(mut self, ctx: &Context, document: &Document, number: usize) -> Result<Report> {
        let text = document.text[self.page(number)?.bytes.clone()].to_owned();
        self.read[..number].fill(true);
        Ok(self.present(ctx, number, text, None, false))
    }

    fn cut(&mut self, ctx: &Context, document: &Document) {
        self.max_bytes = limit(ctx);
        // With the budget spelled out, lifting it later does not move the page ends.
        let longest_next = ctx.spell(&attest_command().lift_budget()).len();
        let room = Room::within(self.max_bytes, FRAME_BYTES + longest_next + ctx.driver_word().len());
        self.pages = document.cut(room, self.closing(None).len());
        self.read = vec![false; self.pages.len()];
    }

    /// Cuts again for a caller whose limit has shrunk. Its host cut the larger pages, so none counts as read.
    fn fit(&mut self, ctx: &Context, store: &Store) -> Result<()> {
        if limit(ctx).is_some_and(|max| self.max_bytes.is_none_or(|before| max < before)) {
            let text =
                store.pages(&self.digest, 0..self.outline.bytes()).filter(|text| text::sha256(text) == self.digest);
            let document = Document { text: text.ok_or_else(|| self.gone())?, outline: self.outline.clone() };
            self.cut(ctx, &document);
            ctx.note("the pages were cut again for the lower output limit; read each of them");
        }
        Ok(())
    }

    fn page(&self, number: usize) -> Result<&Page> {
        number.checked_sub(1).and_then(|index| self.pages.get(index)).ok_or_else(|| {
            let pages = text::count(self.pages.len(), "page");
            Error::usage("no_such_page", format!("there is no page {number}: the index has {pages}"))
        })
    }

    fn gone(&self) -> Error {
        Error::no("pages_gone", "the saved pages were changed or removed").next(self.source.command())
    }

    /// `lasts` says whether the next call will find this load without being told its digest.
    fn present(&self, ctx: &Context, number: usize, text: String, grade: Option<&Grade>, lasts: bool) -> Report {
        let is_last = number == self.pages.len();
        let asks = self.challenge().filter(|_| grade.is_none());
        let mut report = Report::done("page", self.verdict(ctx, number, is_last && asks.is_some()));
        // The document was made inert when it was laid out.
        report.body = text;
        if !report.body.is_empty() && !report.body.ends_with('\n') {
            report.body.push('\n');
        }
        let unread = self.unread();
        let next = match unread.iter().find(|later| **later > number).or(unread.first()) {
            Some(page) if lasts => Some(Next::driver(["page"]).word(page)),
            Some(page) => Some(refetch(&self.source, &self.ticket(), *page)),
            None => self.delivery.as_ref().filter(|_| asks.is_some()).map(|delivery| match lasts {
                true => attest_command(),
                false => chain::scoped(attest_command(), delivery.scope)
                    .flag("--digest", text::short(&delivery.manifest.body_sha256)),
            }),
        };
        report
            .block(&if is_last { self.closing(grade) } else { String::new() })
            .field("page", number)
            .field("pages", self.pages.len())
            .field("entry_count", self.outline.entry_count)
            .field("verified", self.delivery.is_some())
            .field("body_sha256", self.delivery.as_ref().map(|delivery| &delivery.manifest.body_sha256))
            .field("challenge", asks.filter(|_| is_last).map(|challenge| &challenge.ordinals))
            .next(next)
            .paged()
    }

    fn verdict(&self, ctx: &Context, number: usize, with_challenge: bool) -> String {
        let mut contents = self.outline.contents(&self.pages[number - 1]);
        contents.extend(with_challenge.then(|| "the challenge".to_owned()));
        let contents = if contents.is_empty() { "the end".to_owned() } else { contents.join(", then ") };
        let mut verdict = format!("page {number} of {}: {contents}", self.pages.len());
        if number == 1 {
            // aoci's own measure: a token is three bytes.
            let tokens = self.outline.bytes() / 3;
            let tokens = tokens.next_multiple_of(if tokens < 10_000 { 100 } else { 1_000 });
            verdict += &format!(" (about {} tokens in all)", text::thousands(tokens));
        }
        if self.delivery.is_none() {
            let install = ctx.settings.shell.join(&[ctx.driver_word().to_owned(), "install-aoci".to_owned()]);
            verdict += &format!("; unverified, read without aoci (to install it: {install})");
        }
        verdict
    }

    /// What follows the text on the last page. No closing is longer than the one without a grade.
    fn closing(&self, grade: Option<&Grade>) -> String {
        match (self.challenge(), grade) {
            (Some(challenge), None) => ask(challenge),
            (Some(_), Some(grade)) if grade.passed() => "You have attested this index already.\n".into(),
            (Some(_), Some(_)) => "Your attempt on this index is spent. Go on from the sources.\n".into(),
            (None, _) if self.delivery.is_some() => {
                "No entries were delivered, so there is nothing to attest.\n".into()
            }
            (None, _) => String::new(),
        }
    }
}

fn ask(challenge: &Challenge) -> String {
    format!(
        "Every chunk has come and is checked. Now answer from the pages that you read: no search, entries or source \
         until you have attested. There is one graded attempt.\n\
         Write one line for each number below, with that entry's path from the repository root (a table's \
         database:// name), its tag and its F text:\n\
         NUMBER PATH[TAG]: F TEXT\n\
         Give the lines as FILE, or as - and on standard input. Each N is your own estimate from 0 to 100.\n\
         challenge: {}\n",
        challenge.ordinals.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    )
}

fn attest_command() -> Next {
    Next::driver(["attest", "FILE", "--mastery", "N", "--confidence", "N"])
}

/// The command for a page that may have to be fetched again.
pub(super) fn refetch(source: &Source, ticket: &str, number: usize) -> Next {
    source.narrow(Next::driver(["page"]).word(number).flag("--digest", ticket).flag("--preset", source.preset.name()))
}

/// JSON is never paged.
fn limit(ctx: &Context) -> Option<usize> {
    ctx.settings.max_bytes.filter(|_| !ctx.settings.flags.json)
}
