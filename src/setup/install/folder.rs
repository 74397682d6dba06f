//! The driver's own install folder: a new aoci is checked beside the old one, and then replaces it. Its digest is
//! pinned in the settings file.

use std::fs;
use std::time::Duration;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};

use super::archive;
use crate::aoci::binary;
use crate::base::{Error, Result, Settings, Status, Version, clock, files, settings};
use crate::store::Lock;

/// The install folder, held against other installers.
pub struct InstallFolder<'a> {
    settings: &'a Settings,
    settings_file: &'a Utf8Path,
    program: Utf8PathBuf,
    /// On the program's own disk, so that a rename is all that remains to do.
    staging: Utf8PathBuf,
    _lock: Lock,
}

pub struct Installed {
    pub path: Utf8PathBuf,
    pub version: Option<Version>,
    pub sha256: String,
    pub pinned_in: Utf8PathBuf,
}

impl<'a> InstallFolder<'a> {
    pub fn open(settings: &'a Settings) -> Result<Self> {
        let no_home = || {
            let message =
                "there is nowhere to install aoci: neither DSH_HOME nor a home folder is set";
            Error::unusable(Status::NoHome, message)
        };
        let dir = settings.install_dir.as_ref().ok_or_else(no_home)?;
        let settings_file = settings.file.as_ref().ok_or_else(no_home)?;
        let dir = camino::absolute_utf8(dir).with_context(|| format!("cannot resolve {dir}"))?;
        let lock = Lock::try_for(&dir.join(".lock"), Duration::from_secs(2)).map_err(|cause| {
            Error::from(cause)
                .detail("A sandbox may forbid this. Run install-aoci in an ordinary terminal.")
        })?;
        let _lock = lock.ok_or_else(|| {
            Error::no(
                Status::Busy,
                format!("another install-aoci is at work in {dir}"),
            )
        })?;
        let staging = dir.join(".staging");
        files::create_dir(&staging)?;
        Ok(Self {
            settings,
            settings_file,
            program: dir.join(binary::FILE_NAME),
            staging,
            _lock,
        })
    }

    /// Where a download of `name` collects. It stays until an install succeeds, so that a cut one can go on.
    #[cfg(feature = "download")]
    pub fn download_path(&self, name: &str) -> Utf8PathBuf {
        self.staging.join(format!("{name}.part"))
    }

    /// Installs the program in `archive`, whose digest the caller has checked.
    pub fn install(self, archive: &Utf8Path, name: &str) -> Result<Installed> {
        let staged = self.staging.join(binary::FILE_NAME);
        let outcome = archive::extract_program(archive, name, &staged)
            .and_then(|()| self.check_and_activate(&staged, name));
        // What cannot be removed now, such as a program that is still running, goes with a later install.
        let _ = if outcome.is_ok() {
            fs::remove_dir_all(&self.staging)
        } else {
            fs::remove_file(&staged)
        };
        outcome
    }

    fn check_and_activate(&self, staged: &Utf8Path, name: &str) -> Result<Installed> {
        let version = binary::ask_version(self.settings, staged)?;
        let minimum = &self.settings.min_version;
        if let Some(version) = version.as_ref().filter(|version| *version < minimum) {
            let message = format!("{name} holds aoci {version}, older than the minimum {minimum}");
            return Err(Error::unusable(Status::AociTooOld, message).detail(
                "Take a later version, or lower the minimum with AOCI_DRIVER_MIN_VERSION.",
            ));
        }
        let sha256 = files::sha256(staged)?;
        // The pin goes first, because it is the easier of the two to take back.
        let earlier_settings = files::read_if_present(self.settings_file)?;
        settings::update(self.settings_file, |keys| {
            keys.insert("binaryPath".into(), files::portable(&self.program).into());
            keys.insert("binarySha256".into(), sha256.as_str().into());
        })?;
        if let Err(cause) = self.replace_program(staged) {
            match earlier_settings {
                Some(bytes) => files::write(self.settings_file, bytes)?,
                None => files::remove_if_present(self.settings_file)?,
            }
            return Err(cause.into());
        }
        Ok(Installed {
            path: self.program.clone(),
            version,
            sha256,
            pinned_in: self.settings_file.to_owned(),
        })
    }

    fn replace_program(&self, staged: &Utf8Path) -> anyhow::Result<()> {
        let rename = |from: &Utf8Path, to: &Utf8Path| {
            files::rename(from.as_std_path(), to.as_std_path())
                .with_context(|| format!("cannot rename {from} to {to}"))
        };
        if !(cfg!(windows) && self.program.is_file()) {
            return rename(staged, &self.program);
        }
        // Windows lets a running program be renamed, but not replaced, and an editor may be serving from this one.
        let aside = self.staging.join(format!("earlier-{}", clock::now_ms()));
        rename(&self.program, &aside)?;
        rename(staged, &self.program).or_else(|cause| rename(&aside, &self.program).and(Err(cause)))
    }
}
