//! `entries`: the entries of files, folders and tables.

use crate::base::{Exit, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::load::lookup;
use crate::load::lookup::{Found, Lack};
use crate::store::Action;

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
    let Found { hits, lacking } = lookup::entries(repo, ctx.aoci_version(), named)?;
    ctx.history()?.log(Action::Cognition, Exit::Done, "entries");
    let missing: Vec<_> = lacking.iter().map(|(id, _)| id).collect();
    let gone = hits
        .iter()
        .filter(|hit| !hit.path.is_table() && !repo.has(&hit.path));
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
        .lines(gone.map(|hit| format!("not in the work tree: {}", hit.path)))
        .lines(
            lacking
                .iter()
                .map(|(id, lack)| format!("not indexed: {id} ({})", why(lack))),
        )
        .field("entries", &hits)
        .field("not_indexed", missing))
}

fn why(lack: &Lack) -> String {
    match lack {
        Lack::Unwritten => "new, and its entry is still to write".into(),
        Lack::Observed => "only observed, as tests are".into(),
        Lack::OutOfScope => "out of the index's scope".into(),
        Lack::Unfit(cause) => format!("{cause}, so it needs none"),
        Lack::Folder => "a folder in which nothing has an entry".into(),
        Lack::Unknown(None) => "there is no such file or table".into(),
        Lack::Unknown(Some(meant)) => {
            format!("there is no such file or table; did you mean {meant}?")
        }
    }
}
