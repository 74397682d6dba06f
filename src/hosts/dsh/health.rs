//! What `doctor` says about the bundle in each of DSH's profiles. It starts no DSH.

use super::home::Home;
use super::profile::Profile;
use crate::base::{Error, Next, Result, Status};
use crate::hosts::package;

/// For each profile that uses the bundle, its name or what is wrong there.
pub fn examine(home: &Home) -> Vec<Result<String>> {
    let profiles = Profile::all(&home.dir);
    let users = profiles.iter().filter(|profile| profile.may_use_bundle());
    let mut examined: Vec<_> = users.map(examine_one).collect();
    if examined.is_empty() && !profiles.is_empty() {
        let absent = Error::no(
            Status::BundleMissing,
            "not installed, so DSH's agents do not know of the driver",
        );
        examined.push(Err(absent.next(Next::driver(["bundle", "install"]))));
    }
    examined
}

fn examine_one(profile: &Profile) -> Result<String> {
    let (name, dir) = (&profile.name, profile.package_dir());
    let fault = |cause: &str| Error::no(Status::BundleBroken, format!("in profile {name} {cause}"));
    let install = Next::driver(["bundle", "install", "--profile", name]);
    if !profile.manifest()?.loads(package::NAME) {
        return Err(fault("it is switched off").detail("Switch it on in DSH's Plugins page."));
    }
    if !package::compare(&dir)?.is_empty() {
        return Err(fault("its files are not those of this aoci-driver").next(install));
    }
    if let Some(driver) = package::recorded_driver(&dir).filter(|driver| !driver.is_file()) {
        return Err(fault(&format!("it names {driver}, which is gone")).next(install));
    }
    Ok(name.clone())
}
