//! `entries`: the entries of files, folders and tables.

use crate::base::{Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::load::lookup;

/// Print the entries of files, folders or tables
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, a folder, or database://SOURCE/NAMESPACE/TABLE
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = ctx.indexed()?;
    let named = args
        .paths
        .iter()
        .map(|typed| repo.argument(typed))
        .collect::<Result<_>>()?;
    let (hits, missing) = lookup::entries(&mut ctx.audited()?, named)?;
    pages::mind_open_challenge(ctx);
    let found = text::count(hits.len(), "entry");
    let report = match missing.len() {
        0 => Report::done(Status::Found, found),
        n => Report::no(
            Status::NotIndexed,
            format!("{found}, {} not indexed", text::count(n, "path")),
        ),
    };
    Ok(report
        .lines(hits.iter().map(|hit| hit.line.with_path(&hit.path)))
        .lines(missing.iter().map(|name| format!("not indexed: {name}")))
        .field("entries", &hits)
        .field("not_indexed", missing))
}
