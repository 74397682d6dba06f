//! The words around a page of the index: its first line, the challenge and the next step.

use std::time::Duration;

use crate::aoci::binary;
use crate::aoci::overview::{Challenge, Grade};
use crate::base::{Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::TOKEN_BYTES;
use crate::load::request::scoped;
use crate::load::{HandedPage, Load, Loaded, PageSize, Pause, Reader, SavedLoads};

/// Room for the first line and the notes of a page, and for a digest in its next step.
const FRAME_BYTES: usize = 700;

/// The caller as a reader, whose pages leave room for the words below.
pub fn reader(ctx: &Context) -> Result<Reader<'_>> {
    let repo = ctx.repo()?;
    let caller = ctx.caller();
    // With the budget spelled out, lifting it later does not move the page ends.
    let longest_next = ctx.spell(&attest_command().lift_budget());
    let size = PageSize {
        // JSON is never paged.
        max_bytes: ctx.settings.max_bytes.filter(|_| !ctx.flags.json),
        frame: FRAME_BYTES + longest_next.len() + ctx.speller().driver().len(),
        closing: |load| closing(load, None).len(),
    };
    let saved = ctx
        .state_root()?
        .map(|root| SavedLoads::new(root, repo, ctx.settings.reader.as_deref()));
    Ok(Reader {
        repo,
        caller,
        saved,
        size,
    })
}

/// Reminds an agent that looks entries up of a challenge that it has not answered.
pub fn mind_open_challenge(ctx: &Context) {
    if reader(ctx).is_ok_and(|reader| reader.has_open_challenge()) {
        ctx.note("the challenge of your load is still open; answer it from the pages alone, not from this");
    }
}

/// `again` repeats the caller's command.
pub fn loaded(ctx: &Context, loaded: Loaded, mut again: Next) -> Report {
    match loaded {
        Ok(handed) => page(ctx, handed),
        Err(Pause::NeedsTime(time)) => {
            needs_time("the index has to be fetched in one call", time, again)
        }
        Err(Pause::Fetching { chunks, of }) => {
            again.words.retain(|word| word != "--fresh");
            let headline = format!(
                "fetched {chunks} of {of} chunks within the time budget; they are saved, and the pages follow the last"
            );
            let report = Report::done(Status::Fetching, headline).next(again);
            report
                .field("chunks_fetched", chunks)
                .field("chunk_count", of)
        }
    }
}

/// The report for work that cannot be resumed and would pass the time budget. Its next step lifts the budget.
pub fn needs_time(work: &str, estimate: Duration, again: Next) -> Report {
    let timeout = shell_timeout(estimate);
    let headline = format!(
        "{work}, which would pass the time budget: give the next a shell timeout of {timeout} s"
    );
    let report = Report::done(Status::NeedsTime, headline).next(again.lift_budget());
    report.field("timeout_seconds", timeout)
}

/// Twice the estimate, in seconds, rounded up to half a minute.
fn shell_timeout(estimate: Duration) -> u64 {
    (estimate.as_secs().min(86_400) * 2 + 1).next_multiple_of(30)
}

/// The proof's command, with the budget lifted if the proof is likely to pass it.
fn attest_in_time(ctx: &Context, load: &Load) -> Next {
    let time = load
        .delivery
        .as_ref()
        .map_or(Duration::ZERO, |chain| chain.time_to_prove());
    // Starting aoci takes some of the budget too.
    if ctx
        .settings
        .time_budget
        .is_none_or(|budget| time <= budget / 2)
    {
        return attest_command();
    }
    ctx.note(format!(
        "give attest a shell timeout of {} s",
        shell_timeout(time)
    ));
    attest_command().lift_budget()
}

