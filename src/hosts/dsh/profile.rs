//! DSH's profiles, and what each holds of the bundle. Only DSH itself writes them.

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
    /// Whether pnpm was told to install the bundle.
    pub fn has_bundle(&self) -> bool {
        self.dependencies.contains_key(package::NAME)
    }

    /// Whether DSH loads `bundle` at boot. Its Plugins page switches an installed one off by unlisting it.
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

    /// The profiles that exist, by name.
    pub fn all(home: &Utf8Path) -> Vec<Self> {
        let names = files::names_in(&home.join("profiles"));
        let all = names.iter().map(|name| Self::new(home, name));
        all.filter(Self::exists).collect()
    }

    /// The profile `named`; else `web`, or `desktop` on a machine that has only the app.
    pub fn choose(home: &Utf8Path, named: Option<&str>) -> Result<Self> {
        let Some(name) = named else {
            let (web, desktop) = (Self::new(home, WEB), Self::new(home, DESKTOP));
            return Ok(if desktop.exists() && !web.exists() {
                desktop
            } else {
                web
            });
        };
        let is_desktop = name.eq_ignore_ascii_case(DESKTOP);
        let profile = Self::new(home, if is_desktop { DESKTOP } else { name });
        if is_profile_name(name)
            && (profile.exists() || profile.is_desktop() || TEMPLATES.contains(&name))
        {
            return Ok(profile);
        }
        // DSH would take a typing mistake for a new, empty profile.
        let all = Self::all(home);
        let known = all
            .iter()
            .map(|profile| profile.name.as_str())
            .chain(TEMPLATES)
            .chain([DESKTOP]);
        let advice = match text::nearest(name, known) {
            Some(meant) => format!("Did you mean {meant}?"),
            None => "Create it with DSH first.".to_owned(),
        };
        Err(Error::usage(
            Status::NoSuchProfile,
            format!("DSH has no profile \"{name}\" in {home}"),
        )
        .detail(advice))
    }

    pub fn is_desktop(&self) -> bool {
        self.name == DESKTOP
    }

    fn exists(&self) -> bool {
        self.dir.join("package.json").is_file()
    }

    /// Empty for a profile that DSH has yet to make.
    pub fn manifest(&self) -> Result<ProfileManifest> {
        let path = self.dir.join("package.json");
        if self.exists() {
            input::parse_json(&input::read(&path)?, path.as_str())
        } else {
            Ok(ProfileManifest::default())
        }
    }

    /// DSH does not boot with a link that leads nowhere, so an unreadable profile counts as a user.
    pub fn may_use_bundle(&self) -> bool {
        self.manifest()
            .ok()
            .is_none_or(|manifest| manifest.has_bundle())
    }

    /// Where DSH loads the bundle from.
    pub fn package_dir(&self) -> Utf8PathBuf {
        self.dir.join("node_modules").join(package::NAME)
    }

    /// Whether the profile's package is a link to `copy`.
    pub fn links_to(&self, copy: &Utf8Path) -> bool {
        files::real_path(self.package_dir())
            .is_ok_and(|target| files::real_path(copy).is_ok_and(|copy| copy == target))
    }
}
