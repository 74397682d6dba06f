//! `submit`.

use camino::Utf8PathBuf;

use crate::base::error::Result;
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::maintain::submission;
use crate::maintain::submission::Submission;

pub const REPLY_HELP: &str = "\
A reply has one line for each item of the order:
  src/retry.rs[CG5T]: F:Bounds rename retries | R:code:src/fs.rs | A:RETRY_LIMIT | S:-
  keep src/fs.rs          the existing entry is still true
  remove src/old.rs       drop an orphan's entry
  reviewed tests/fs.rs    the test's change was read; with no path, all of them

A reply file inside the repository would need an entry itself, so keep it elsewhere or in .aoci/driver/.";

/// Apply the reply to a work order
///
/// Good lines are saved even when others are refused, so only the refused ones need sending again.
/// Prints the next order or the closing proof. Running it twice is safe.
#[derive(Debug, clap::Args)]
#[command(after_help = REPLY_HELP)]
pub struct Args {
    /// The reply; - is standard input
    #[arg(required_unless_present = "resume")]
    file: Option<Utf8PathBuf>,

    /// The order that it answers [default: this agent's latest]
    #[arg(long, value_name = "N")]
    order: Option<usize>,

    /// Go on from the saved lines, with no new reply
    #[arg(long, conflicts_with = "file")]
    resume: bool,

    /// Write the saved lines now, without waiting for the rest of their batch
    #[arg(long)]
    partial: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    ctx.require_writable("submit")?;
    match args.file {
        Some(file) => {
            Submission::read(ctx, &file, args.order.into(), true)?.submit(ctx, args.partial)
        }
        None => submission::resume(ctx, args.order, args.partial),
    }
}
