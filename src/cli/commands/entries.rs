//! `entries`: the entries of files, folders and tables.

use crate::base::{Exit, Result, Status, text};
use crate::brief::lookup::{self, Found, Lack};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::hits;
use crate::store::{Action, Guarded};

/// Print the entries of files, folders or tables
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, a folder, or database://SOURCE/NAMESPACE/TABLE
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = ctx.indexed()?;
    let mut named = Vec::new();
    for typed in &args.paths {
        named.push(repo.argument(typed)?);
    }
    let tree = Guarded::new(repo);
    let catalog = hits::catalog(ctx, &tree)?;
    let Found { hits, lacking } = lookup::entries(&catalog, &named);
    ctx.history()?.log(Action::Cognition, Exit::Done, "entries");
    let found = text::count(hits.len(), "entry");
    let report = if lacking.is_empty() {
        Report::done(Status::Found, found)
    } else {
        let paths = text::count(lacking.len(), "path");
        Report::no(Status::NotIndexed, format!("{found}, {paths} not indexed"))
    };
    let gone = hits
        .iter()
        .filter(|hit| !hit.path.is_table() && !repo.has(&hit.path));
    let mut report = hits::list(report, &hits)
        .lines(gone.map(|hit| format!("not in the work tree: {}", hit.path)));
    // Finding the version can start aoci, so it is done only when it is needed.
    let version = if lacking.is_empty() {
        None
    } else {
        ctx.aoci_version()
    };
    for id in &lacking {
        let lack = lookup::lack(&catalog, version.as_ref(), id)?;
        report = report.line(format!("not indexed: {id} ({})", explain(&lack)));
    }
    Ok(report.field("not_indexed", lacking))
}

fn explain(lack: &Lack) -> String {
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
