//! What `doctor` says about the bundle in each of DSH's profiles. It starts no DSH.

use super::home::Home;
use super::profile::Profile;
use crate::base::{Error, Next, Result, Status};
use crate::hosts::package;

/// One result for each profile that uses the bundle: its name if all is well, or else what is wrong there.
/// If DSH has profiles and none uses the bundle, the only result says so.
pub fn examine(home: &Home) -> Vec<Result<String>> {
    let profiles = Profile::all(&home.dir);
    let mut results = Vec::new();
    for profile in &profiles {
        if profile.may_use_bundle() {
            results.push(examine_profile(profile));
        }
    }
    if results.is_empty() && !profiles.is_empty() {
        let not_installed = Error::no(
            Status::BundleMissing,
            "not installed, so DSH's agents do not know of the driver",
        );
        results.push(Err(not_installed.next(Next::driver(["bundle", "install"]))));
    }
    results
}

fn examine_profile(profile: &Profile) -> Result<String> {
    let name = &profile.name;
    let package_dir = profile.package_dir();
    let broken =
        |cause: &str| Error::no(Status::BundleBroken, format!("in profile {name} {cause}"));
    let reinstall = Next::driver(["bundle", "install", "--profile", name]);

    if !profile.manifest()?.loads(package::NAME) {
        return Err(broken("it is switched off").detail("Switch it on in DSH's Plugins page."));
    }
    if !package::compare(&package_dir)?.is_empty() {
        return Err(broken("its files are not those of this aoci-driver").next(reinstall));
    }
    if let Some(driver) = package::recorded_driver(&package_dir)
        && !driver.is_file()
    {
        return Err(broken(&format!("it names {driver}, which is gone")).next(reinstall));
    }
    Ok(name.clone())
}
