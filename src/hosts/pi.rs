//! Sets up the Pi coding agent, by copying the bundle's package into its folder of extensions.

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
        // The record is written first, so that the next install recognises an interrupted one as ours.
        let driver_changed = package::record_driver(&folder, driver)?;
        let files_changed = package::write(&folder)?;
        Ok(Outcome {
            has_changed: driver_changed || files_changed,
            kept: None,
        })
    }

    fn uninstall(&self) -> Result<Outcome> {
        let folder = self.place();
        let was_installed = self.is_installed()?;
        if was_installed {
            package::remove(&folder)?;
        }
        Ok(Outcome {
            has_changed: was_installed,
            kept: folder.exists().then_some(folder),
        })
    }

    fn defect(&self) -> Result<Option<Defect>> {
        let folder = self.place();
        if !package::compare(&folder)?.is_empty() {
            return Ok(Some(Defect::Outdated));
        }
        if let Some(driver) = package::recorded_driver(&folder)
            && !driver.is_file()
        {
            return Ok(Some(Defect::DriverGone(driver)));
        }
        Ok(None)
    }
}
