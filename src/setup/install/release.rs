//! How aoci's releases name their files and state their digests.

use std::env::consts::{ARCH, OS};

use camino::Utf8Path;

use crate::base::{Error, Result, Status, files, text};

pub const OFFICIAL: &str = "https://github.com/aoci-spec/aoci-code/releases/download";
pub const DEFAULT_VERSION: &str = "0.1.1";
/// For a repository whose index 0.2 made.
pub const DEFAULT_VERSION_0_2: &str = "0.2.0-rc4";
pub const LICENCE: &str = "FSL-1.1-MIT";
pub const SUMS: &str = "SHA256SUMS";

/// The name of the archive that runs on this machine.
pub fn asset_name(version: &str) -> Result<String> {
    let unsupported = || {
        Error::unusable(
            Status::NoRelease,
            format!("aoci publishes no build for {OS} on {ARCH}"),
        )
    };
    let (system, extension) = match OS {
        "linux" => ("linux", "tar.gz"),
        "macos" => ("darwin", "tar.gz"),
        "windows" => ("windows", "zip"),
        _ => return Err(unsupported()),
    };
    let arch = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        _ => return Err(unsupported()),
    };
    Ok(format!("aoci_{version}_{system}_{arch}.{extension}"))
}

/// The digest that the text of a `SHA256SUMS` gives for `name`. `source` says where the text came from.
pub fn listed_digest(sums: &str, source: &str, name: &str) -> Result<String> {
    for line in sums.lines() {
        let Some((digest, listed)) = line.trim().split_once(char::is_whitespace) else {
            continue;
        };
        // The whole name has to match, because an SBOM's name starts with its archive's. `*` marks binary mode.
        if listed.trim_start().trim_start_matches('*') == name
            && let Ok(digest) = parse_digest(digest)
        {
            return Ok(digest);
        }
    }
    let message = format!("{source} has no digest for {name}");
    Err(Error::unusable(Status::DigestUnknown, message)
        .detail("Keep the archive's published name, or give its digest with --sha256."))
}

pub fn parse_digest(text: &str) -> Result<String, &'static str> {
    let digest = text.trim().to_ascii_lowercase();
    // GitHub's release page shows digests with this prefix.
    let digest = digest.trim_start_matches("sha256:");
    if text::is_sha256(digest) {
        Ok(digest.to_owned())
    } else {
        Err("a SHA-256 is 64 hex digits")
    }
}

/// A version as it stands in an asset's name: without the tag's `v`.
pub fn parse_version(text: &str) -> Result<String, &'static str> {
    let version = semver::Version::parse(text.trim().trim_start_matches(['v', 'V']));
    version
        .map(|version| version.to_string())
        .map_err(|_| "a version looks like 0.1.1 or 0.2.0-rc4")
}

/// Fails unless the archive at `path`, which is published as `name`, has the `expected` digest.
pub fn require_digest(path: &Utf8Path, name: &str, expected: &str) -> Result<()> {
    let actual = files::sha256(path)?;
    if actual == expected {
        return Ok(());
    }
    Err(Error::unusable(
        Status::DigestMismatch,
        format!("{name} does not have the expected SHA-256"),
    )
    .detail(format!("expected {expected}\nactual   {actual}")))
}
