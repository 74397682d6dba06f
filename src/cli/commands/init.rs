//! `init`: dsh-aoci's `/aoci`.

use crate::base::{Exit, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::verdict;
use crate::gate::active_scope;
use crate::index::layout::{BASELINE, MANIFEST};
use crate::index::{ObjectId, Tree};
use crate::setup::init;
use crate::setup::init::Outlook;
use crate::store::{Action, History};

/// Above this many entries a build is worth spreading over several agents.
const LARGE: usize = 100;
/// What `aoci init` adds beside the index.
const AOCIS_EXTRAS: [&str; 2] = ["AGENTS.md", ".gitattributes"];

/// Set a repository up for an index: check aoci, initialise, scan, and record the project
///
/// Each step runs only if it has not been done, so running this again is safe.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The repository's root [default: as --repo]
    path: Option<String>,

    /// The language of the index [default: the project's in the settings file, else en-US]
    #[arg(long, value_parser = ["en-US", "zh-CN"], ignore_case = true)]
    locale: Option<String>,

    /// Which files get entries; production only watches tests [default: production]
    #[arg(long, value_name = "PROFILE", value_parser = ["production", "full", "custom"])]
    scope: Option<String>,

    /// Also have aoci set up this MCP host, such as claude or codex
    #[arg(long, value_name = "HOST")]
    agent: Option<String>,

    /// Stop before the first scan, after which taking a file out needs a person
    #[arg(long)]
    skip_scan: bool,

    /// Also check that this database source can be reached
    #[arg(long, value_name = "SOURCE")]
    db: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = match &args.path {
        Some(path) => ctx.use_repo(path)?,
        None => ctx.repo()?,
    };
    ctx.require_writable("init")?;
    let (aoci, history) = (ctx.aoci()?, ctx.history()?);
    let mut done = Vec::new();
    let [locale, scope, host] = [&args.locale, &args.scope, &args.agent].map(Option::as_deref);
    if !repo.has(MANIFEST) {
        let absent = AOCIS_EXTRAS.map(|name| Some(name).filter(|name| !repo.has(name)));
        let outcome = init::initialise(&aoci, locale, scope, host);
        log(&history, Action::Init, outcome)?;
        for name in absent.into_iter().flatten().filter(|name| repo.has(name)) {
            ctx.note(format!(
                "aoci created {name}, which needs an entry like any file"
            ));
        }
        done.push("initialised");
    } else if locale.or(scope).or(host).is_some() {
        ctx.note("there is an index already, so --locale, --scope and --agent were not applied");
    }
    if !repo.has(BASELINE) && !args.skip_scan {
        let Outlook { warnings, unfit } = init::look_before_scan(repo, &aoci)?;
        warnings.iter().for_each(|warning| ctx.note(warning));
        if !unfit.is_empty() {
            return Ok(unfit_files(ctx, &unfit)
                .field("root", &repo.root)
                .field("steps", done));
        }
        log(
            &history,
            Action::Scan,
            aoci.write(&["scan"])?.ok().map(|_| "first scan"),
        )?;
        active_scope::remember(repo);
        done.push("scanned");
    }
    history.bind(aoci.binary);
    history.log(Action::Bind, Exit::Done, "init");
    let lead = if done.is_empty() {
        "set up already".to_owned()
    } else {
        done.join(" and ")
    };
    let mut report = size(ctx, &lead)?
        .field("root", &repo.root)
        .field("steps", done);
    if let Some(source) = args.db {
        // A database that is out of reach does not hold up the code.
        let preflight = ctx.or_error(super::query::database(ctx, Some(source)));
        report = report.line(format!("database: {}", preflight.verdict));
        report = report
            .block(&preflight.body)
            .field("database", preflight.status);
    }
    Ok(report)
}

fn log(history: &History, action: Action, outcome: Result<&str>) -> Result<()> {
    match &outcome {
        Ok(detail) => history.log(action, Exit::Done, detail),
        Err(error) => history.log(action, error.exit, &error.message),
    }
    outcome.map(drop)
}

fn unfit_files(ctx: &Context, files: &[(ObjectId, &str)]) -> Report {
    let count = text::count(files.len(), "file");
    let verdict = format!(
        "not scanned yet, because this aoci would want entries for {count} that no model can read"
    );
    let (scan, paths) = (
        ctx.spell(&Next::aoci(["scan"])),
        files.iter().map(|(id, _)| id),
    );
    Report::done(Status::NotScanned, verdict)
        .lines(files.iter().map(|(id, why)| format!("{id}: {why}")))
        .line(format!(
            "To describe them all the same, run {scan} first. To leave them out:"
        ))
        .next(Next::driver(["scope", "exclude", "--"]).words(paths))
}

/// How much there is to write, and how to begin.
fn size(ctx: &Context, lead: &str) -> Result<Report> {
    let repo = ctx.repo()?;
    if !repo.has(BASELINE) {
        let exclude = ctx.spell(&Next::driver(["scope", "exclude", "PATH"]));
        return Ok(Report::done(
            Status::NotScanned,
            format!("{lead}; the first scan is still to do"),
        )
        .line(format!("To leave files out first: {exclude}"))
        .next(Next::driver(["init"])));
    }
    let estimate = ctx.estimate()?;
    let findings = estimate.findings();
    if findings.is_empty() {
        let entries = text::count(estimate.entries(), "entry");
        let report = Report::done(
            Status::Ready,
            format!("{lead}: {entries}, and no drift seen"),
        );
        return Ok(report
            .field("to_write", 0)
            .next(Next::driver(["preset", "overview"])));
    }
    let (mut entries, mut lines) = (0, 0);
    for (id, _) in estimate
        .drift
        .iter()
        .filter(|(_, drift)| drift.need().takes_entry())
    {
        entries += 1;
        lines += repo
            .read(id)
            .ok()
            .flatten()
            .map_or(0, |bytes| text::lines(&bytes));
    }
    let work = match entries {
        0 => verdict::tally(&findings),
        _ => format!(
            "{} to write, from {} of source",
            text::count(entries, "entry"),
            text::count(lines, "line")
        ),
    };
    let claim = ctx.spell(&Next::driver(["claim"]));
    Ok(Report::done(Status::Ready, format!("{lead}: {work}"))
        .lines(
            (entries > LARGE).then(|| format!("Several agents can share that: each runs {claim}")),
        )
        .field("to_write", entries)
        .field("source_lines", lines)
        .next(estimate.next()))
}
