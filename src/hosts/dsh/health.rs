//! What `doctor` says about the bundle in each of DSH's profiles. It starts no DSH.

use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::cli::context::Context;
use crate::hosts::dsh::package;
use crate::hosts::dsh::profile::Profile;
use crate::setup::doctor::Check;

/// Nothing on a machine without DSH.
pub fn checks(ctx: &Context) -> Vec<Check> {
    let profiles = super::Home::of(&ctx.settings.env)
        .map(|home| Profile::all(&home.dir))
        .unwrap_or_default();
    // A profile that cannot be read is reported with those that have the bundle.
    let users = profiles.iter().filter(|profile| {
        !profile
            .manifest()
            .is_ok_and(|manifest| !manifest.has_bundle())
    });
    let checks: Vec<_> = users
        .map(|profile| Check::of("bundle", examine(profile), "Mend that file."))
        .collect();
    if checks.is_empty() && !profiles.is_empty() {
        let absent = Error::no(
            Status::BundleMissing,
            "not installed, so DSH's agents do not know of the driver",
        );
        return vec![Check::warning(
            "bundle",
            absent.next(Next::driver(["bundle", "install"])),
        )];
    }
    checks
}

fn examine(profile: &Profile) -> Result<String> {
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
    Ok(format!("current in profile {name}"))
}
