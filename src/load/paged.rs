//! A load cut into pages, and the words around each: its verdict, the challenge and the next step.

use serde::{Deserialize, Serialize};

use crate::aoci::overview::{Challenge, Grade};
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::pages::Room;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::load::begin::Source;
use crate::load::chain;
use crate::load::chain::Chain;
use crate::load::document::{Document, Outline, Page};
use crate::load::saved::Store;

/// Room for the verdict and the notes of a page, and for a digest in its next step.
const FRAME_BYTES: usize = 700;

#[derive(Debug, Serialize, Deserialize)]
pub struct Load {
    pub source: Source,
    /// `None` when it was read from the files.
    pub delivery: Option<Chain>,
    /// Of the document.
    pub digest: String,
    outline: Outline,
    /// The output limit that the pages were cut for.
    max_bytes: Option<usize>,
    pages: Vec<Page>,
    pub read: Vec<bool>,
    pub last_page_ms: u64,
}

impl Load {
    pub fn new(
        ctx: &Context,
        source: Source,
        document: &Document,
        delivery: Option<Chain>,
    ) -> Self {
        let (digest, outline) = (text::sha256(&document.text), document.outline.clone());
        let (pages, read) = (Vec::new(), Vec::new());
        let mut load = Self {
            source,
            delivery,
            digest,
            outline,
            max_bytes: None,
            pages,
            read,
            last_page_ms: 0,
        };
        load.cut(ctx, document);
        load
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.delivery.as_ref()?.questions()
    }

    pub fn is_out_of_date(&self) -> bool {
        self.delivery
            .as_ref()
            .is_some_and(|delivery| delivery.manifest.aligned == Some(false))
    }

    /// The numbers of the pages that the agent has not had.
    pub fn unread(&self) -> Vec<usize> {
        (1..)
            .zip(&self.read)
            .filter(|(_, read)| !**read)
            .map(|(number, _)| number)
            .collect()
    }

    /// Names this text with these page ends.
    pub fn ticket(&self) -> String {
        let pages: Vec<_> = self.pages.iter().map(|page| page.bytes.end).collect();
        text::short(&text::sha256(format!("{} {pages:?}", self.digest))).to_owned()
    }

    /// A page for a caller of whom nothing is recorded, and who is taken to have had those before it.
    pub fn unsaved_page(
        mut self,
        ctx: &Context,
        document: &Document,
        number: usize,
    ) -> Result<Report> {
        let text = document.text[self.page(number)?.bytes.clone()].to_owned();
        self.read[..number].fill(true);
        Ok(self.present(ctx, number, text, None, false))
    }

    fn cut(&mut self, ctx: &Context, document: &Document) {
        self.max_bytes = limit(ctx);
        // With the budget spelled out, lifting it later does not move the page ends.
        let longest_next = ctx.spell(&attest_command().lift_budget()).len();
        let room = Room::within(
            self.max_bytes,
            FRAME_BYTES + longest_next + ctx.driver_word().len(),
        );
        self.pages = document.cut(room, self.closing(None).len());
        self.read = vec![false; self.pages.len()];
    }

    /// Cuts again for a caller whose limit has shrunk. Its host cut the larger pages, so none counts as read.
    pub fn fit(&mut self, ctx: &Context, store: &Store) -> Result<()> {
        if limit(ctx).is_some_and(|max| self.max_bytes.is_none_or(|before| max < before)) {
            let text = store
                .pages(&self.digest, 0..self.outline.bytes())
                .filter(|text| text::sha256(text) == self.digest);
            let document = Document {
                text: text.ok_or_else(|| self.gone())?,
                outline: self.outline.clone(),
            };
            self.cut(ctx, &document);
            ctx.note("the pages were cut again for the lower output limit; read each of them");
        }
        Ok(())
    }

    pub fn page(&self, number: usize) -> Result<&Page> {
        crate::base::pages::pick(&self.pages, number, "the index")
    }

