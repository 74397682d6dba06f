//! `init`: dsh-aoci's `/aoci`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::aoci::Aoci;
use crate::base::{Error, Exit, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::{hosts, verdict};
use crate::gate::blockers::{self, ScanPreview};
use crate::hosts::Host;
use crate::hosts::agents::{self, AgentsFile, BlockState};
use crate::index::layout::{BASELINE, CODE_VOLUME, MANIFEST};
use crate::index::{Config, ObjectId, Tree, Volume};
use crate::setup::init::{Choices, Scanned};
use crate::setup::{Locale, adopt, init};
use crate::store::{Action, History, Repo, locate};

/// Above this many entries a build is worth spreading over several agents.
const LARGE_BUILD: usize = 100;
/// What `aoci init` adds beside the index.
const FILES_FROM_AOCI: [&str; 2] = [agents::FILE, ".gitattributes"];
const MOST_FOLDERS: usize = 20;

/// Set a repository up for an index: initialise, tell agents in AGENTS.md, choose the scope, and scan
///
/// It stops before the scan if lock files, generated, minified or vendored code, or agents' own folders would need
/// entries. Each step runs only if it has not been done, so running this again is safe.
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

    /// Scan even if lock files, generated, minified or vendored code, or agents' own folders would need entries
    #[arg(long, conflicts_with = "skip_scan")]
    keep_all: bool,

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
    let aoci = ctx.aoci()?;
    let history = ctx.history()?;
    let choices = Choices {
        locale: args.locale.as_deref(),
        profile: args.scope.as_deref(),
        host: args.agent.as_deref(),
    };
    let mut steps = Vec::new();
    init::restore_config(repo)?;
    if repo.has(MANIFEST) {
        reuse_index(ctx, &aoci, &choices)?;
    } else {
        create_index(ctx, &aoci, &choices)?;
        steps.push("initialised");
    }
    let needs_scan = !repo.has(BASELINE) || blockers::is_baseline_superseded(repo)?;
    // Adopting a team's index is local to this checkout, and should change no file that Git tracks.
    let is_adoption = needs_scan && Volume::read(repo, &[CODE_VOLUME])?.ids().len() > 0;
    // Once an index is in use, a team that has removed aoci's section from AGENTS.md is not given ours either.
    let has_aoci_section = || AgentsFile::read(repo).is_ok_and(|file| file.has_aoci_section());
    if !is_adoption && (needs_scan || has_aoci_section()) {
        write_agents_block(ctx, repo);
    }

    let mut unscanned = None;
    if needs_scan {
        unscanned = stop_before_scan(ctx, &args, &steps)?;
        if unscanned.is_none() {
            scan(ctx, &aoci, &history)?;
            steps.push("scanned");
        }
    }
    history.bind(aoci.binary);
    history.log(Action::Bind, Exit::Done, "init");
    let report = match unscanned {
        Some(report) => report,
        None => work_to_do(ctx, &summary(&steps))?,
    };
    let mut report = report.field("root", &repo.root).field("steps", steps);
    if let Some(source) = args.db {
        // A database that is out of reach does not hold up the code.
        let preflight = ctx.or_error(super::query::database(ctx, Some(source)));
        report = report
            .line(format!("database: {}", preflight.headline))
            .block(&preflight.body)
            .field("database", preflight.status);
    }
    Ok(report)
}

fn create_index(ctx: &Context, aoci: &Aoci, choices: &Choices) -> Result<()> {
    let repo = ctx.repo()?;
    let below: Vec<_> = locate::indexes_below(&repo.root)
        .iter()
        .map(ToString::to_string)
        .collect();
    if !below.is_empty() {
        let folders = text::some_of(&below, 5);
        ctx.note(format!(
            "these folders have an index of their own, which --repo names: {folders}"
        ));
    }
    let absent: Vec<_> = FILES_FROM_AOCI
        .into_iter()
        .filter(|name| !repo.has(name))
        .collect();
    let agents_file = AgentsFile::read(repo);

    let outcome = init::initialise(repo, aoci, choices);
    log(
        &ctx.history()?,
        Action::Init,
        outcome.as_ref().map(Locale::to_string),
    );
    outcome?;

    if let Ok(before) = agents_file {
        before.convert_appended_text()?;
    }
    for name in absent.into_iter().filter(|name| repo.has(name)) {
        ctx.note(format!(
            "aoci created {name}, which needs an entry like any file"
        ));
    }
    Ok(())
}

