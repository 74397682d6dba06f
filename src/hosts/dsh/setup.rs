//! Installs the bundle into a DSH profile, and takes it out again.
//!
//! There is one copy, under DSH's home, and each profile links to it. So an upgrade rewrites that
//! copy and needs neither DSH nor pnpm.

use camino::{Utf8Path, Utf8PathBuf};

use super::home::Home;
use super::preset;
use super::profile::Profile;
use super::program::{self, Dsh, Row};
use crate::base::{Environment, Error, Next, Program, Result, Status, files};
use crate::hosts::package;

pub struct Setup {
    home: Utf8PathBuf,
    dsh: Option<Dsh>,
    pub copy: Utf8PathBuf,
    pub profile: Profile,
}

pub enum BundleChange {
    Made,
    /// Only the files were brought up to date.
    Updated,
    Unneeded,
    /// The Desktop app manages its own profile. This is the command for its own `dsh`.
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
        let Self { profile, copy, .. } = self;
        let is_listed = profile.manifest()?.has_bundle();
        let is_changed = package::write(copy)? | package::record_driver(copy, driver)?;
        match is_listed && profile.links_to(copy) {
            false => self.plugin("add", &format!("link:{}", files::portable(copy))),
            true if is_changed => Ok(BundleChange::Updated),
            true => Ok(BundleChange::Unneeded),
        }
    }

    pub fn uninstall(&self) -> Result<BundleChange> {
        match self.profile.manifest()?.has_bundle() {
            true => self.plugin("remove", package::NAME),
            false => Ok(BundleChange::Unneeded),
        }
    }

    /// The names of the profiles that need the bundle's files.
    pub fn users(&self) -> Vec<String> {
        let users = Profile::all(&self.home)
            .into_iter()
            .filter(Profile::may_use_bundle);
        users.map(|profile| profile.name).collect()
    }

    /// Returns the preset's folder if that was kept, because someone has edited it.
    pub fn remove_files(&self) -> Result<Option<Utf8PathBuf>> {
        files::remove_folder(&self.copy)?;
        preset::remove(&self.home)
    }

    /// Fails unless DSH will load the bundle at its next start. Returns whether DSH itself could be asked.
    pub fn check_composition(&self) -> Result<bool> {
        let name = &self.profile.name;
        let off = |cause| {
            Error::no(
                Status::BundleOff,
                format!("the bundle is in profile {name}, but {cause}"),
            )
        };
        if !self.profile.manifest()?.loads(package::NAME) {
            return Err(off("DSH does not load it").detail("Switch it on in DSH's Plugins page."));
        }
        // No command prints the desktop profile's configuration.
        let Some(dsh) = self.dsh.as_ref().filter(|_| !self.profile.is_desktop()) else {
            return Ok(false);
        };
        let (cause, remedy) = match dsh.row(name)? {
            Row::Active => return Ok(true),
            Row::Disabled => ("a patch disables it", "Remove `disabled: true` from"),
            Row::Absent => ("the composed configuration lacks it", "Look for"),
        };
        let places = format!("cordis.patch.yml of the profile or of {}", self.home);
        Err(off(cause).detail(format!("{remedy} the row `{}` in {places}.", program::ROW)))
    }

    /// Has `dsh` run `pnpm VERB OPERAND` in the profile.
    fn plugin(&self, verb: &str, operand: &str) -> Result<BundleChange> {
        let args = ["plugin", "--profile", &self.profile.name, verb, operand];
        let command = Next::new(Program::Other, ["dsh"]).words(args);
        match &self.dsh {
            _ if self.profile.is_desktop() => Ok(BundleChange::ForAPerson(command)),
            Some(dsh) => dsh.run(&args).map(|_| BundleChange::Made),
            None => {
                let message = format!("dsh is not on PATH, and has not run in {}", self.home);
                Err(Error::unusable(Status::DshMissing, message)
                    .line(
                        "Put it on PATH, or run this the way you start DSH: ",
                        command,
                    )
                    .detail("For the Desktop app, add --profile desktop."))
            }
        }
    }
}
