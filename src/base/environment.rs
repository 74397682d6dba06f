//! The process's variables, read once, and the part of them that a child may see.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use camino::{Utf8Path, Utf8PathBuf};

use super::files;

/// What aoci and Git need to find programs, configuration and temporary space, on any system.
#[rustfmt::skip]
const FORWARDED: &[&str] = &[
    "PATH", "HOME", "USER", "LOGNAME", "TMPDIR", "TZ", "LANG", "LANGUAGE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
    "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "TEMP", "TMP", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "APPDATA",
    "LOCALAPPDATA", "PROGRAMDATA", "COMSPEC", "PATHEXT", "NUMBER_OF_PROCESSORS", "PROCESSOR_ARCHITECTURE",
    "GIT_EXEC_PATH", "SUDO_UID",
];

/// `GIT_DIR` and its kin are left out on purpose: a hook sets them for its own repository.
const FORWARDED_PREFIXES: &[&str] = &["AOCI_", "LC_", "GIT_CONFIG_"];

#[derive(Clone, Debug, Default)]
pub struct Environment(Vec<(String, OsString)>);

impl Environment {
    pub fn of_process() -> Self {
        Self(
            std::env::vars_os()
                .filter_map(|(name, value)| Some((name.into_string().ok()?, value)))
                .collect(),
        )
    }

    /// A variable's value. A blank one counts as unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.raw(name)?
            .to_str()
            .map(str::trim)
            .filter(|value| !value.is_empty())
    }

    fn raw(&self, name: &str) -> Option<&OsStr> {
        let same = |key: &str| key == name || (cfg!(windows) && key.eq_ignore_ascii_case(name));
        self.0
            .iter()
            .find(|(key, _)| same(key))
            .map(|(_, value)| value.as_os_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.retain(|(key, _)| !key.eq_ignore_ascii_case(name));
        self.0.push((name.to_owned(), value.into()));
    }

    pub fn home(&self) -> Option<&Utf8Path> {
        self.get("USERPROFILE").or(self.get("HOME")).map(Into::into)
    }

    /// `path` with the home folder for a leading `~`, which no shell expands in quotes, and Windows' never.
    pub fn expand(&self, path: impl AsRef<str>) -> Utf8PathBuf {
        let path = path.as_ref();
        match (
            path.split_once(['/', '\\']).unwrap_or((path, "")),
            self.home(),
        ) {
            (("~", ""), Some(home)) => home.into(),
            (("~", rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_os_str()))
    }

    /// The whitelist, plus the variables named in `extra`.
    pub fn for_child(&self, extra: &[String]) -> Self {
        let forwarded = |name: &str| {
            let name = name.to_ascii_uppercase();
            FORWARDED.contains(&name.as_str())
                || FORWARDED_PREFIXES
                    .iter()
                    .any(|prefix| name.starts_with(prefix))
                || extra.iter().any(|extra| extra.eq_ignore_ascii_case(&name))
        };
        Self(
            self.0
                .iter()
                .filter(|(name, _)| forwarded(name))
                .cloned()
                .collect(),
        )
    }

    /// Takes the folders at or below `tree`, which is a real path, out of PATH.
    pub fn drop_from_path(&mut self, tree: &Utf8Path) {
        let is_inside = |folder: &PathBuf| {
            folder.starts_with(tree)
                || files::real_path(folder).is_ok_and(|real| real.starts_with(tree))
        };
        let folders = std::env::split_paths(self.raw("PATH").unwrap_or_default());
        let kept = std::env::join_paths(folders.filter(|folder| !is_inside(folder)));
        self.set("PATH", kept.unwrap_or_default());
    }

    /// Finds a program on PATH. Relative folders are skipped, so the working directory never supplies one.
    pub fn which(&self, program: &str) -> Option<Utf8PathBuf> {
        let folders =
            std::env::split_paths(self.raw("PATH")?).filter(|folder| folder.is_absolute());
        // An empty list would stand for the working directory.
        let path = std::env::join_paths(folders)
            .ok()
            .filter(|path| !path.is_empty())?;
        which::which_in_global(program, Some(path))
            .ok()?
            .next()?
            .try_into()
            .ok()
    }
}
