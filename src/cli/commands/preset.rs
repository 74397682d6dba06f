//! `preset`: the four jobs that need no arguments.

use std::collections::BTreeSet;

use camino::Utf8Path;

use crate::aoci::overview::Scope;
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::index::volume;
use crate::load::begin::{Request, Source};
use crate::load::{begin as load, lookup};
use crate::maintain::one_agent as solo;
use crate::maintain::write::run::Start;
use crate::steps::Preset;

/// Load the index, or get a work order for it
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    /// Load the rules and the whole index, a page at a time
    Overview(Reading),
    /// Load the rules, the whole index and the header, a page at a time
    Read(Reading),
    /// Get a work order for the entries that are missing or out of date
    Maintain,
    /// Open a pass that reviews entries which are up to date
    Optimize {
        /// Review only the entries of these files and folders
        #[arg(value_name = "PATH")]
        paths: Vec<String>,

        /// Replace the open pass by one over the entries that it has left
        #[arg(long, conflicts_with = "paths")]
        restart: bool,
    },
}

#[derive(Debug, clap::Args)]
struct Reading {
    /// Load only this part of the index
    #[arg(long, value_name = "PART", default_value_t, ignore_case = true)]
    scope: Scope,

    /// Declare a context compaction and start again
    #[arg(long)]
    after_compaction: bool,

    /// Fetch every chunk, even if the same body is saved
    #[arg(long)]
    fresh: bool,

    /// Read the Volume files without aoci: at once, but unverified and with no challenge
    #[arg(long)]
    from_files: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    match args.job {
        Job::Overview(reading) => reading.begin(ctx, Preset::Overview),
        Job::Read(reading) => reading.begin(ctx, Preset::Read),
        Job::Maintain => order(ctx, Start::Maintain, Next::maintain()),
        Job::Optimize { restart: true, .. } => {
            order(ctx, Start::Restart, Next::driver(["preset", "optimize"]))
        }
        Job::Optimize { paths, .. } => optimize(ctx, &paths),
    }
}

impl Reading {
    fn begin(self, ctx: &Context, preset: Preset) -> Result<Report> {
        let Self {
            scope,
            after_compaction,
            fresh,
            from_files,
        } = self;
        load::begin(
            ctx,
            Request {
                source: Source {
                    preset,
                    scope,
                    from_files,
                },
                after_compaction,
                fresh,
            },
        )
    }
}

fn order(ctx: &Context, start: Start, again: Next) -> Result<Report> {
    ctx.require_writable("a work order")?;
    solo::run(ctx, start, None, again)
}

fn optimize(ctx: &Context, typed: &[String]) -> Result<Report> {
    let repo = ctx.repo()?.require_index()?;
    let entries = if typed.is_empty() {
        Default::default()
    } else {
        volume::load(repo)?
    };
    let mut objects = BTreeSet::new();
    for typed in typed {
        let path = lookup::repository_path(repo, typed)?;
        let below = entries
            .keys()
            .filter(|entry| Utf8Path::new(entry).starts_with(&path));
        let found: Vec<_> = below
            .filter(|entry| !entry.starts_with(volume::DATABASE_SCHEME))
            .collect();
        if found.is_empty() {
            return Err(Error::usage(
                Status::BadPath,
                format!("{typed} has no entry to optimize"),
            ));
        }
        objects.extend(found.into_iter().map(|path| format!("code:{path}")));
    }
    let again = typed
        .iter()
        .fold(Next::driver(["preset", "optimize", "--"]), Next::word);
    order(ctx, Start::Optimize(objects.into_iter().collect()), again)
}