/// For an index that is already there, makes the configuration if the team did not commit one.
fn reuse_index(ctx: &Context, aoci: &Aoci, choices: &Choices) -> Result<()> {
    let repo = ctx.repo()?;
    let mut has_unused_choice = choices.locale.is_some() || choices.host.is_some();
    if !repo.has(BASELINE) {
        blockers::require_scannable(repo)?;
    }
    if repo.has(BASELINE) || Config::read(repo)?.has_managed_scope() {
        has_unused_choice |= choices.profile.is_some();
    } else {
        adopt::complete_config(repo, aoci, choices.profile)?;
    }
    if has_unused_choice {
        ctx.note("there is an index already, so --locale, --scope and --agent were not applied");
    }
    Ok(())
}

/// An `AGENTS.md` that cannot be changed does not hold up the index.
fn write_agents_block(ctx: &Context, repo: &Repo) {
    let install = || AgentsFile::read(repo)?.install(Locale::of_index(repo)?);
    match install() {
        Ok(edit) if edit.before == BlockState::Current => {}
        Ok(edit) => {
            ctx.note(format!(
                "{} now tells agents how to use aoci-driver",
                agents::FILE
            ));
            if let Some(path) = edit.saved {
                ctx.note(hosts::block_saved(&path));
            }
        }
        Err(error) => {
            let again = ctx.spell(&hosts::install_command(Host::Agents));
            ctx.note(format!(
                "agents were not told of aoci-driver: {error}. Mend that, and run {again}"
            ));
        }
    }
}

/// The report to stop with, or `None` if the scan can go ahead.
fn stop_before_scan(ctx: &Context, args: &Args, steps: &[&str]) -> Result<Option<Report>> {
    let repo = ctx.repo()?;
    // A Baseline that is only being replaced has fixed the scope already.
    if repo.has(BASELINE) && !args.skip_scan {
        return Ok(None);
    }
    let preview = ScanPreview::of(repo, ctx.aoci_version())?;
    if !args.skip_scan
        && let Some(error) = preview.unindexable()
    {
        return Err(error);
    }
    let report = match preview.clutter() {
        Some(stop) if !args.keep_all => {
            let report = Report::done(Status::NotScanned, &stop.message);
            with_folders(report, &preview.files)
                .line("in question:")
                .lines(ctx.details(&stop))
                .next(stop.next)
        }
        _ if args.skip_scan => {
            let headline = format!("{}; the first scan is still to do", summary(steps));
            let exclude = ctx.spell(&Next::driver(["scope", "exclude", "PATH"]));
            with_folders(Report::done(Status::NotScanned, headline), &preview.files)
                .line(format!("To leave files out first: {exclude}"))
                .next(Next::driver(["init"]))
        }
        _ => return Ok(None),
    };
    Ok(Some(report))
}

fn scan(ctx: &Context, aoci: &Aoci, history: &History) -> Result<()> {
    let repo = ctx.repo()?;
    let _writer = ctx.write_lock()?.wait()?;
    // Another agent may have scanned, or finished a write, while this one waited for the lock.
    if repo.has(BASELINE) && !blockers::is_baseline_superseded(repo)? {
        return Ok(());
    }
    let outcome = init::scan(repo, aoci);
    log(
        history,
        Action::Scan,
        outcome.as_ref().map(|_| "first scan".to_owned()),
    );
    match outcome? {
        Scanned::Empty => {}
        Scanned::AtCommit(commit) => ctx.note(format!(
            "Git has no Baseline, so the entries are taken to describe {}, the last commit of {CODE_VOLUME}",
            text::short(&commit)
        )),
        Scanned::Unconfirmed => ctx.note(format!(
            "no commit has {CODE_VOLUME}, so nothing says which entries are current, and each is to be confirmed"
        )),
    }
    Ok(())
}

