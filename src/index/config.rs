//! What we need from aoci's own files under `.aoci/`: its configuration, evidence and open transactions.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::aoci::facts::Budget;
use crate::base::error::{Error, Result};
use crate::base::{Status, files, input};
use crate::store::repo::Repo;

pub const CONFIG: &str = ".aoci/config.json";
pub const CURATION: &str = ".aoci/curation.json";
pub const DATABASE_BASELINE: &str = ".aoci/database-baseline.json";
pub const TRANSACTIONS: &str = ".aoci/transactions";

/// The team's configuration.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub exclude_dirs: Vec<String>,
    pub exclude_root_dirs: Vec<String>,
    pub exclude_files: Vec<String>,
    pub curation_exclude: Vec<String>,
    line_ending_tolerance: Option<bool>,
    /// `v2` in a repository that 0.2 initialised.
    pub sensitive_name_rules: String,
    pub managed_scope: Policy,
    pub cognition_budget: Budget,
    pub database_sources: Vec<DatabaseSource>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// `production`, `full` or `custom`. Empty in a repository that is older than scopes.
    pub profile: String,
    pub observe_change_policy: String,
    pub rules: Vec<Rule>,
}

#[derive(Debug, Default, Deserialize)]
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

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct DatabaseSource {
    pub source_id: String,
    pub credential_env: String,
}

impl Config {
    /// An unreadable file is an error with the status `config_invalid`.
    pub fn load(repo: &Repo) -> Result<Self> {
        load(repo, CONFIG)
    }

    pub fn tolerates_line_endings(&self) -> bool {
        self.line_ending_tolerance.unwrap_or(true)
    }
}

/// Decisions on single files, each bound to the file's digest.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Curation {
    pub decisions: Vec<Decision>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Decision {
    pub path: String,
    /// `include` or `exclude`.
    pub decision: String,
    pub source_sha256: String,
}

impl Curation {
    pub fn load(repo: &Repo) -> Result<Self> {
        load(repo, CURATION)
    }
}

/// The digest of the schema snapshot that was last taken of a database source.
pub fn snapshot_digest(repo: &Repo, source: &str) -> Option<String> {
    let snapshot: serde_json::Value = load(
        repo,
        &format!(".aoci/database/evidence/{source}/snapshot.json"),
    )
    .ok()?;
    Some(snapshot["source_snapshot_sha256"].as_str()?.to_owned())
}

/// The names of the receipts that interrupted writes have left.
pub fn open_transactions(repo: &Repo) -> Vec<String> {
    let entries = repo
        .path(TRANSACTIONS)
        .read_dir_utf8()
        .into_iter()
        .flatten()
        .flatten();
    let receipts =
        entries.filter(|entry| entry.file_name().ends_with(".json") && !entry.path().is_dir());
    let mut names: Vec<_> = receipts.map(|entry| entry.file_name().to_owned()).collect();
    names.sort();
    names
}

/// The id of a scope change that was interrupted.
pub fn open_scope_change(repo: &Repo) -> Option<String> {
    open_transactions(repo).iter().find_map(|name| {
        Some(
            name.strip_prefix("scope-")?
                .strip_suffix(".json")?
                .to_owned(),
        )
    })
}

fn load<T: Default + DeserializeOwned>(repo: &Repo, name: &str) -> Result<T> {
    let Some(bytes) = files::read_if_present(&repo.path(name))? else {
        return Ok(T::default());
    };
    let parsed = input::decode(&bytes, name)
        .and_then(|text| crate::base::json::typed(input::parse_json(&text, name)?, name));
    parsed.map_err(|error| Error::no(Status::ConfigInvalid, error.message))
}
