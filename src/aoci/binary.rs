//! Finds the aoci program and checks it before it runs: its digest first, then its version.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::aoci::Version;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::settings::Settings;
use crate::base::{Status, files, input, process};
use crate::store::roots;

pub const FILE_NAME: &str = if cfg!(windows) { "aoci.exe" } else { "aoci" };

const VERSION_TIMEOUT: Duration = Duration::from_secs(20);

/// A checked program, in the form of dsh-aoci's `cache/binary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Binary {
    pub path: Utf8PathBuf,
    mtime_ms: f64,
    size: u64,
    pub sha256: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    version: Option<String>,
    pub verified_at: String,
}

impl Binary {
    /// `None` when the program's answer held no version.
    pub fn version(&self) -> Option<Version> {
        Version::find(self.version.as_deref()?)
    }
}

/// The program's path. `None` when none is named and none is installed.
pub fn find(settings: &Settings) -> Result<Option<Utf8PathBuf>> {
    let Some((named, source)) = &settings.binary else {
        let installed = settings.install_dir.iter().map(|dir| dir.join(FILE_NAME));
        let mut known = installed.chain(settings.usual_programs.iter().map(Into::into));
        return Ok(settings
            .env
            .which("aoci")
            .or_else(|| known.find(|path| path.is_absolute() && path.is_file())));
    };
    // A bare name is looked up like a shell would, never in the working directory.
    let found = match named.components().count() {
        1 => settings.env.which(named.as_str()),
        _ => camino::absolute_utf8(named)
            .ok()
            .filter(|path| path.is_file()),
    };
    let missing = || {
        Error::unusable(
            Status::AociMissing,
            format!("{source} names {named}, which is not a program"),
        )
    };
    found
        .map(Some)
        .ok_or_else(|| missing().detail("Give the path of aoci itself, or unset it to use PATH."))
}

/// The error for a machine with no aoci.
pub fn missing() -> Error {
    Error::unusable(
        Status::AociMissing,
        "aoci is not installed: it is not on PATH, and neither --aoci nor AOCI_BIN names it",
    )
    .next(Next::driver(["install-aoci"]))
}

/// Checks the program at `path` against the pinned digest and the minimum version.
pub fn check(settings: &Settings, path: &Utf8Path) -> Result<Binary> {
    let (mtime_ms, size) = stamp(path)?;
    let cached = cached(settings, path);

    // A pin is held against the bytes themselves: size and time are easy to keep while changing them.
    let sha256 = match (&cached, &settings.binary_sha256) {
        (Some(known), None) => known.sha256.clone(),
        _ => files::sha256(path)?,
    };
    if let Some(pin) = settings
        .binary_sha256
        .as_ref()
        .filter(|pin| **pin != sha256)
    {
        return Err(Error::unusable(
            Status::AociDigestMismatch,
            format!("{path} does not have the pinned SHA-256, so it was not run"),
        )
        .detail(format!("pinned {pin}\nactual {sha256}"))
        .detail(
            "The pin is --aoci-sha256, AOCI_DRIVER_SHA256 or binarySha256 in the settings file.",
        ));
    }
    let binary = match cached.filter(|known| known.sha256.eq_ignore_ascii_case(&sha256)) {
        Some(known) => known,
        None => {
            let version = ask_version(settings, path)?.map(|version| version.to_string());
            let verified_at = crate::base::clock::timestamp();
            let binary = Binary {
                path: path.to_owned(),
                mtime_ms,
                size,
                sha256,
                version,
                verified_at,
            };
            // Where no cache can be written, the next call checks again.
            caches(settings).any(|cache| files::write_json(&cache, &binary).is_ok());
            binary
        }
    };
    match binary.version() {
        Some(version) if version < settings.min_version => Err(Error::unusable(
            Status::AociTooOld,
            format!(
                "{path} is aoci {version}, older than the minimum {}",
                settings.min_version
            ),
        )
        .detail(format!(
            "Upgrade it, or accept it with AOCI_DRIVER_MIN_VERSION={version}"
        ))
        .next(Next::driver(["install-aoci"]))),
        _ => Ok(binary),
    }
}

/// The last check of the program at `path`, if its size and time are still the same.
pub fn cached(settings: &Settings, path: &Utf8Path) -> Option<Binary> {
    let stamp = stamp(path).ok()?;
    let same = |known: &Binary| known.path == path && (known.mtime_ms, known.size) == stamp;
    caches(settings).find_map(|cache| read_cache(&cache).filter(same))
}

fn stamp(path: &Utf8Path) -> Result<(f64, u64)> {
    let found = path
        .metadata()
        .with_context(|| format!("cannot read {path}"))?;
    let modified = found
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
        .unwrap_or_default();
    // Node's arithmetic, so that the plugin and we accept each other's cache.
    Ok((
        modified.as_secs() as f64 * 1000.0 + f64::from(modified.subsec_nanos()) / 1e6,
        found.len(),
    ))
}

/// Never the repository's folder: a clone could bring a cache that vouches for a program.
fn caches(settings: &Settings) -> impl Iterator<Item = Utf8PathBuf> {
    let temp = std::iter::once_with(roots::private_temp).flatten();
    roots::shared(settings)
        .into_iter()
        .chain(temp)
        .map(|root| root.dir.join("cache").join("binary.json"))
}

fn read_cache(cache: &Utf8Path) -> Option<Binary> {
    serde_json::from_str(&input::read(cache).ok()?).ok()
}

/// Runs `--version`.
pub fn ask_version(settings: &Settings, path: &Utf8Path) -> Result<Option<Version>> {
    let mut command = process::command(path, &settings.child_env);
    command.arg("--version");
    let unusable = |cause: String| {
        Error::unusable(
            Status::AociUnusable,
            format!("cannot run {path} --version: {cause}"),
        )
    };
    let output =
        process::run(command, &[], VERSION_TIMEOUT).map_err(|cause| unusable(cause.to_string()))?;
    if output.code != Some(0) {
        return Err(unusable("it failed".into()).detail(output.stderr_tail));
    }
    Ok(Version::find(&format!(
        "{} {}",
        String::from_utf8_lossy(&output.stdout),
        output.stderr_tail
    )))
}
