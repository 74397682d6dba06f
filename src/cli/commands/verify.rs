//! `verify`, and the options that it shares with `check`.

use crate::aoci::Gate;
use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::gate::verdict::Filter;
use crate::gate::{formats, verdict as gate};

/// Say whether the index is aligned, and name each file that is not
///
/// Exits 0 when aligned, 1 when not, and 3 when aoci could not tell. Without a filter, a pass makes HEAD the
/// maintained HEAD.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, clap::Args)]
pub struct Options {
    /// How to report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,

    /// Leave out the database, whose evidence a fresh clone never has
    #[arg(long, value_enum, value_name = "PART", ignore_case = true)]
    only: Option<Part>,

    /// Fail only for files changed since this revision, and for faults of the whole index
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One line for each file or table
    #[default]
    Text,
    /// The same as --json
    Json,
    /// Annotations and a step summary for GitHub Actions
    Github,
    /// JUnit XML
    Junit,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Part {
    Code,
}

impl Options {
    pub fn run(self, ctx: &Context, gate: Gate) -> Result<Report> {
        let outcome = gate::run(
            ctx,
            gate,
            &Filter {
                only_code: self.only.is_some(),
                since: self.since,
            },
        );
        match self.format {
            Format::Text | Format::Json => Ok(outcome?.report()),
            Format::Github => Ok(formats::github(ctx, outcome)),
            Format::Junit => Ok(formats::junit(ctx, outcome)),
        }
    }
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    args.options.run(ctx, Gate::Verify)
}
