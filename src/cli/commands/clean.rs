//! `clean`.

use crate::base::{Next, Result, Status, files, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::Drift;
use crate::store::{Place, StateRoot, replies, tmp, workspace};

/// Delete this repository's saved results and copies of sources
///
/// Drafts, work orders, deliveries and ledgers stay.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Delete the saved results of every repository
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
    let mut sizes = remove_saved_results(ctx, args.all)?;
    // `--all` also works outside a repository.
    if let Ok(repo) = ctx.repo() {
        for copy in workspace::copies_of_sources(repo).unwrap_or_default() {
            sizes.extend(files::size(&copy));
            files::remove_if_present(&copy)?;
        }
    }
    let bytes: u64 = sizes.iter().sum();
    let kib = text::thousands(bytes.div_ceil(1024) as usize);
    let headline = format!("removed {} ({kib} KiB)", text::count(sizes.len(), "file"));
    Ok(Report::done(Status::Cleaned, headline)
        .field("files", sizes.len())
        .field("bytes", bytes))
}

/// Returns the size of each file that it has removed.
fn remove_saved_results(ctx: &Context, of_all_repositories: bool) -> Result<Vec<u64>> {
    let mut roots = Vec::from_iter(ctx.state_root()?.cloned());
    // A sandboxed shell saves its results in the repository, whatever root this one has.
    if ctx.settings.state_dir.is_none()
        && let Ok(repo) = ctx.repo()
        && let Ok(Some(dir)) = workspace::existing(repo)
    {
        let place = Place::Workspace;
        roots.push(StateRoot { dir, place });
    }

    let mut sizes = Vec::new();
    for root in roots {
        let top = tmp::dir(&root);
        let folder = if of_all_repositories {
            top.clone()
        } else {
            top.join(ctx.repo()?.slug())
        };
        if top.is_symlink() {
            continue;
        }
        for file in tmp::list(&folder) {
            tmp::remove(&file, &top)?;
            sizes.push(file.bytes);
        }
    }
    Ok(sizes)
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
    for id in replies::stray_replies(repo, new)? {
        moved.push(format!("{id} -> {}", replies::move_reply_away(repo, &id)?));
    }
    let headline = format!("moved {}", text::count(moved.len(), "file"));
    Ok(Report::done(Status::Cleaned, headline)
        .lines(&moved)
        .field("files", moved.len())
        .next(Next::maintain()))
}
