//! DSH's home folder, and what the driver and dsh-aoci keep in it.

use camino::Utf8PathBuf;

use crate::base::{Environment, files};

/// Where dsh-aoci, another DSH plugin for aoci, looks for that program.
pub const PLUGIN_PROGRAMS: &[&str] = if cfg!(windows) {
    &["C:/aoci/bin/aoci.exe", "C:/aoci/aoci.exe"]
} else {
    &[]
};

#[derive(Debug)]
pub struct Home {
    pub dir: Utf8PathBuf,
    /// The profile that the caller runs in. A profile is one of DSH's named sets of plugins and settings.
    pub profile: Option<String>,
}

impl Home {
    /// `DSH_HOME`, else `.dsh` in the home folder.
    pub fn of(env: &Environment) -> Option<Self> {
        let dir = match env.get("DSH_HOME") {
            Some(named) => env.expand(named),
            None => env.home()?.join(".dsh"),
        };
        let profile = env.get("DSH_PROFILE").filter(|name| is_profile_name(name));
        Some(Self {
            dir: camino::absolute_utf8(dir).ok()?,
            profile: profile.map(str::to_owned),
        })
    }

    pub fn settings_file(&self) -> Utf8PathBuf {
        self.dir.join("aoci-driver.json")
    }

    /// Where `install-aoci` puts aoci.
    pub fn aoci_folder(&self) -> Utf8PathBuf {
        self.dir.join("aoci-driver").join("bin")
    }

    pub fn hook_failure_file(&self) -> Utf8PathBuf {
        self.dir.join("aoci-driver").join("hook-failure.json")
    }

    /// The folder for the driver's state outside repositories, for the caller's profile. dsh-aoci uses the same one.
    pub fn state_root(&self) -> Utf8PathBuf {
        self.state_root_of(self.profile.as_deref())
    }

    /// Every state root: first that of a caller with no profile, and then one for each profile.
    pub fn state_roots(&self) -> Vec<Utf8PathBuf> {
        let mut roots = vec![self.state_root_of(None)];
        for profile in files::names_in(&self.dir.join("profiles")) {
            roots.push(self.state_root_of(Some(&profile)));
        }
        roots
    }

    fn state_root_of(&self, profile: Option<&str>) -> Utf8PathBuf {
        let base = match profile {
            Some(profile) => self.dir.join("profiles").join(profile),
            None => self.dir.clone(),
        };
        base.join("state").join("aoci")
    }
}

/// True if dsh-aoci accepts `name` as a profile's name. We apply the same rule so that we find the same state root.
pub fn is_profile_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}
