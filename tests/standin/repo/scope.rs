//! The role of a path: the names that are barred outright, and the rank of the rules.

use serde_json::{Value, json};

use super::config::Config;
use crate::generation;

const TEST_DATA: [&str; 4] = ["testdata", "fixtures", "golden", "snapshots"];
const TEST_ENDINGS: [&str; 7] = [
    "_test.go", "_test.py", "_test.sh", ".test.js", ".test.ts", ".spec.js", ".spec.ts",
];
pub const OPT_IN: &str = "safe_inventory_high_risk_opt_in";
const PROFILE_RANK: u32 = 300;
/// 0.1 bars these at any depth. 0.2 leaves them to `exclude_root_dirs`.
pub const RUNTIME_FOLDERS: [&str; 2] = ["logs", "run"];

const OBSERVED_ASSETS: [&str; 7] = [
    "**/static/**/libs/**",
    "**/static/**/lib/**",
    "**/static/**/plugins/**",
    "**/*.min.js",
    "**/*.min.css",
    "**/*.map",
    "**/fonts/**",
];
const OBSERVED_FROM_0_2: [&str; 13] = [
    "**/third_party/**",
    "**/third-party/**",
    "**/*.svg",
    "**/*.crt",
    "**/*.cer",
    "**/package-lock.json",
    "**/yarn.lock",
    "**/pnpm-lock.yaml",
    "**/Cargo.lock",
    "**/poetry.lock",
    "**/Gemfile.lock",
    "**/composer.lock",
    "**/go.sum",
];

/// The rules that `init` writes into a new configuration.
pub fn starter_rules(profile: &str) -> Vec<Value> {
    let mut patterns = Vec::new();
    if profile == "production" {
        patterns.extend(OBSERVED_ASSETS);
        if generation::is_late() {
            patterns.extend(OBSERVED_FROM_0_2);
        }
    }
    let mut rules = Vec::new();
    for (order, pattern) in (100..).zip(patterns) {
        rules.push(json!({
            "rule_id": format!("starter-vendored-{order}"),
            "action": "observe",
            "pattern": pattern,
            "pattern_kind": "glob",
            "reason": "Nobody here wrote these files.",
            "source": "builtin",
            "created_by": "aoci-init",
            "order": order,
            "enabled": true,
        }));
    }
    rules
}

/// `index`, `observe` or `exclude`.
pub fn role<'a>(config: &'a Config, path: &str) -> &'a str {
    let mut parents: Vec<&str> = path.split('/').collect();
    let name = parents.pop().unwrap_or_default();
    if is_barred(config, path, &parents, name) {
        return "exclude";
    }
    let by_profile = profile_role(config, &parents, name);
    match best_rule(config, path) {
        Some(rule) if by_profile.is_none() || rank(rule) >= PROFILE_RANK => {
            rule["action"].as_str().unwrap_or("index")
        }
        _ => by_profile.unwrap_or("index"),
    }
}

pub fn has_index_rules(config: &Config) -> bool {
    config
        .list("managed_scope.rules")
        .iter()
        .any(is_users_index_rule)
}

/// Such a rule outranks Git's ignoring the file.
pub fn is_indexed_by_user(config: &Config, path: &str) -> bool {
    best_rule(config, path).is_some_and(is_users_index_rule)
}

fn is_users_index_rule(rule: &Value) -> bool {
    rule["source"] == "user" && rule["action"] == "index"
}

/// Such a file is in scope although it has the name of a secret, and even if Git ignores it.
pub fn is_opted_in(config: &Config, path: &str) -> bool {
    config.strings(OPT_IN).contains(&path)
}

fn is_barred(config: &Config, path: &str, parents: &[&str], name: &str) -> bool {
    let mut anywhere = config.strings("exclude_dirs");
    anywhere.push(".aoci");
    if !generation::is_late() {
        anywhere.extend(RUNTIME_FOLDERS);
    }
    let at_root = config.strings("exclude_root_dirs");
    let names = config.strings("exclude_files");
    let bars_env_files = config.get("sensitive_name_rules") == "v2";
    let is_secret = name == ".env" || (bars_env_files && name.ends_with(".env"));
    parents.iter().any(|folder| anywhere.contains(folder))
        || parents.first().is_some_and(|top| at_root.contains(top))
        || (is_secret && !is_opted_in(config, path))
        || names
            .iter()
            .any(|pattern| glob(pattern.as_bytes(), name.as_bytes()))
}

fn profile_role(config: &Config, parents: &[&str], name: &str) -> Option<&'static str> {
    if config.get("managed_scope.profile") == "full" {
        Some("index")
    } else if config.get("managed_scope.profile") != "production" {
        None
    } else if parents.iter().any(|folder| TEST_DATA.contains(folder)) || name.ends_with(".snap") {
        Some("exclude")
    } else if parents.contains(&"tests") || TEST_ENDINGS.iter().any(|end| name.ends_with(end)) {
        Some("observe")
    } else {
        None
    }
}

/// Of the configured rules that match: the highest rank, then the highest order, then the last id.
fn best_rule<'a>(config: &'a Config, path: &str) -> Option<&'a Value> {
    let matches = |rule: &&Value| {
        let pattern = rule["pattern"].as_str().unwrap_or_default();
        let mut exceptions = rule["exceptions"].as_array().into_iter().flatten();
        rule["enabled"] == true
            && !exceptions.any(|exception| exception == path)
            && glob(pattern.as_bytes(), path.as_bytes())
    };
    let rules = config.list("managed_scope.rules").iter().filter(matches);
    rules.max_by_key(|rule| (rank(rule), rule["order"].as_u64(), rule["rule_id"].as_str()))
}

fn rank(rule: &Value) -> u32 {
    match rule["source"].as_str() {
        Some("user") => 500,
        Some("curation") => 400,
        Some("profile") => PROFILE_RANK,
        _ => 200,
    }
}

fn glob(pattern: &[u8], text: &[u8]) -> bool {
    let skips = |rest: &[u8], most: usize| (0..=most).any(|skip| glob(rest, &text[skip..]));
    match (pattern, text) {
        ([b'*', b'*', b'/', rest @ ..], _) if glob(rest, text) => true,
        ([b'*', b'*', rest @ ..], _) => skips(rest, text.len()),
        ([b'*', rest @ ..], _) => skips(
            rest,
            text.iter().position(|&b| b == b'/').unwrap_or(text.len()),
        ),
        ([wanted, rest @ ..], [found, tail @ ..]) => {
            (wanted == found || (*wanted == b'?' && *found != b'/')) && glob(rest, tail)
        }
        _ => pattern.is_empty() && text.is_empty(),
    }
}
