//! Whether the configured scope is still the active one, without asking aoci.
//!
//! The Baseline has only aoci's digest of the active scope, which we cannot work out. So the configuration is
//! compared with one that is known to go with that digest: the last that aoci took, or else the one that was
//! committed with the Baseline.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::base::Result;
use crate::index::layout::BASELINE;
use crate::index::{Baseline, Config, Snapshot};
use crate::store::{Repo, record, workspace};

const FILE: &str = "active-scope.json";

#[derive(PartialEq, Serialize, Deserialize)]
struct Confirmed {
    active: Value,
    keys: Option<Map<String, Value>>,
}

pub fn has_changed(repo: &Repo, snapshot: &Snapshot) -> Result<bool> {
    let (baseline, keys) = (&snapshot.baseline, Config::scope_keys(snapshot.tree));
    let confirmed = workspace::existing(repo)
        .ok()
        .flatten()
        .and_then(|dir| record::load_cache::<Confirmed>(&dir.join(FILE)));
    if let Some(confirmed) =
        confirmed.filter(|confirmed| confirmed.active == baseline.managed_scope)
    {
        return Ok(confirmed.keys != keys);
    }
    let Some(git) = &repo.git else {
        return Ok(false);
    };
    let Some(commit) = git.commits_touching(&[BASELINE], 1)?.pop() else {
        return Ok(false);
    };
    let committed = git.tree(&commit);
    if Config::scope_keys(&committed).is_none_or(|then| Some(then) == keys) {
        return Ok(false);
    }
    let then = Baseline::read(&committed).ok().flatten();
    Ok(then.is_some_and(|then| then.managed_scope == baseline.managed_scope))
}

/// Call it when aoci has just found no scope change. A failure costs only the estimate.
pub fn remember(repo: &Repo) {
    if let (Ok(dir), Ok(Some(baseline))) = (workspace::open(repo), Baseline::read(repo)) {
        let now = Confirmed {
            active: baseline.managed_scope,
            keys: Config::scope_keys(repo),
        };
        if record::load_cache(&dir.join(FILE)).as_ref() != Some(&now) {
            let _ = record::save(&dir.join(FILE), &now);
        }
    }
}

/// The same for a gate, which makes no folder in a checkout.
pub fn refresh(repo: &Repo) {
    if repo.has(workspace::FOLDER) {
        remember(repo);
    }
}
