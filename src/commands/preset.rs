//! `preset`: the four jobs that need no arguments.

use crate::{
    aoci::overview::Scope,
    context::Context,
    error::Result,
    output::Report,
    reading::{
        load::{self, Request, Source},
        lookup,
    },
    steps::{self, Preset},
};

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
        /// Review only these files' entries
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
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
        Job::Maintain => step_file(ctx, Preset::Maintain, &[]),
        Job::Optimize { paths } => step_file(ctx, Preset::Optimize, &paths),
    }
}

impl Reading {
    fn begin(self, ctx: &Context, preset: Preset) -> Result<Report> {
        let Self { scope, after_compaction, fresh, from_files } = self;
        load::begin(ctx, Request { source: Source { preset, scope, from_files }, after_compaction, fresh })
    }
}

fn step_file(ctx: &Context, preset: Preset, paths: &[String]) -> Result<Report> {
    let mut steps = preset.steps()?;
    if let (Some(step), [_, ..]) = (steps.first_mut(), paths) {
        let refs = paths.iter().map(|path| Ok(format!("code:{}", lookup::repository_path(ctx.repo()?, path)?)));
        step.args.insert("object_refs".into(), refs.collect::<Result<_>>()?);
    }
    steps::report(ctx, &steps)
}
