//! Changes to aoci's configuration, `.aoci/config.json`.
//!
//! aoci's own command adds one rule for each run, and a run can take a second. So rules are added to the file, all
//! at once. aoci validates and sorts them whenever it loads the file.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::aoci::Aoci;
use crate::base::{Error, Result, Status, files, input, text};
use crate::index::layout::{CONFIG, VOLUMES};
use crate::index::scope::glob;
use crate::index::{Config, Tree};
use crate::store::Repo;

pub fn rule_id(action: &str, pattern: &str) -> String {
    format!("{action}-{}", text::short_sha256(pattern))
}

/// Adds a rule with `action`, which is `index` or `exclude`, for each of the globs `patterns` that has none.
pub fn add_rules(
    repo: &Repo,
    aoci: &Aoci,
    action: &str,
    patterns: &[String],
    reason: &str,
) -> Result<()> {
    let Some(first) = patterns.first() else {
        return Ok(());
    };
    if !Config::read(repo)?.has_managed_scope() {
        // Only aoci knows the policy that such a configuration implies. It writes that out with the first rule.
        let id = rule_id(action, first);
        let pattern = format!("--pattern={first}");
        let mut add = vec!["scope", "rule", "add", &id, "--action", action, &pattern];
        add.extend(["--reason=-", "--created-by=aoci-driver"]);
        aoci.write(&add)?.ok()?;
        aoci.write(&["scope", "rule", "remove", &id])?.ok()?;
    }
    let existing = Config::read(repo)?.managed_scope.rules;
    // Of several rules that match, the one with the highest order wins.
    let order = existing.iter().map(|rule| rule.order).max().unwrap_or(0) + 1;
    let mut ids: BTreeSet<_> = existing.into_iter().map(|rule| rule.rule_id).collect();

    let mut config = read(repo)?;
    let slot = &mut config["managed_scope"]["rules"];
    let mut rules = slot.as_array().cloned().unwrap_or_default();
    let count_before = rules.len();
    for pattern in patterns {
        let id = rule_id(action, pattern);
        if !ids.insert(id.clone()) {
            continue;
        }
        // aoci compiles a glob anew for every file that it tests, and only compares a file's name.
        let kind = if pattern.contains(['*', '?']) {
            "glob"
        } else {
            "file"
        };
        let mut rule = json!({
            "rule_id": id,
            "action": action,
            "pattern": pattern,
            "pattern_kind": kind,
            "reason": reason,
            "source": "user",
            "created_by": "aoci-driver",
            "order": order,
            "enabled": true,
        });
        // aoci cannot govern an index whose own files are out of scope.
        let own_files: Vec<_> = VOLUMES.iter().filter(|name| glob(pattern, name)).collect();
        if action == "exclude" && !own_files.is_empty() {
            rule["exceptions"] = json!(own_files);
        }
        rules.push(rule);
    }
    if rules.len() == count_before {
        return Ok(());
    }
    *slot = rules.into();
    write(repo, &config)
}

/// The configuration with every key that it has, or nothing if there is no such file.
pub fn read(tree: &dyn Tree) -> Result<Map<String, Value>> {
    let Some(bytes) = tree.read(CONFIG)? else {
        return Ok(Map::new());
    };
    input::decode(&bytes, CONFIG)
        .and_then(|text| input::parse_json(&text, CONFIG))
        .map_err(|error| Error::no(Status::ConfigInvalid, error.message))
}

pub fn write(repo: &Repo, config: &Map<String, Value>) -> Result<()> {
    Ok(files::write_json(&repo.path(CONFIG), config)?)
}
