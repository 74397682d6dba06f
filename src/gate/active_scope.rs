//! Whether the configured scope is still the active one, without asking aoci.
//!
//! The Baseline has only aoci's digest of the active scope, which we cannot work out. So the configuration is
//! compared with one that is known to go with that digest: the last that aoci took, or else the first that was
//! committed with it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::base::Result;
use crate::index::{Baseline, Config, Snapshot};
use crate::store::{Repo, record, workspace};

const FILE: &str = "active-scope.json";
/// How many of the Baseline's commits are looked at. aoci writes nothing while a change of scope waits, so such a
/// change is no older than the last of them.
const SEARCH_DEPTH: usize = 3;

/// A configuration that aoci accepted as the active scope.
#[derive(PartialEq, Serialize, Deserialize)]
struct Confirmed {
    /// The Baseline's record of the active scope at that time.
    active: Value,
    /// The configuration's keys that affect the scope.
    keys: Option<Map<String, Value>>,
}

/// True if the configured scope is known to differ from the active one.
pub fn has_changed(repo: &Repo, snapshot: &Snapshot) -> Result<bool> {
    let active = &snapshot.baseline.managed_scope;
    let keys = Config::scope_keys(snapshot.tree);
    if let Ok(Some(dir)) = workspace::existing(repo)
        && let Some(confirmed) = record::load_cache::<Confirmed>(&dir.join(FILE))
        && confirmed.active == *active
    {
        return Ok(confirmed.keys != keys);
    }
    let Some(git) = &repo.git else {
        return Ok(false);
    };
    for commit in git.baseline_commits(SEARCH_DEPTH)?.iter().rev() {
        let committed = git.tree(commit);
        let committed_keys = Config::scope_keys(&committed);
        if committed_keys == keys {
            return Ok(false);
        }
        // The committed configuration says nothing if another scope has been activated since.
        let baseline = Baseline::read(&committed).ok().flatten();
        if committed_keys.is_some()
            && baseline.is_some_and(|baseline| baseline.managed_scope == *active)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Records the configuration as the active one. Call it when aoci has just found no scope change.
///
/// A failure is ignored, because it only makes a later estimate less exact.
pub fn remember(repo: &Repo) {
    let Ok(dir) = workspace::open(repo) else {
        return;
    };
    let Ok(Some(baseline)) = Baseline::read(repo) else {
        return;
    };
    let confirmed = Confirmed {
        active: baseline.managed_scope,
        keys: Config::scope_keys(repo),
    };
    let path = dir.join(FILE);
    if record::load_cache(&path).as_ref() != Some(&confirmed) {
        let _ = record::save(&path, &confirmed);
    }
}

/// Like [`remember`], but only where the driver's folder exists. A gate creates nothing in a checkout.
pub fn refresh(repo: &Repo) {
    if repo.has(workspace::FOLDER) {
        remember(repo);
    }
}