fn log(history: &History, action: Action, outcome: Result<String, &Error>) {
    match outcome {
        Ok(detail) => history.log(action, Exit::Done, &detail),
        Err(error) => history.log(action, error.exit, &error.message),
    }
}

fn summary(steps: &[&str]) -> String {
    if steps.is_empty() {
        "set up already".to_owned()
    } else {
        steps.join(" and ")
    }
}

/// How much there is to write, and how to begin.
fn work_to_do(ctx: &Context, summary: &str) -> Result<Report> {
    let repo = ctx.repo()?;
    let estimate = ctx.estimate()?;
    let findings = estimate.findings();
    if findings.is_empty() {
        let entries = text::count(estimate.entries(), "entry");
        let headline = format!("{summary}: {entries}, and no drift seen");
        return Ok(Report::done(Status::Ready, headline)
            .field("to_write", 0)
            .next(Next::driver(["preset", "overview"])));
    }
    let mut sizes = BTreeMap::new();
    let mut lines = 0;
    for (id, drift) in &estimate.drift {
        if drift.need().takes_entry() {
            let bytes = repo.read(id).ok().flatten().unwrap_or_default();
            lines += text::lines(&bytes);
            sizes.insert(id.clone(), bytes.len() as u64);
        }
    }
    let work = if sizes.is_empty() {
        verdict::tally(&findings)
    } else {
        let entries = text::count(sizes.len(), "entry");
        format!(
            "{entries} to write, from {} of source",
            text::count(lines, "line")
        )
    };
    let mut report = with_folders(
        Report::done(Status::Ready, format!("{summary}: {work}")),
        &sizes,
    );
    if sizes.len() > LARGE_BUILD {
        let claim = ctx.spell(&Next::driver(["claim"]));
        report = report.line(format!("Several agents can share that: each runs {claim}"));
    }
    Ok(report
        .field("to_write", sizes.len())
        .field("source_lines", lines)
        .next(estimate.next()))
}

#[derive(Default, Serialize)]
struct FolderTotal<'a> {
    /// With its slash. `./` stands for the files directly in the root.
    folder: &'a str,
    files: usize,
    bytes: usize,
}

/// Adds a table of the files to describe, by top-level folder and with the largest folder first.
fn with_folders(mut report: Report, sizes: &BTreeMap<ObjectId, u64>) -> Report {
    let mut by_folder: BTreeMap<&str, FolderTotal> = BTreeMap::new();
    for (id, size) in sizes {
        let folder = id.find('/').map_or("./", |slash| &id[..=slash]);
        let total = by_folder.entry(folder).or_default();
        total.folder = folder;
        total.files += 1;
        total.bytes += *size as usize;
    }
    let mut totals: Vec<_> = by_folder.into_values().collect();
    totals.sort_by_key(|total| std::cmp::Reverse(total.bytes));

    let row = |name: &str, files: usize, bytes: usize| {
        format!(
            "  {name}: {}, {}",
            text::count(files, "file"),
            text::count(bytes, "byte")
        )
    };
    if !totals.is_empty() {
        report = report.line("to describe, by folder:");
    }
    let (listed, rest) = totals.split_at(totals.len().min(MOST_FOLDERS));
    for total in listed {
        report = report.line(row(total.folder, total.files, total.bytes));
    }
    if !rest.is_empty() {
        let files = rest.iter().map(|total| total.files).sum();
        let bytes = rest.iter().map(|total| total.bytes).sum();
        report = report.line(row(&text::count(rest.len(), "other folder"), files, bytes));
    }
    report.field("folders", &totals)
}
