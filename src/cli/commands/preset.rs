//! `preset`: the four jobs that need no arguments.

use crate::aoci::binary;
use crate::aoci::overview::IndexPart;
use crate::base::{Error, Next, Result, Status};
use crate::cli::authoring;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::index::Snapshot;
use crate::load::request::{LoadRequest, Selection};
use crate::load::{self};
use crate::maintain::{Job, Start};
use crate::steps::Preset;
use crate::store::tmp;

/// Load the index, or get a work order for it
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Which,
}

#[derive(Debug, clap::Subcommand)]
enum Which {
    /// Load the rules and the whole index, a page at a time
    Overview(LoadOptions),
    /// Load the rules, the whole index and the header, a page at a time
    Read(LoadOptions),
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
struct LoadOptions {
    /// Load only this part of the index
    #[arg(long, value_name = "PART", default_value_t, ignore_case = true)]
    scope: IndexPart,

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
    let optimize = Next::driver(["preset", "optimize"]);
    let (start, again) = match args.job {
        Which::Overview(options) => return options.begin(ctx, Preset::Overview),
        Which::Read(options) => return options.begin(ctx, Preset::Read),
        Which::Maintain => (Start::Maintain, Next::maintain()),
        Which::Optimize { restart: true, .. } => (Start::Restart, optimize),
        Which::Optimize { paths, .. } => (
            Start::Optimize(references(ctx, &paths)?),
            optimize.words(paths.first().map(|_| "--")).words(paths),
        ),
    };
    ctx.require_writable("a work order")?;
    authoring::run(ctx, Job::Alone(start, None), again)
}

impl LoadOptions {
    fn begin(self, ctx: &Context, preset: Preset) -> Result<Report> {
        let Self {
            scope,
            after_compaction,
            fresh,
            from_files,
        } = self;
        ctx.indexed()?;
        let from_files = from_files || binary::find(&ctx.settings)?.is_none();
        let selection = Selection {
            preset,
            scope,
            from_files,
        };
        let request = LoadRequest {
            selection,
            after_compaction,
            fresh,
        };
        ctx.state_root()?.inspect(|root| tmp::sweep_if_due(root));
        let aoci = (!from_files).then(|| ctx.audited()).transpose()?;
        let loaded = load::begin(&pages::reader(ctx)?, aoci, request)?;
        let delivery = loaded
            .as_ref()
            .ok()
            .and_then(|page| page.load.delivery.as_ref());
        if delivery.is_some_and(|delivery| delivery.manifest.aligned == Some(false)) {
            ctx.note(
                "the index is out of date; where an entry and its source differ, trust the source",
            );
        }
        Ok(pages::loaded(ctx, loaded, request.command()))
    }
}

/// The entries at or below each typed path, as aoci names them.
fn references(ctx: &Context, typed: &[String]) -> Result<Vec<String>> {
    let repo = ctx.indexed()?;
    let (volume, mut all) = (Snapshot::read(repo)?.entries, Vec::new());
    for typed in typed {
        let (named, before) = (repo.argument(typed)?, all.len());
        let files = volume.within(&named).filter(|(id, _)| !id.is_table());
        all.extend(files.map(|(id, _)| id.reference()));
        if all.len() == before {
            return Err(Error::usage(
                Status::BadPath,
                format!("{typed} has no entry to optimize"),
            ));
        }
    }
    all.sort();
    all.dedup();
    Ok(all)
}
