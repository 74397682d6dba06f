//! Entries whose files Git does not carry. They pass in their author's checkout and are orphans in every clone.
//!
//! This only adds to aoci's verdict, so where Git cannot answer, nothing is added.

use crate::base::error::Result;
use crate::cli::context::Context;
use crate::gate::findings::{Item, Kind};
use crate::git::Git;
use crate::index::volume;
use crate::store::repo;

const IGNORED: &str = "ignored by Git, so its entry breaks every clone";

/// A warning for each entry whose file is here and is not tracked.
pub fn untracked_entries(ctx: &Context) -> Vec<Item> {
    let find = |git: Git| -> Result<_> {
        let (repo, tracked) = (ctx.repo()?, git.tracked()?);
        let text = volume::read(repo, repo::CODE_VOLUME)?;
        let entries = volume::entries(&text, &repo.root);
        let mut paths: Vec<_> = entries.iter().map(|entry| entry.path.as_str()).collect();
        // Below a root that is not the top of a repository, aoci also indexes other repositories' files.
        paths.retain(|path| {
            !tracked.contains(*path) && repo.path(path).is_file() && repo.path(".git").exists()
        });
        paths.sort();
        let ignored = if paths.is_empty() {
            Default::default()
        } else {
            git.ignored(&paths)?
        };
        let note = |path| {
            if ignored.contains(path) {
                IGNORED
            } else {
                "its entry breaks every clone until it is committed"
            }
        };
        Ok(paths
            .iter()
            .map(|path| Item::new(Kind::Untracked, *path, note(*path)))
            .collect())
    };
    ctx.git_if_any()
        .ok()
        .flatten()
        .and_then(|git| find(git).ok())
        .unwrap_or_default()
}

/// Notes on each orphan that is one because Git never had its file.
pub fn explain_orphans(ctx: &Context, items: &mut [Item]) {
    let mut orphans: Vec<_> = items
        .iter_mut()
        .filter(|item| item.kind == Kind::Orphan && item.is_file())
        .collect();
    let Some(git) = (!orphans.is_empty())
        .then(|| ctx.git_if_any().ok().flatten())
        .flatten()
    else {
        return;
    };
    let paths: Vec<_> = orphans.iter().map(|item| item.target.as_str()).collect();
    let (Ok(ignored), Ok(committed), Ok(shallow)) = (
        git.ignored(&paths),
        git.ever_committed(&paths),
        git.is_shallow(),
    ) else {
        return;
    };
    for item in &mut orphans {
        item.note = match (
            ignored.contains(&item.target),
            committed.contains(&item.target),
        ) {
            (true, _) => IGNORED,
            (false, true) => "",
            (false, false) if shallow => {
                "deleted, or an untracked file of its author's: a shallow clone cannot tell"
            }
            (false, false) => "untracked: it was never committed, so its entry breaks every clone",
        }
        .to_owned();
    }
}
