//! Finds the aoci program and checks it before it runs: its digest first, then its version.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Error, Next, Result, Settings, Status, Version, files, process};
use crate::store::{Binary, binary_cache};

pub const FILE_NAME: &str = if cfg!(windows) { "aoci.exe" } else { "aoci" };

const VERSION_TIMEOUT: Duration = Duration::from_secs(20);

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
    let cached = binary_cache::load(settings, path);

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
        None => binary_cache::save(settings, path, sha256, ask_version(settings, path)?)?,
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
    let printed = format!(
        "{} {}",
        String::from_utf8_lossy(&output.stdout),
        output.stderr_tail
    );
    // A launcher may print a version of its own first.
    let own = printed
        .split_once("aoci version")
        .map_or(&*printed, |(_, rest)| rest);
    Ok(Version::find(own))
}
