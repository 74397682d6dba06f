//! `<DSH_HOME>/aoci-driver.json`, which has dsh-aoci's key names.

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::base::error::Result;
use crate::base::settings::Governance;
use crate::base::{files, input};

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SettingsFile {
    pub binary_path: Option<String>,
    pub binary_sha256: Option<String>,
    pub min_aoci_version: Option<String>,
    pub env_passthrough: Vec<String>,
    pub governance: Option<Governance>,
    pub read_only: Option<bool>,
    pub default_root: Option<String>,
    pub mcp: Mcp,
    pub projects: Vec<Project>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Mcp {
    pub tool_call_timeout_ms: Option<u64>,
}

/// A repository that the user has declared.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub root: Utf8PathBuf,
    pub slug: Option<String>,
    pub locale: Option<String>,
    #[serde(default)]
    pub db_sources: Vec<DbSource>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DbSource {
    pub source_id: String,
    pub credential_env: Option<String>,
}

/// Reads the file. A missing or blank one sets nothing.
pub fn load<T: Default + serde::de::DeserializeOwned>(path: &Utf8Path) -> Result<T> {
    let text = if path.exists() {
        input::read(path)?
    } else {
        String::new()
    };
    if text.trim().is_empty() {
        Ok(T::default())
    } else {
        input::parse_json(&text, path.as_str())
    }
}

/// Changes some keys and keeps all others.
pub fn update(path: &Utf8Path, change: impl FnOnce(&mut Map<String, Value>)) -> Result<()> {
    let mut keys = load(path)?;
    change(&mut keys);
    Ok(files::write_json(path, &keys)?)
}
