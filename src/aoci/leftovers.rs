//! The files that aoci makes while it replaces one of its own, and leaves behind when it is killed.
//!
//! To replace the *target* `X`, aoci writes the new bytes to `X.aoci-cas.swap`, and the digests of both versions to
//! `X.aoci-cas.intent`. It then exchanges the target with the swap file, and deletes first the swap file and then the
//! intent. Each of these files starts as a temporary one, which aoci renames and never looks for again.

use serde::Deserialize;

use crate::base::{Error, Next, Result, Status, files, text};
use crate::index::Tree;
use crate::store::Repo;

/// The folders of the index's files.
const FOLDERS: [&str; 2] = ["", ".aoci/"];
const TEMPORARY_PREFIXES: [&str; 2] = [".aoci-tmp-", ".aoci-create-"];
const SWAP: &str = ".aoci-cas.swap";
/// On Windows the swap file has this name for a moment after the exchange.
const EXCHANGED_SWAP: &str = ".aoci-cas.swap.exchange-backup";
const INTENT: &str = ".aoci-cas.intent";
/// Marks another writer's version of a target, which aoci has caught and kept.
const CONFLICT: &str = ".aoci-cas-conflict.";

#[derive(Default, Deserialize)]
struct Intent {
    expected_sha256: String,
    new_sha256: String,
}

/// The paths of all such files, in the order in which aoci would delete them. A write may still be using them.
pub fn find(repo: &Repo) -> Vec<String> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        for name in files::names_in(&repo.root.join(folder)) {
            let is_temporary = TEMPORARY_PREFIXES
                .iter()
                .any(|prefix| name.starts_with(prefix));
            if is_temporary || target_of(&name).is_some() {
                paths.push(format!("{folder}{name}"));
            }
        }
    }
    paths.sort_by_key(|path| path.ends_with(INTENT));
    paths
}

fn target_of(path: &str) -> Option<&str> {
    let mut suffixes = [SWAP, EXCHANGED_SWAP, INTENT].into_iter();
    let target = suffixes.find_map(|suffix| path.strip_suffix(suffix));
    target.or(path.split_once(CONFLICT).map(|(target, _)| target))
}

/// Fails, with what a person has to do, if the leftover at `path` may be the only copy of someone's work.
pub fn require_dispensable(repo: &Repo, path: &str) -> Result<()> {
    let Some(target) = target_of(path) else {
        return Ok(());
    };
    if path.ends_with(INTENT) || (repo.has(target) && is_known_version(repo, path, target)?) {
        return Ok(());
    }
    let message = format!("a killed aoci left {path}, which may hold work that {target} lacks");
    let task = format!(
        "compare the two, put the right one at {target}, move the other out of the repository, and run "
    );
    Err(Error::no(Status::RecoveryPending, message).needs_person(task, Next::maintain()))
}

/// True if a swap file holds the version that aoci was about to write, or the one that it meant to replace.
fn is_known_version(repo: &Repo, path: &str, target: &str) -> Result<bool> {
    if path.contains(CONFLICT) {
        return Ok(false);
    }
    let Some(intent) = repo.read(&format!("{target}{INTENT}"))? else {
        // The intent is written before the exchange, so none has happened.
        return Ok(true);
    };
    let intent: Intent = serde_json::from_slice(&intent).unwrap_or_default();
    let digest = text::sha256(repo.read(path)?.unwrap_or_default());
    Ok(digest == intent.new_sha256 || digest == intent.expected_sha256)
}
