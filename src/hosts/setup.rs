//! Setting up a host that needs only files in its home folder. DSH needs more, which is in `dsh/setup.rs`.

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Environment, Error, Result, Status};

pub trait Setup {
    /// The host's own folder, which exists once the host has run.
    fn home(&self) -> &Utf8Path;

    /// The file or folder that makes the host run the driver.
    fn place(&self) -> Utf8PathBuf;

    /// Whether anything of ours is there.
    fn is_installed(&self) -> Result<bool>;

    /// `driver` is the program that the host will run.
    fn install(&self, driver: &Utf8Path) -> Result<Outcome>;

    fn uninstall(&self) -> Result<Outcome>;

    /// What keeps an installation from working.
    fn defect(&self) -> Result<Option<Defect>>;
}

#[derive(Default)]
pub struct Outcome {
    pub has_changed: bool,
    /// A file that was left as it is, because someone else wrote or edited it.
    pub kept: Option<Utf8PathBuf>,
}

pub enum Defect {
    /// It is not what this release installs.
    Outdated,
    /// It runs the driver at this path, where there is no file.
    DriverGone(Utf8PathBuf),
    /// This key of the host's settings turns hooks off.
    SwitchedOff(&'static str),
}

/// The folder that `variable` names, else `usual` in the home folder.
pub(super) fn home(env: &Environment, variable: &str, usual: &str) -> Result<Utf8PathBuf> {
    let named = env.get(variable).map(|named| env.expand(named));
    let folder = named.or_else(|| Some(env.home()?.join(usual)));
    let unknown = format!("the host's folder is unknown: neither {variable} nor HOME is set");
    folder
        .and_then(|folder| camino::absolute_utf8(folder).ok())
        .ok_or(Error::usage(Status::NoHome, unknown))
}
