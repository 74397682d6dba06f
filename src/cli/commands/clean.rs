//! `clean`: empties tmp.

use std::fs;

use crate::base::{Result, Status, files, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::store::{Place, StateRoot, tmp, workspace};

/// Delete this repository's saved results
///
/// Drafts, work orders, deliveries and ledgers stay.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Delete every repository's
    #[arg(long)]
    all: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let slug = if args.all {
        None
    } else {
        Some(ctx.repo()?.slug())
    };
    // A sandboxed shell saves its results in the repository, whatever root this one has.
    let sandboxed = ctx.repo().ok().filter(|_| ctx.settings.state_dir.is_none());
    let sandboxed = sandboxed.and_then(|repo| workspace::existing(repo).ok()?);
    let roots = ctx
        .state_root()?
        .cloned()
        .into_iter()
        .chain(sandboxed.map(|dir| StateRoot {
            dir,
            place: Place::Workspace,
        }));

    let (mut removed, mut bytes) = (0, 0);
    for top in roots
        .map(|root| tmp::dir(&root))
        .filter(|top| !top.is_symlink())
    {
        let folder = slug.as_ref().map_or(top.clone(), |slug| top.join(slug));
        for file in tmp::list(&folder) {
            files::remove_if_present(&file.path)?;
            (removed, bytes) = (removed + 1, bytes + file.bytes);
            // Each succeeds only once it is empty.
            let _ = file
                .path
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != top)
                .try_for_each(fs::remove_dir);
        }
    }
    let size = text::thousands(bytes.div_ceil(1024) as usize);
    let verdict = format!("removed {} ({size} KiB)", text::count(removed, "file"));
    Ok(Report::done(Status::Cleaned, verdict)
        .field("files", removed)
        .field("bytes", bytes))
}
