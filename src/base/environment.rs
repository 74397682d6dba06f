//! The process's variables, read once, and the part of them that a child may see.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::Context;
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

/// `GIT_DIR`, `GIT_INDEX_FILE` and the like are left out on purpose: a Git hook sets them for its own repository.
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

    /// Replaces a leading `~` with the home folder. No shell does that inside quotes, and Windows shells never do.
    pub fn expand(&self, path: impl AsRef<str>) -> Utf8PathBuf {
        let path = path.as_ref();
        let (first, rest) = path.split_once(['/', '\\']).unwrap_or((path, ""));
        match self.home() {
            Some(home) if first == "~" && rest.is_empty() => home.into(),
            Some(home) if first == "~" => home.join(rest),
            _ => path.into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_os_str()))
    }

    /// The variables that are always forwarded, plus the variables named in `extra`.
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
        self.which_all(program)?.next()
    }

    fn which_all(&self, program: &str) -> Option<impl Iterator<Item = Utf8PathBuf>> {
        let folders =
            std::env::split_paths(self.raw("PATH")?).filter(|folder| folder.is_absolute());
        let path = std::env::join_paths(folders).ok()?;
        // An empty list would stand for the working directory.
        if path.is_empty() {
            return None;
        }
        let found = which::which_in_global(program, Some(path)).ok()?;
        Some(found.filter_map(|path| path.try_into().ok()))
    }

    /// The path of the running program, for a host or a user to run later.
    ///
    /// Package managers keep each version in a folder of its own, and move a link when they upgrade. So a link that
    /// leads to this program is preferred to the real path: one on PATH, or else the one that it was started by.
    pub fn this_program(&self) -> anyhow::Result<Utf8PathBuf> {
        let real = std::env::current_exe()
            .and_then(files::real_path)
            .context("cannot find this program")?;
        let typed = std::env::args_os().next().unwrap_or_default();
        let typed = Utf8PathBuf::try_from(typed).unwrap_or_default();

        let mut candidates = Vec::new();
        for name in [
            env!("CARGO_PKG_NAME"),
            typed.file_name().unwrap_or_default(),
        ] {
            candidates.extend(self.which_all(name).into_iter().flatten());
        }
        candidates.extend(camino::absolute_utf8(&typed));
        let is_link_to_us = |path: &Utf8PathBuf| {
            // A path with `..` stops working when the folder that it passes through is removed.
            let is_direct = !path.components().any(|part| part.as_str() == "..");
            is_direct && *path != real && files::real_path(path).is_ok_and(|target| target == real)
        };
        Ok(candidates.into_iter().find(is_link_to_us).unwrap_or(real))
    }
}
