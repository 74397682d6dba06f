//! The team's choices, in aoci's configuration and its curation file.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::layout::{CONFIG, CURATION};
use super::tree::{self, Tree};
use crate::base::{Result, Status};

/// The rank of the profile's own rules. See [`Rule::rank`].
pub const PROFILE_RANK: u32 = 300;
/// The keys whose change aoci wants activated.
const SCOPE_KEYS: [&str; 9] = [
    "managed_scope",
    "cognition_budget",
    "exclude_dirs",
    "exclude_root_dirs",
    "exclude_files",
    "curation_exclude",
    "sensitive_name_rules",
    "safe_inventory_high_risk_opt_in",
    "recurse_submodules",
];

/// The team's configuration.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub locale: Option<String>,
    pub exclude_dirs: Vec<String>,
    pub exclude_root_dirs: Vec<String>,
    pub exclude_files: Vec<String>,
    pub curation_exclude: Vec<String>,
    line_ending_tolerance: Option<bool>,
    /// `v2` in a repository that 0.2 initialised.
    pub sensitive_name_rules: String,
    /// The exact paths of files with the name of a secret that the team wants in scope all the same.
    #[serde(rename = "safe_inventory_high_risk_opt_in")]
    pub opted_in: Vec<String>,
    pub recurse_submodules: bool,
    pub managed_scope: Policy,
    pub cognition_budget: Budget,
    pub database_sources: Vec<DatabaseSource>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// `production`, `full` or `custom`. Empty in a repository that is older than scopes.
    pub profile: String,
    pub observe_change_policy: String,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Rule {
    pub rule_id: String,
    pub action: String,
    pub pattern: String,
    pub pattern_kind: String,
    pub exceptions: Vec<String>,
    pub source: String,
    pub order: i64,
    pub enabled: bool,
}

impl Rule {
    /// Of two rules that match, the one of higher rank wins.
    pub fn rank(&self) -> u32 {
        match self.source.as_str() {
            "user" => 500,
            "curation" => 400,
            "profile" => PROFILE_RANK,
            _ => 200,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct DatabaseSource {
    pub source_id: String,
    /// Empty for SQLite, which is a file.
    pub credential_env: String,
}

impl Config {
    pub fn read(tree: &dyn Tree) -> Result<Self> {
        Ok(tree::read_json(tree, CONFIG, Status::ConfigInvalid)?.unwrap_or_default())
    }

    /// The keys whose change aoci wants activated, with their values. `None` if they cannot be read.
    pub fn scope_keys(tree: &dyn Tree) -> Option<Map<String, Value>> {
        let mut keys: Map<String, Value> =
            tree::read_json(tree, CONFIG, Status::ConfigInvalid).ok()??;
        let unset_values = [Value::Null, json!([]), json!(false), json!("")];
        keys.retain(|key, value| {
            SCOPE_KEYS.contains(&key.as_str()) && !unset_values.contains(value)
        });
        Some(keys)
    }

    /// False where there is no configuration, and for one that is older than scopes or that aoci made up.
    pub fn has_managed_scope(&self) -> bool {
        !self.managed_scope.profile.is_empty()
    }

    pub fn is_from_0_2(&self) -> bool {
        self.sensitive_name_rules == "v2"
    }

    pub fn tolerates_line_endings(&self) -> bool {
        self.line_ending_tolerance.unwrap_or(true)
    }
}

/// Decisions on single files, each bound to the file's digest.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Curation {
    pub decisions: Vec<Decision>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub path: String,
    /// `include` or `exclude`.
    pub decision: String,
    pub source_sha256: String,
}

impl Curation {
    pub fn read(tree: &dyn Tree) -> Result<Self> {
        Ok(tree::read_json(tree, CURATION, Status::ConfigInvalid)?.unwrap_or_default())
    }
}

/// The size limits of the index and of its R and S fields. A token is three bytes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Budget {
    /// The limits in `r` and `s` apply only if this is `enforce`.
    pub mode: String,
    pub r: Vec<Band>,
    pub s: Vec<Band>,
    pub violations: Vec<Violation>,
}

/// A limit that one entry's field exceeds, or that the whole index exceeds if `path` is empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Violation {
    pub path: String,
    pub field: String,
    pub actual_tokens: usize,
    pub max_tokens: usize,
}

/// A limit for entries whose importance is between `min_c` and `max_c`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Band {
    pub min_c: u8,
    pub max_c: u8,
    pub max_tokens: usize,
}
