//! A report that is too long for one call: saved whole, and handed over a page at a time.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::report::Report;
use crate::base::pages::{self, Room};
use crate::base::{Error, Exit, Next, Result, Status, files, text};
use crate::store::{record, tmp};

/// Room for a page's own words: its number, the metadata lines' names and digest, `--result ID`.
const FRAME_BYTES: usize = 320;
const SUFFIX: &str = ".pages.json";

/// What `page` needs to go on. It lies beside the saved result and is swept with it.
#[derive(Debug, Serialize, Deserialize)]
struct Paging {
    repo: Option<Utf8PathBuf>,
    agent: Option<String>,
    saved: tmp::SavedResult,
    room: Room,
    exit: Exit,
    #[serde(rename = "verdict")]
    headline: String,
    next: Option<Next>,
}

/// The first page of `report`, or the page that `--reprint` asks for. `frame` is the size of all but its body.
pub fn begin(ctx: &Context, report: Report, frame: usize) -> Result<Report> {
    let body = &report.body;
    // dsh-aoci names a saved reply after its tool.
    let status = report.status.to_string();
    let label = report
        .fields
        .get("tool")
        .and_then(|tool| tool.as_str())
        .unwrap_or(&status);
    if ctx.flags.reprint.is_none()
        && let Ok(Some(root)) = ctx.state_root()
        && let Ok(saved) = tmp::save(root, &ctx.slug(), label, body)
    {
        let frame = frame
            + FRAME_BYTES
            + saved.body_file.as_str().len()
            + ctx.spell(&Next::driver(["page"])).len();
        let paging = Paging {
            repo: ctx.repo().ok().map(|repo| repo.root.clone()),
            agent: ctx.settings.agent.clone(),
            room: Room::within(ctx.settings.output_limit(report.exit), frame),
            exit: report.exit,
            headline: report.headline.clone(),
            next: report.next.clone(),
            saved,
        };
        let paging_file = paging.saved.body_file.with_extension(&SUFFIX[1..]);
        if record::save(&paging_file, &paging).is_ok() {
            return paging.page(body, 1);
        }
    }
    unsaved(ctx, &report, body, frame)
}

/// Page `number` of a saved result: the one with `id`, else this agent's latest. `None` if there is none.
pub fn page(ctx: &Context, id: Option<u64>, number: usize) -> Result<Option<Report>> {
    let Some((path, paging)) = find(ctx, id)? else {
        return Ok(None);
    };
    let body = files::read_if_present(path.as_str().into())?
        .and_then(|bytes| String::from_utf8(bytes).ok());
    match body.filter(|body| text::sha256(body) == paging.saved.body_sha256) {
        Some(body) => paging.page(&body, number).map(Some),
        None => Err(Error::no(
            Status::ResultGone,
            format!("{path} was changed or removed; run the first command again"),
        )),
    }
}

/// The id of the latest result that was paged for this agent, which is also its time in milliseconds.
pub fn latest(ctx: &Context) -> Result<Option<u64>> {
    Ok(find(ctx, None)?.map(|(_, paging)| paging.saved.id))
}

/// A saved result's file, and how it was paged.
fn find(ctx: &Context, id: Option<u64>) -> Result<Option<(String, Paging)>> {
    let Some(root) = ctx.state_root()? else {
        return Ok(None);
    };
    let suffix = id.map_or(SUFFIX.into(), |id| format!("-{id}{SUFFIX}"));
    let repo = ctx.repo().ok().map(|repo| &repo.root);
    let stored = tmp::list(&tmp::dir(root).join(ctx.slug()));
    for file in stored.iter().rev() {
        if !file.path.as_str().ends_with(&suffix) {
            continue;
        }
        let Some(paging) = record::load_cache::<Paging>(&file.path) else {
            continue;
        };
        // An id names one result, whichever agent saved it.
        let is_callers = id.is_some() || paging.agent == ctx.settings.agent;
        if paging.repo.as_ref() == repo && is_callers {
            let body_file = file.path.as_str().replace(SUFFIX, ".txt");
            return Ok(Some((body_file, paging)));
        }
    }
    Ok(None)
}

impl Paging {
    fn page(&self, body: &str, number: usize) -> Result<Report> {
        let more = Next::driver(["page"])
            .word(number.saturating_add(1))
            .flag("--result", self.saved.id);
        let mut head = Report::new(self.exit, Status::Page, &self.headline).next(self.next.clone());
        if number == 1 {
            head = head.lines(metadata(&self.saved));
        }
        head = head.field("saved", &self.saved);
        cut(head, body, self.room, number, more)
    }
}

/// Where nothing can be saved, the next page comes from running the same command again.
fn unsaved(ctx: &Context, report: &Report, body: &str, frame: usize) -> Result<Report> {
    let digest = text::short_sha256(body);
    let asked = ctx
        .flags
        .reprint
        .as_deref()
        .and_then(|reprint| reprint.split_once(':'));
    if asked.is_some_and(|(_, earlier)| earlier != digest) {
        return Err(Error::no(
            Status::ResultChanged,
            "the result changed between two pages, and no folder is writable to keep it",
        )
        .detail("Give a writable --state-dir, or print it whole with --max-bytes 0."));
    }
    let number = asked
        .and_then(|(number, _)| number.parse().ok())
        .unwrap_or(1_usize);
    let words = ctx
        .argv
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy())
        .filter(|word| !word.starts_with("--reprint="));
    let again = Next::driver(words);
    let room = Room::within(
        ctx.settings.output_limit(report.exit),
        frame + FRAME_BYTES + ctx.spell(&again).len(),
    );
    let mut more = again;
    more.words.insert(
        0,
        format!("--reprint={}:{digest}", number.saturating_add(1)),
    );
    cut(
        Report::new(report.exit, Status::Page, &report.headline).next(report.next.clone()),
        body,
        room,
        number,
        more,
    )
}

/// Adds page `number` of `body` to `head`, whose own next step waits for the last page.
fn cut(mut head: Report, body: &str, room: Room, number: usize, more: Next) -> Result<Report> {
    let pages = pages::split(body, room, 0, None);
    let range = pages::pick(&pages, number, "the result")?;
    head.headline = format!("{} (page {number} of {})", head.headline, pages.len());
    if number < pages.len() {
        head.next = Some(more);
    }
    Ok(head
        .block(&body[range.clone()])
        .field("page", number)
        .field("pages", pages.len())
        .paged())
}

fn metadata(saved: &tmp::SavedResult) -> [String; 4] {
    [
        format!("body_file={}", saved.body_file),
        format!("body_sha256={}", saved.body_sha256),
        format!("body_bytes={}", saved.body_bytes),
        format!("end_marker={}", saved.end_marker),
    ]
}
