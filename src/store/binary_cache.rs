//! `cache/binary.json`: the last check of aoci, in dsh-aoci's form.

use std::time::UNIX_EPOCH;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::roots;
use crate::base::{Result, Settings, Version, clock, files, input};

/// A checked program.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Binary {
    pub path: Utf8PathBuf,
    mtime_ms: f64,
    size: u64,
    pub sha256: String,
    /// `None` when the program's answer held no version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub verified_at: String,
}

impl Binary {
    pub fn version(&self) -> Option<Version> {
        Version::find(self.version.as_deref()?)
    }
}

/// The last check of the program at `path`, if its size and time are still the same.
pub fn load(settings: &Settings, path: &Utf8Path) -> Option<Binary> {
    let stamp = stamp(path).ok()?;
    caches(settings).find_map(|cache| {
        let known: Binary = serde_json::from_str(&input::read(&cache).ok()?).ok()?;
        (known.path == path && (known.mtime_ms, known.size) == stamp).then_some(known)
    })
}

/// Records a check in the first cache that can be written. If there is none, the next call checks again.
pub fn save(
    settings: &Settings,
    path: &Utf8Path,
    sha256: String,
    version: Option<Version>,
) -> Result<Binary> {
    let (mtime_ms, size) = stamp(path)?;
    let version = version.map(|version| version.to_string());
    let binary = Binary {
        path: path.to_owned(),
        mtime_ms,
        size,
        sha256,
        version,
        verified_at: clock::timestamp(),
    };
    for cache in caches(settings) {
        if files::write_json(&cache, &binary).is_ok() {
            break;
        }
    }
    Ok(binary)
}

/// A file's modification time in milliseconds, and its size.
fn stamp(path: &Utf8Path) -> Result<(f64, u64)> {
    let found = path
        .metadata()
        .with_context(|| format!("cannot read {path}"))?;
    let modified = found
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
        .unwrap_or_default();
    // This is Node's arithmetic, so that dsh-aoci and the driver accept each other's cache.
    let millis = modified.as_secs() as f64 * 1000.0 + f64::from(modified.subsec_nanos()) / 1e6;
    Ok((millis, found.len()))
}

/// The cache files, in order. None is in the repository, where a clone could bring a cache that vouches for a program.
fn caches(settings: &Settings) -> impl Iterator<Item = Utf8PathBuf> {
    let temp = std::iter::once_with(roots::private_temp).flatten();
    roots::shared(settings)
        .into_iter()
        .chain(temp)
        .map(|root| root.dir.join("cache").join("binary.json"))
}
