//! `init`: dsh-aoci's `/aoci`.

use camino::Utf8PathBuf;

use crate::base::error::{Error, Exit, Result};
use crate::base::next::{Next, Program};
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::findings::Kind;
use crate::gate::{blockers, estimate as drift, findings};
use crate::index::config::Config;
use crate::maintain::unindexable as obstacles;
use crate::maintain::write::session;
use crate::store::history::Action;
use crate::store::repo::Repo;
use crate::store::{history, inventory, repo};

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
    path: Option<Utf8PathBuf>,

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
        Some(path) => {
            let anchored = || Repo::at(&ctx.settings.default_root.as_ref()?.join(path));
            let missing = || Error::usage(Status::NoRepository, format!("{path} is not a folder"));
            ctx.use_repo(Repo::at(path).or_else(anchored).ok_or_else(missing)?)?
        }
        None => ctx.repo()?,
    };
    ctx.require_writable("init")?;
    ctx.binary()?;
    let mut done = Vec::new();
    if !repo.has_index() {
        let absent: Vec<_> = AOCIS_EXTRAS
            .into_iter()
            .filter(|name| !repo.path(name).exists())
            .collect();
        initialise(ctx, &args)?;
        for name in absent.into_iter().filter(|name| repo.path(name).exists()) {
            ctx.note(format!(
                "aoci created {name}, which needs an entry like any file"
            ));
        }
        done.push("initialised");
    } else if args.locale.is_some() || args.scope.is_some() || args.agent.is_some() {
        ctx.note("there is an index already, so --locale, --scope and --agent were not applied");
    }
    if !repo.path(repo::BASELINE).exists() && !args.skip_scan {
        scan(ctx)?;
        done.push("scanned");
    }
    history::bind(ctx);
    history::log(ctx, Action::Bind, Exit::Done, "init");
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
        let preflight = super::query::database(ctx, Some(source)).unwrap_or_else(Report::from);
        report = report
            .line(format!("database: {}", preflight.verdict))
            .block(&preflight.body);
        report = report.field("database", preflight.status);
    }
    Ok(report)
}

fn initialise(ctx: &Context, args: &Args) -> Result<()> {
    let repo = ctx.repo()?;
    let declared = ctx
        .settings
        .projects
        .iter()
        .find(|project| Repo::at(&project.root).as_ref() == Some(repo));
    let locale = args
        .locale
        .as_deref()
        .or(declared.and_then(|project| project.locale.as_deref()));
    let locale = if locale.is_some_and(|locale| locale.eq_ignore_ascii_case("zh-CN")) {
        "zh-CN"
    } else {
        "en-US"
    };
    let mut words = vec!["init", "--locale", locale];
    words.extend(
        args.scope
            .iter()
            .flat_map(|profile| ["--scope-profile", profile]),
    );
    words.extend(args.agent.iter().flat_map(|host| ["--agent", host]));
    let outcome = ctx.aoci()?.write(&words)?.ok().map_err(|error| {
        if !error.details.iter().any(|line| line.text.contains("initial_scope_requires_machine_decision")) {
            return error;
        }
        let task = "Git tracks a link, a submodule, or a name that aoci never indexes, such as .env. Untrack or rename it.";
        blockers::needs_person(error, task)
    });
    history::log(
        ctx,
        Action::Init,
        outcome
            .as_ref()
            .map_or_else(|error| error.exit, |_| Exit::Done),
        locale,
    );
    outcome.map(drop)
}

fn scan(ctx: &Context) -> Result<()> {
    // Where a commit has the Baseline it was deleted, and a scan would accept every stale entry.
    let absent = blockers::missing_baseline(ctx)?;
    if absent
        .next
        .as_ref()
        .is_none_or(|next| next.program != Program::Aoci)
    {
        return Err(absent);
    }
    absent
        .details
        .iter()
        .for_each(|warning| ctx.note(&warning.text));
    let limits = session::limits(ctx)?;
    let mut barred = inventory::indexed(ctx, Config::load(ctx.repo()?)?)?;
    barred.retain(|path| limits.obstacle(path).is_some());
    if let Some(error) = obstacles::error(&limits, &barred) {
        return Err(Error {
            message: format!("not scanned yet, because {error}"),
            ..error
        });
    }
    let outcome = ctx.aoci()?.write(&["scan"])?.ok();
    history::log(
        ctx,
        Action::Scan,
        outcome
            .as_ref()
            .map_or_else(|error| error.exit, |_| Exit::Done),
        "first scan",
    );
    outcome.map(drop)
}

/// How much there is to write, and how to begin.
fn size(ctx: &Context, lead: &str) -> Result<Report> {
    let repo = ctx.repo()?;
    if !repo.path(repo::BASELINE).exists() {
        return Ok(Report::done(
            Status::NotScanned,
            format!("{lead}; the first scan is still to do"),
        )
        .line(format!(
            "To leave files out first: {}",
            ctx.spell(&Next::driver(["scope", "exclude", "PATH"]))
        ))
        .next(Next::driver(["init"])));
    }
    let estimate = drift::estimate(ctx)?;
    if estimate.items.is_empty() {
        let verdict = format!(
            "{lead}: {}, and no drift seen",
            text::count(estimate.entries, "entry")
        );
        return Ok(Report::done(Status::Ready, verdict)
            .field("to_write", 0)
            .next(Next::driver(["preset", "overview"])));
    }
    let files = estimate
        .work()
        .iter()
        .filter(|item| [Kind::Missing, Kind::Stale, Kind::Unbaselined].contains(&item.kind));
    let line_counts = files
        .map(|item| std::fs::read(repo.path(&item.target)).map_or(0, |bytes| text::lines(&bytes)));
    let line_counts: Vec<_> = line_counts.collect();
    let (entries, lines) = (line_counts.len(), line_counts.iter().sum());
    let work = match entries {
        0 => findings::tally(&estimate.items),
        _ => format!(
            "{} to write, from {} of source",
            text::count(entries, "entry"),
            text::count(lines, "line")
        ),
    };
    let advice = format!(
        "Several agents can share that: each runs {}",
        ctx.spell(&Next::driver(["claim"]))
    );
    Ok(Report::done(Status::Ready, format!("{lead}: {work}"))
        .lines((entries > LARGE).then_some(advice))
        .field("to_write", entries)
        .field("source_lines", lines)
        .next(Next::maintain()))
}
