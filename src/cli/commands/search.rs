//! `search`: entries by a word or a tag.

use serde_json::{Map, Value};

use crate::aoci::overview::IndexPart;
use crate::base::{Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::load::lookup;

/// Find entries by a word or a tag
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Text that the entry holds, in any case; several words are one phrase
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
    ctx.indexed()?;
    let keyword = (!args.words.is_empty()).then(|| args.words.join(" "));
    let given = [
        ("keyword", keyword),
        ("tag_filter", args.tag),
        ("scope", args.scope.map(|scope| scope.to_string())),
    ];
    let arguments: Map<_, _> = given
        .into_iter()
        .filter_map(|(name, value)| Some((name.into(), Value::from(value?))))
        .collect();
    let found = lookup::ask(&mut ctx.audited()?, "aoci_search", arguments.into())?;
    pages::mind_open_challenge(ctx);
    let report = match found.total {
        0 => Report::done(Status::NoMatch, "no entry matches"),
        total => Report::done(
            Status::Found,
            format!("found {}", text::count(total, "entry")),
        )
        .lines(found.hits.iter().map(|hit| hit.line.with_path(&hit.path)))
        .lines(&found.remarks),
    };
    Ok(report
        .field("total", found.total)
        .field("entries", found.hits))
}
