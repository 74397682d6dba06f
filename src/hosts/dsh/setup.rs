//! Installs the bundle into a DSH profile, and takes it out again.
//!
//! There is one copy, under DSH's home, and each profile links to it. So an upgrade rewrites that
//! copy and needs neither DSH nor pnpm.

use camino::{Utf8Path, Utf8PathBuf};

use super::home::Home;
use super::preset;
use super::profile::Profile;
use super::program::{self, Dsh, RowState};
use crate::base::{Environment, Error, Next, Program, Result, Status, files};
use crate::hosts::package;

pub struct Setup {
    home: Utf8PathBuf,
    /// `None` if DSH's command line was not found.
    dsh: Option<Dsh>,
    /// The folder of the one copy of the package.
    pub copy: Utf8PathBuf,
    pub profile: Profile,
}

/// What an install or an uninstall has done.
pub enum BundleChange {
    /// The bundle was added to the profile, or taken out of it.
    Made,
    /// Only the files were brought up to date.
    Updated,
    /// Everything was as wanted already.
    Unneeded,
    /// The user has to make the change, because only the Desktop app may write its profile. This is the command for
    /// the app's own `dsh`.
    ForAPerson(Next),
}

impl Setup {
    pub fn new(env: &Environment, profile: Option<&str>) -> Result<Self> {
        let unknown = "DSH's home is unknown: neither DSH_HOME nor HOME is set";
        let home = Home::of(env).ok_or(Error::usage(Status::NoDshHome, unknown))?;
        Ok(Self {
            profile: Profile::choose(&home.dir, profile.or(home.profile.as_deref()))?,
            copy: home.dir.join("aoci-driver").join("bundle"),
            dsh: Dsh::find(env, &home.dir),
            home: home.dir,
        })
    }

    /// `driver` is the program that the bundle's agents will run.
    pub fn install(&self, driver: &Utf8Path) -> Result<BundleChange> {
        let is_dependency = self.profile.manifest()?.has_bundle();
        let files_changed = package::write(&self.copy)?;
        let driver_changed = package::record_driver(&self.copy, driver)?;
        if !is_dependency || !self.profile.links_to(&self.copy) {
            let link = format!("link:{}", files::portable(&self.copy));
            return self.run_plugin_command("add", &link);
        }
        if files_changed || driver_changed {
            Ok(BundleChange::Updated)
        } else {
            Ok(BundleChange::Unneeded)
        }
    }

    pub fn uninstall(&self) -> Result<BundleChange> {
        if self.profile.manifest()?.has_bundle() {
            self.run_plugin_command("remove", package::NAME)
        } else {
            Ok(BundleChange::Unneeded)
        }
    }

    /// The names of the profiles that need the bundle's files.
    pub fn users(&self) -> Vec<String> {
        Profile::all(&self.home)
            .into_iter()
            .filter(Profile::may_use_bundle)
            .map(|profile| profile.name)
            .collect()
    }

    /// Removes the package and the agent preset. If someone has edited the preset, it stays and its folder is returned.
    pub fn remove_files(&self) -> Result<Option<Utf8PathBuf>> {
        files::remove_folder(&self.copy)?;
        preset::remove(&self.home)
    }

    /// Fails unless DSH will load the bundle at its next start. Returns true if DSH itself has confirmed that, and
    /// false if only the profile's manifest could be checked.
    pub fn check_composition(&self) -> Result<bool> {
        let name = &self.profile.name;
        let not_loaded = |cause: &str, remedy: &str| {
            let message = format!("the bundle is in profile {name}, but {cause}");
            Error::no(Status::BundleOff, message).detail(remedy)
        };
        if !self.profile.manifest()?.loads(package::NAME) {
            let remedy = "Switch it on in DSH's Plugins page.";
            return Err(not_loaded("DSH does not load it", remedy));
        }
        // No command prints the desktop profile's configuration.
        if self.profile.is_desktop() {
            return Ok(false);
        }
        let Some(dsh) = &self.dsh else {
            return Ok(false);
        };
        let row = format!(
            "the row `{}` in cordis.patch.yml of the profile or of {}",
            program::ROW_ID,
            self.home
        );
        match dsh.row_state(name)? {
            RowState::Active => Ok(true),
            RowState::Disabled => Err(not_loaded(
                "a patch disables it",
                &format!("Remove `disabled: true` from {row}."),
            )),
            RowState::Absent => Err(not_loaded(
                "the composed configuration lacks it",
                &format!("Look for {row}."),
            )),
        }
    }

    /// Runs `dsh plugin`, which runs `pnpm VERB OPERAND` in the profile.
    fn run_plugin_command(&self, verb: &str, operand: &str) -> Result<BundleChange> {
        let args = ["plugin", "--profile", &self.profile.name, verb, operand];
        let command = Next::new(Program::Other, ["dsh"]).words(args);
        if self.profile.is_desktop() {
            return Ok(BundleChange::ForAPerson(command));
        }
        let Some(dsh) = &self.dsh else {
            let message = format!("dsh is not on PATH, and has not run in {}", self.home);
            return Err(Error::unusable(Status::DshMissing, message)
                .line(
                    "Put it on PATH, or run this the way you start DSH: ",
                    command,
                )
                .detail("For the Desktop app, add --profile desktop."));
        };
        dsh.run(&args)?;
        Ok(BundleChange::Made)
    }
}
