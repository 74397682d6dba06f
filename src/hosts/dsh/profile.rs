//! Reads DSH's profiles, which are its named sets of plugins and settings. Only DSH itself writes them.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;

use super::home::is_profile_name;
use crate::base::{Error, Result, Status, files, input, text};
use crate::hosts::package;

/// The Desktop app's own profile, which it locks while it runs and the npm CLI refuses.
const DESKTOP: &str = "desktop";
const WEB: &str = "web";
/// Profiles that every DSH makes from a template on first use.
const TEMPLATES: [&str; 2] = [WEB, "headless"];

#[derive(Debug)]
pub struct Profile {
    pub name: String,
    dir: Utf8PathBuf,
}

/// A profile's `package.json`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct ProfileManifest {
    dependencies: BTreeMap<String, String>,
    dsh: serde_json::Value,
}

impl ProfileManifest {
    /// True if our bundle is among the profile's dependencies.
    pub fn has_bundle(&self) -> bool {
        self.dependencies.contains_key(package::NAME)
    }

    /// True if DSH loads `bundle` at boot. DSH's Plugins page switches an installed bundle off by taking it out of
    /// this list.
    pub fn loads(&self, bundle: &str) -> bool {
        self.dsh["profile"]["bundles"]
            .as_array()
            .is_some_and(|bundles| bundles.iter().any(|name| name == bundle))
    }
}

impl Profile {
    fn new(home: &Utf8Path, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            dir: home.join("profiles").join(name),
        }
    }

    /// The profiles that exist, sorted by name.
    pub fn all(home: &Utf8Path) -> Vec<Self> {
        let names = files::names_in(&home.join("profiles"));
        names
            .iter()
            .map(|name| Self::new(home, name))
            .filter(Self::exists)
            .collect()
    }

    /// The profile that the user has named, or else the default one.
    pub fn choose(home: &Utf8Path, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else {
            return Ok(Self::default_in(home));
        };
        if name.eq_ignore_ascii_case(DESKTOP) {
            return Ok(Self::new(home, DESKTOP));
        }
        let profile = Self::new(home, name);
        if is_profile_name(name) && (profile.exists() || TEMPLATES.contains(&name)) {
            return Ok(profile);
        }
        // Any other name is refused, because DSH would make a new, empty profile for a typing mistake.
        Err(Self::no_such_profile(home, name))
    }

    /// `web`, or `desktop` on a machine that has only the app.
    fn default_in(home: &Utf8Path) -> Self {
        let web = Self::new(home, WEB);
        let desktop = Self::new(home, DESKTOP);
        if desktop.exists() && !web.exists() {
            desktop
        } else {
            web
        }
    }

    fn no_such_profile(home: &Utf8Path, name: &str) -> Error {
        let existing = Self::all(home);
        let valid_names = existing
            .iter()
            .map(|profile| profile.name.as_str())
            .chain(TEMPLATES)
            .chain([DESKTOP]);
        let advice = match text::nearest(name, valid_names) {
            Some(nearest) => format!("Did you mean {nearest}?"),
            None => "Create it with DSH first.".to_owned(),
        };
        let message = format!("DSH has no profile \"{name}\" in {home}");
        Error::usage(Status::NoSuchProfile, message).detail(advice)
    }

    pub fn is_desktop(&self) -> bool {
        self.name == DESKTOP
    }

    fn exists(&self) -> bool {
        self.dir.join("package.json").is_file()
    }

    /// The manifest is empty if DSH has not made the profile yet.
    pub fn manifest(&self) -> Result<ProfileManifest> {
        let path = self.dir.join("package.json");
        if self.exists() {
            input::parse_json(&input::read(&path)?, path.as_str())
        } else {
            Ok(ProfileManifest::default())
        }
    }

    /// True if the profile depends on the bundle, or if its manifest cannot be read. In doubt the bundle's files have
    /// to stay, because DSH does not boot with a broken link to them.
    pub fn may_use_bundle(&self) -> bool {
        match self.manifest() {
            Ok(manifest) => manifest.has_bundle(),
            Err(_) => true,
        }
    }

    /// Where DSH loads the bundle from.
    pub fn package_dir(&self) -> Utf8PathBuf {
        self.dir.join("node_modules").join(package::NAME)
    }

    /// True if the profile's package is a link to `folder`.
    pub fn links_to(&self, folder: &Utf8Path) -> bool {
        let Ok(target) = files::real_path(self.package_dir()) else {
            return false;
        };
        files::real_path(folder).is_ok_and(|real_folder| real_folder == target)
    }
}
