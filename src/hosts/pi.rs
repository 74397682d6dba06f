//! Pi, which loads the bundle's package from its folder of extensions.

use camino::{Utf8Path, Utf8PathBuf};

use super::package;
use super::setup::{self, Defect, Outcome, Setup};
use crate::base::{Environment, Error, Result, Status, files};

pub struct Pi {
    home: Utf8PathBuf,
}

impl Pi {
    pub fn of(env: &Environment) -> Result<Self> {
        let home = setup::home(env, "PI_CODING_AGENT_DIR", ".pi/agent")?;
        Ok(Self { home })
    }
}

impl Setup for Pi {
    fn home(&self) -> &Utf8Path {
        &self.home
    }

    fn place(&self) -> Utf8PathBuf {
        self.home.join("extensions").join("aoci-driver")
    }

    fn is_installed(&self) -> Result<bool> {
        Ok(package::recorded_driver(&self.place()).is_some())
    }

    fn install(&self, driver: &Utf8Path) -> Result<Outcome> {
        let folder = self.place();
        if !self.is_installed()? && !files::names_in(&folder).is_empty() {
            let message = format!("{folder} holds an extension that the driver did not write");
            return Err(Error::usage(Status::WouldOverwrite, message).detail("Move it away."));
        }
        // The record goes first, so that a copy that was cut short is known to be ours.
        let has_changed = package::record_driver(&folder, driver)? | package::write(&folder)?;
        Ok(Outcome {
            has_changed,
            kept: None,
        })
    }

    fn uninstall(&self) -> Result<Outcome> {
        let (folder, has_changed) = (self.place(), self.is_installed()?);
        if has_changed {
            package::remove(&folder)?;
        }
        Ok(Outcome {
            has_changed,
            kept: folder.exists().then_some(folder),
        })
    }

    fn defect(&self) -> Result<Option<Defect>> {
        if !package::compare(&self.place())?.is_empty() {
            return Ok(Some(Defect::Outdated));
        }
        let gone = package::recorded_driver(&self.place()).filter(|driver| !driver.is_file());
        Ok(gone.map(Defect::DriverGone))
    }
}
