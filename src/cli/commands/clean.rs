//! `clean`.

use crate::base::{Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::Drift;
use crate::maintain::reply;
use crate::store::{Place, StateRoot, tmp, workspace};

/// Delete this repository's saved results
///
/// Drafts, work orders, deliveries and ledgers stay.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Delete every repository's
    #[arg(long)]
    all: bool,

    /// Instead, move replies that were saved among the sources to .aoci/driver/replies
    #[arg(long, conflicts_with = "all")]
    replies: bool,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    if args.replies {
        return put_replies_away(ctx);
    }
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

    let mut removed = 0;
    let mut bytes = 0;
    for top in roots
        .map(|root| tmp::dir(&root))
        .filter(|top| !top.is_symlink())
    {
        let folder = slug.as_ref().map_or(top.clone(), |slug| top.join(slug));
        for file in tmp::list(&folder) {
            tmp::remove(&file, &top)?;
            removed += 1;
            bytes += file.bytes;
        }
    }
    let size = text::thousands(bytes.div_ceil(1024) as usize);
    let headline = format!("removed {} ({size} KiB)", text::count(removed, "file"));
    Ok(Report::done(Status::Cleaned, headline)
        .field("files", removed)
        .field("bytes", bytes))
}

fn put_replies_away(ctx: &Context) -> Result<Report> {
    ctx.require_writable("moving replies")?;
    let repo = ctx.repo()?;
    let estimate = ctx.estimate()?;
    let new = estimate
        .drift
        .keys()
        .filter(|id| estimate.drift[*id] == Drift::Missing);
    let mut moved = Vec::new();
    for id in reply::stray_replies(repo, new)? {
        moved.push(format!("{id} -> {}", reply::move_reply_away(repo, &id)?));
    }
    let headline = format!("moved {}", text::count(moved.len(), "file"));
    Ok(Report::done(Status::Cleaned, headline)
        .lines(&moved)
        .field("files", moved.len())
        .next(Next::maintain()))
}
