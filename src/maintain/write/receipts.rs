//! aoci's own records that get in the way of a write, although what they record is over.
//!
//! They are not the driver's to delete, so they are moved to its folder.

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::base::{Result, files};
use crate::index::layout::{PASS, TRANSACTIONS};
use crate::index::{ObjectId, Pass, Snapshot, Tree};
use crate::store::{Repo, workspace};

/// Until 0.2.0-rc2 aoci cannot enter a path's second removal in its ledger. It has then done the removal, and left a
/// receipt that blocks everything. Returns whether there was one.
pub fn close_removals(repo: &Repo) -> Result<bool> {
    let mut has_closed = false;
    for name in repo
        .open_transactions()
        .iter()
        .filter(|name| name.starts_with("remove-"))
    {
        let path = format!("{TRANSACTIONS}/{name}");
        let receipt: Value = serde_json::from_str(&repo.text(&path)?).unwrap_or_default();
        let Some(removed) = receipt["object_ref"].as_str().map(ObjectId::from_reference) else {
            continue;
        };
        let snapshot = Snapshot::read(repo)?;
        if snapshot.is_whole() && snapshot.entries.get(&removed).is_none() {
            set_aside(repo, &path)?;
            has_closed = true;
        }
    }
    Ok(has_closed)
}

/// An interrupted update has nothing to close once the index is whole, as after Git's `--abort`. Returns whether it is.
pub fn drop_idle_updates(repo: &Repo) -> Result<bool> {
    let receipts = repo.open_transactions();
    let are_idle = receipts.iter().all(|name| name.starts_with("entries-"))
        && Snapshot::read(repo)?.is_whole();
    for name in receipts.iter().filter(|_| are_idle) {
        set_aside(repo, &format!("{TRANSACTIONS}/{name}"))?;
    }
    Ok(are_idle)
}

/// aoci 0.1.0-rc5 takes every unbound update for a part of a finished optimization pass. Returns whether there was one.
pub fn forget_finished_pass(repo: &Repo) -> Result<bool> {
    let is_finished = repo.has(PASS) && Pass::open(repo).is_none();
    if is_finished {
        set_aside(repo, PASS)?;
    }
    Ok(is_finished)
}

/// Moves a file of aoci's to [`aside`].
pub fn set_aside(repo: &Repo, path: &str) -> Result<()> {
    shift(&repo.path(path), &aside(repo, path)?)
}

/// Undoes [`set_aside`], if that was done.
pub fn bring_back(repo: &Repo, path: &str) -> Result<()> {
    let saved = aside(repo, path)?;
    if saved.exists() {
        shift(&saved, &repo.path(path))?;
    }
    Ok(())
}

pub fn aside(repo: &Repo, path: &str) -> Result<Utf8PathBuf> {
    Ok(workspace::open(repo)?
        .join("aoci")
        .join(Utf8Path::new(path).file_name().unwrap_or_default()))
}

fn shift(from: &Utf8Path, to: &Utf8Path) -> Result<()> {
    to.parent().map(files::create_dir).transpose()?;
    Ok(files::rename(from.as_ref(), to.as_ref())
        .with_context(|| format!("cannot move {from} to {to}"))?)
}
