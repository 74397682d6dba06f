//! `search`: entries by their words or their tag.

use crate::aoci::overview::IndexPart;
use crate::base::{Error, Exit, Result, Status, text};
use crate::brief::lookup::{self, Matches};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::hits;
use crate::index::TagFilter;
use crate::store::{Action, Guarded};

/// Find entries by their words or their tag
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Text that the entry or its path holds, in any case and order
    #[arg(value_name = "WORD", required_unless_present = "tag")]
    words: Vec<String>,

    /// A condition on the tag, such as 'C>=7'
    #[arg(long, value_name = "FILTER")]
    tag: Option<String>,

    /// Search only this part of the index
    #[arg(long, value_name = "PART", ignore_case = true)]
    scope: Option<IndexPart>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let tree = Guarded::new(ctx.indexed()?);
    let words = args.words.join(" ");
    let tag = args.tag.filter(|filter| !filter.trim().is_empty());
    let tag: Option<TagFilter> = tag.map(|filter| filter.parse()).transpose()?;
    if words.trim().is_empty() && tag.is_none() {
        // This is the status and the exit code that `call search` gives for the same input.
        let message = "there is nothing to search for: give a word or a tag filter";
        return Err(Error::no(Status::ToolError, message));
    }
    let catalog = hits::catalog(ctx, &tree)?;
    let part = args.scope.unwrap_or_default();
    let Matches { hits, total } = lookup::search(&catalog, &words, tag.as_ref(), part);
    ctx.history()?.log(Action::Cognition, Exit::Done, "search");
    let mut headline = format!("found {}", text::count(total, "entry"));
    if hits.len() < total {
        headline += &format!("; these are the first {}, so add a word", hits.len());
    }
    let report = if total == 0 {
        Report::done(Status::NoMatch, "no entry matches")
    } else {
        Report::done(Status::Found, headline)
    };
    Ok(hits::list(report.field("total", total), &hits))
}
