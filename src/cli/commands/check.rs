//! `check`.

use super::verify::Options;
use crate::aoci::Gate;
use crate::base::Result;
use crate::cli::context::Context;
use crate::cli::report::Report;

/// Run aoci's commit gate, and name each file that fails it
///
/// Exits 0 when it passes, 1 when not, and 3 when aoci could not tell. It leaves the maintained HEAD alone.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    args.options.run(ctx, Gate::Check)
}