pub fn page(ctx: &Context, handed: HandedPage) -> Report {
    let HandedPage {
        load,
        number,
        text,
        grade,
        is_recorded,
    } = handed;
    let is_last = number == load.pages.len();
    let open_challenge = load.challenge().filter(|_| grade.is_none());
    let mut report = Report::done(
        Status::Page,
        headline(ctx, &load, number, is_last && open_challenge.is_some()),
    );
    // The document was made inert when it was laid out.
    report.body = text;
    if !report.body.is_empty() && !report.body.ends_with('\n') {
        report.body.push('\n');
    }
    if is_last {
        report = report.block(&closing(&load, grade.as_ref()));
    }
    let digest = load
        .delivery
        .as_ref()
        .map(|delivery| &delivery.manifest.body_sha256);
    let next = next_step(ctx, &load, number, open_challenge.is_some(), is_recorded);
    report
        .field("page", number)
        .field("pages", load.pages.len())
        .field("entry_count", load.outline.entry_count)
        .field("verified", digest.is_some())
        .field("body_sha256", digest)
        .field(
            "challenge",
            open_challenge
                .filter(|_| is_last)
                .map(|challenge| &challenge.ordinals),
        )
        .next(next)
        .paged()
}

/// The next unread page, or after the last the answer to an open challenge.
///
/// Where the load is not recorded, the command carries the digest that the next call needs to fetch it again.
fn next_step(
    ctx: &Context,
    load: &Load,
    number: usize,
    has_open_challenge: bool,
    is_recorded: bool,
) -> Option<Next> {
    let unread = load.unread();
    let later = unread.iter().find(|page| **page > number);
    if let Some(&page) = later.or(unread.first()) {
        if is_recorded {
            return Some(Next::driver(["page"]).word(page));
        }
        return Some(load.source.refetch(&load.layout_digest(), page));
    }
    if !has_open_challenge {
        return None;
    }
    let attest = attest_in_time(ctx, load);
    if is_recorded {
        return Some(attest);
    }
    let digest = &load.delivery.as_ref()?.manifest.body_sha256;
    Some(scoped(attest, load.source.scope).flag("--digest", text::short(digest)))
}

fn headline(ctx: &Context, load: &Load, number: usize, with_challenge: bool) -> String {
    let page = &load.pages[number - 1];
    let all = load.outline.entry_count;
    let first = page.entries.start + 1;
    let last = page.entries.end;
    let mut contents = Vec::new();
    for section in load.outline.parts_on(page) {
        if section.numbered && first == last {
            contents.push(format!("entry {last} of {all}"));
        } else if section.numbered && first < last {
            contents.push(format!("entries {first}-{last} of {all}"));
        } else {
            contents.push(section.name.clone());
        }
    }
    if with_challenge {
        contents.push("the challenge".into());
    }
    if contents.is_empty() {
        contents.push("the end".into());
    }
    let mut headline = format!(
        "page {number} of {}: {}",
        load.pages.len(),
        contents.join(", then ")
    );
    if number == 1 {
        let tokens = load.outline.bytes() / TOKEN_BYTES;
        let tokens = tokens.next_multiple_of(if tokens < 10_000 { 100 } else { 1_000 });
        headline += &format!(" (about {} tokens in all)", text::thousands(tokens));
    }
    if load.delivery.is_none() && matches!(binary::find(&ctx.settings), Ok(Some(_))) {
        headline += "; unverified, read without aoci";
    } else if load.delivery.is_none() {
        let install = ctx
            .settings
            .shell
            .join(&[ctx.speller().driver(), "install-aoci".into()]);
        headline += &format!("; unverified, read without aoci (to install it: {install})");
    }
    headline
}

/// What follows the text on the last page. No closing is longer than the one without a grade.
fn closing(load: &Load, grade: Option<&Grade>) -> String {
    let closing = match (load.challenge(), grade) {
        (Some(challenge), None) => return ask(challenge),
        (Some(_), Some(grade)) if grade.passed() => "You have attested this index already.\n",
        (Some(_), Some(_)) => "Your attempt on this index is spent. Go on from the sources.\n",
        (None, _) if load.delivery.is_some() => {
            "No entries were delivered, so there is nothing to attest.\n"
        }
        (None, _) => "",
    };
    closing.to_owned()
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
