//! The two sources of an archive: the disk, and a release or its mirror.

use camino::Utf8Path;

use super::folder::{InstallFolder, Installed};
use super::release::{self, SUMS};
use crate::base::{Caller, Error, Next, Result, Settings, Status, input};

/// `digest` stands in for the one in the `SHA256SUMS` beside the archive.
pub fn from_archive(
    settings: &Settings,
    archive: &Utf8Path,
    digest: Option<String>,
) -> Result<Installed> {
    let name = archive.file_name().filter(|_| archive.is_file());
    let name = name.ok_or_else(|| {
        Error::usage(
            Status::BadInput,
            format!("--from names {archive}, which is not a file"),
        )
    })?;
    let digest = match digest {
        Some(digest) => digest,
        None => {
            let sums = archive.with_file_name(SUMS);
            let advice = "Put the release's SHA256SUMS beside the archive, or give --sha256.";
            release::listed_digest(
                &input::read(&sums).map_err(|error| error.detail(advice))?,
                sums.as_str(),
                name,
            )?
        }
    };
    release::require_digest(archive, name, &digest)?;
    InstallFolder::open(settings)?.install(archive, name)
}

pub fn from_release(
    settings: &Settings,
    caller: Caller,
    version: &str,
    mirror: Option<&str>,
    digest: Option<String>,
) -> Result<Installed> {
    let name = release::asset_name(version)?;
    let mirror = mirror.or(settings.env.get("AOCI_DRIVER_MIRROR"));
    let base = mirror.unwrap_or(release::OFFICIAL).trim();
    if !base.starts_with("https://") && !base.starts_with("http://") {
        let message = format!("the mirror {base} is not an http or https address");
        return Err(Error::usage(Status::BadInput, message)
            .detail("For a local file, give --from ARCHIVE."));
    }
    let url = format!("{}/v{version}", base.trim_end_matches('/'));
    #[cfg(feature = "download")]
    if !settings.offline {
        let folder = InstallFolder::open(settings)?;
        return super::download::install(folder, caller, &url, &name, digest);
    }
    #[cfg(not(feature = "download"))]
    let _ = (caller, digest);
    let reason = if settings.offline {
        "AOCI_DRIVER_OFFLINE is set"
    } else {
        "this build has no download feature"
    };
    Err(
        Error::unusable(Status::Offline, format!("cannot download aoci: {reason}"))
            .detail("Save these two files in one folder, and give the archive as FILE:")
            .detail(format!("{url}/{name}\n{url}/{SUMS}"))
            .next(Next::driver(["install-aoci", "--from", "FILE"])),
    )
}
