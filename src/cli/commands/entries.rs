//! `entries`: the entries of files, folders and tables.

use std::collections::HashSet;

use serde_json::json;

use crate::aoci::lookup::Hit;
use crate::base::error::Result;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::index::volume;
use crate::index::volume::DATABASE_SCHEME;
use crate::load::{handover, lookup};
use crate::store::repo::Repo;

/// Print the entries of files, folders or tables
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, a folder, or database://SOURCE/NAMESPACE/TABLE
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let wanted = expand(ctx.repo()?.require_index()?, &args.paths)?;
    let (tables, files): (Vec<_>, Vec<_>) = wanted
        .iter()
        .partition(|name| name.starts_with(DATABASE_SCHEME));
    let requests = [
        (!files.is_empty()).then(|| json!({"paths": files})),
        (!tables.is_empty()).then(|| json!({"volume_id": "database", "object_refs": tables})),
    ];
    let mut server = ctx.aoci()?.serve()?;
    let mut hits = Vec::new();
    for request in requests.into_iter().flatten() {
        hits.extend(lookup::ask(ctx, &mut server, "aoci_get_entries", request)?.hits);
    }
    handover::mind_open_challenge(ctx);

    let indexed: HashSet<_> = hits.iter().map(|hit| &hit.path).collect();
    let missing: Vec<_> = wanted
        .iter()
        .filter(|name| !indexed.contains(name))
        .collect();
    let found = text::count(hits.len(), "entry");
    let report = match missing.len() {
        0 => Report::done(Status::Found, found),
        n => Report::no(
            Status::NotIndexed,
            format!("{found}, {} not indexed", text::count(n, "path")),
        ),
    };
    Ok(report
        .lines(hits.iter().map(Hit::with_path))
        .lines(missing.iter().map(|name| format!("not indexed: {name}")))
        .field("entries", &hits)
        .field("not_indexed", missing))
}

/// Each file and table once. Folders are listed from the Volume, because aoci refuses one with over 50 entries.
fn expand(repo: &Repo, typed: &[String]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let mut volume = None;
    for name in typed {
        let name = if name.starts_with(DATABASE_SCHEME) {
            name.clone()
        } else {
            lookup::repository_path(repo, name)?
        };
        let before = names.len();
        if !name.starts_with(DATABASE_SCHEME) && repo.path(&name).is_dir() {
            let volume = match &volume {
                Some(volume) => volume,
                None => volume.insert(volume::load(repo)?),
            };
            let folder = format!("{name}/");
            names.extend(
                volume
                    .keys()
                    .filter(|path| name.is_empty() || path.starts_with(&folder))
                    .cloned(),
            );
        }
        if names.len() == before && !name.is_empty() {
            names.push(name);
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(names)
}