    pub fn gone(&self) -> Error {
        Error::no(Status::PagesGone, "the saved pages were changed or removed")
            .next(self.source.command())
    }

    /// `lasts` says whether the next call will find this load without being told its digest.
    pub fn present(
        &self,
        ctx: &Context,
        number: usize,
        text: String,
        grade: Option<&Grade>,
        lasts: bool,
    ) -> Report {
        let is_last = number == self.pages.len();
        let asks = self.challenge().filter(|_| grade.is_none());
        let mut report = Report::done(
            Status::Page,
            self.verdict(ctx, number, is_last && asks.is_some()),
        );
        // The document was made inert when it was laid out.
        report.body = text;
        if !report.body.is_empty() && !report.body.ends_with('\n') {
            report.body.push('\n');
        }
        let unread = self.unread();
        let next = match unread
            .iter()
            .find(|later| **later > number)
            .or(unread.first())
        {
            Some(page) if lasts => Some(Next::driver(["page"]).word(page)),
            Some(page) => Some(refetch(&self.source, &self.ticket(), *page)),
            None => self
                .delivery
                .as_ref()
                .filter(|_| asks.is_some())
                .map(|delivery| match lasts {
                    true => attest_command(),
                    false => chain::scoped(attest_command(), delivery.scope)
                        .flag("--digest", text::short(&delivery.manifest.body_sha256)),
                }),
        };
        report
            .block(&if is_last {
                self.closing(grade)
            } else {
                String::new()
            })
            .field("page", number)
            .field("pages", self.pages.len())
            .field("entry_count", self.outline.entry_count)
            .field("verified", self.delivery.is_some())
            .field(
                "body_sha256",
                self.delivery
                    .as_ref()
                    .map(|delivery| &delivery.manifest.body_sha256),
            )
            .field(
                "challenge",
                asks.filter(|_| is_last)
                    .map(|challenge| &challenge.ordinals),
            )
            .next(next)
            .paged()
    }

    fn verdict(&self, ctx: &Context, number: usize, with_challenge: bool) -> String {
        let mut contents = self.outline.contents(&self.pages[number - 1]);
        contents.extend(with_challenge.then(|| "the challenge".to_owned()));
        let contents = if contents.is_empty() {
            "the end".to_owned()
        } else {
            contents.join(", then ")
        };
        let mut verdict = format!("page {number} of {}: {contents}", self.pages.len());
        if number == 1 {
            // aoci's own measure: a token is three bytes.
            let tokens = self.outline.bytes() / 3;
            let tokens = tokens.next_multiple_of(if tokens < 10_000 { 100 } else { 1_000 });
            verdict += &format!(" (about {} tokens in all)", text::thousands(tokens));
        }
        if self.delivery.is_none() {
            let install = ctx
                .settings
                .shell
                .join(&[ctx.driver_word().to_owned(), "install-aoci".to_owned()]);
            verdict += &format!("; unverified, read without aoci (to install it: {install})");
        }
        verdict
    }

    /// What follows the text on the last page. No closing is longer than the one without a grade.
    fn closing(&self, grade: Option<&Grade>) -> String {
        match (self.challenge(), grade) {
            (Some(challenge), None) => ask(challenge),
            (Some(_), Some(grade)) if grade.passed() => {
                "You have attested this index already.\n".into()
            }
            (Some(_), Some(_)) => {
                "Your attempt on this index is spent. Go on from the sources.\n".into()
            }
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
        challenge
            .ordinals
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    )
}

fn attest_command() -> Next {
    Next::driver(["attest", "FILE", "--mastery", "N", "--confidence", "N"])
}

/// The command for a page that may have to be fetched again.
pub fn refetch(source: &Source, ticket: &str, number: usize) -> Next {
    source.narrow(
        Next::driver(["page"])
            .word(number)
            .flag("--digest", ticket)
            .flag("--preset", source.preset.name()),
    )
}

/// JSON is never paged.
fn limit(ctx: &Context) -> Option<usize> {
    ctx.settings.max_bytes.filter(|_| !ctx.flags.json)
}
