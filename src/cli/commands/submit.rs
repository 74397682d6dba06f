//! `submit`.

use camino::Utf8PathBuf;

use crate::base::{Error, Result, Status, input};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::{maintenance, order};
use crate::maintain::{self, Against, Author, Routed, Submission};
use crate::store::workspace::UNUSED;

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
    let author = ctx.author()?;
    let routed = match &args.file {
        None => maintain::resume(author, args.order, args.partial)?,
        Some(file) => {
            let (limits, text) = (
                ctx.limits()?,
                input::read_authored(file, ctx.settings.shell)?,
            );
            let against = args.order.map_or(Against::Latest, Against::Order);
            let saved = Submission::read(author, &limits, &text, input::name(file), against)
                .and_then(|read| {
                    read.accepted
                        .warnings
                        .iter()
                        .for_each(|warning| ctx.note(order::warning(warning)));
                    read.save(author, args.partial)
                });
            saved.map_err(|error| kept(author, &text, error))?
        }
    };
    match routed {
        Routed::Back(sheet) => Ok(order::report(*sheet, "")),
        Routed::ToAoci(job, again) => maintenance::run(ctx, job, again),
    }
}

/// Standard input is gone once it is read, so it is saved before the error is told.
fn kept(author: Author, text: &str, error: Error) -> Error {
    if error.status == Status::EmptyReply || author.keep_unused(&[text.trim_end().into()]).is_err()
    {
        return error;
    }
    error.detail(format!("The reply is kept in {UNUSED}."))
}
