//! The files that aoci governs, each with its role and fingerprint.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use camino::Utf8Path;

use super::baseline::{Fingerprint, is_binary};
use super::config::Config;
use super::scope;
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::generation;

pub struct Source {
    pub fingerprint: Fingerprint,
    /// Why no model could write an entry for it.
    pub unreadable: Option<&'static str>,
}

pub type Inventory = BTreeMap<String, Source>;

pub fn take(root: &Utf8Path, config: &Config) -> Outcome<Inventory> {
    let mut inventory = Inventory::new();
    let mut paths = list(root, config)?;
    if scope::has_index_rules(config) || !config.strings(scope::OPT_IN).is_empty() {
        let ignored = ignored(root).into_iter();
        paths.extend(ignored.filter(|path| {
            scope::is_indexed_by_user(config, path) || scope::is_opted_in(config, path)
        }));
    }
    for path in paths {
        let role = scope::role(config, &path);
        let file = on_disk(root, &path);
        if role == "exclude" || !file.symlink_metadata().is_ok_and(|data| data.is_file()) {
            continue;
        }
        let Ok(bytes) = fs::read(file) else { continue };
        let unreadable = match bytes.len() {
            0 => Some("empty"),
            _ if is_binary(&bytes) => Some("binary"),
            size => (size > 1 << 20).then_some("oversize"),
        };
        let fingerprint = Fingerprint::of(role, &bytes);
        inventory.insert(
            path,
            Source {
                fingerprint,
                unreadable,
            },
        );
    }
    Ok(inventory)
}

/// The files that Git ignores. aoci asks only at the top of a repository.
pub fn ignored(root: &Utf8Path) -> Vec<String> {
    if !root.join(".git").exists() {
        return Vec::new();
    }
    let arguments = [
        "ls-files",
        "-z",
        "--others",
        "--ignored",
        "--exclude-standard",
    ];
    let listing = git(root, &arguments).unwrap_or_default();
    listing.split_terminator('\0').map(String::from).collect()
}

/// aoci reads a file whose name is not UTF-8, and reports it with U+FFFD for those bytes.
fn on_disk(root: &Utf8Path, path: &str) -> PathBuf {
    let named = root.join(path);
    if path.contains(char::REPLACEMENT_CHARACTER) {
        for sibling in fs::read_dir(named.with_file_name(""))
            .into_iter()
            .flatten()
            .flatten()
        {
            if named.file_name() == Some(&sibling.file_name().to_string_lossy()) {
                return sibling.path();
            }
        }
    }
    named.into()
}

/// Changes when a file is added, removed or first edited; cheaper than an inventory.
pub fn work_tree_stamp(root: &Utf8Path) -> String {
    sha256(git(root, &["status", "--porcelain", "--untracked-files=all"]).unwrap_or_default())
}

/// The files below `root`, as Git lists them where there is a repository.
fn list(root: &Utf8Path, config: &Config) -> Outcome<Vec<String>> {
    if root.join(".git").exists() {
        return list_repository(root, "", config);
    }
    let (mut paths, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        let children = root.join(&folder).read_dir_utf8();
        for child in children.into_iter().flatten().flatten() {
            let path = format!("{folder}{}", child.file_name());
            if !child.file_type().is_ok_and(|kind| kind.is_dir()) {
                paths.push(path);
            } else if generation::is_late() && child.path().join(".git").exists() {
                paths.extend(list_repository(root, &(path + "/"), config)?);
            } else if child.file_name() != ".git" {
                folders.push(path + "/");
            }
        }
    }
    Ok(paths)
}

/// The files of the repository at `prefix`, named from `root`.
fn list_repository(root: &Utf8Path, prefix: &str, config: &Config) -> Outcome<Vec<String>> {
    let arguments = [
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
    ];
    let listing = git(&root.join(prefix), &arguments)?;
    let mut paths = Vec::new();
    for name in listing.split_terminator('\0') {
        let path = format!("{prefix}{name}");
        // Git ends the name of an untracked repository with a slash, and that of a submodule without.
        let is_submodule = !name.ends_with('/') && root.join(&path).is_dir();
        if is_submodule && config.recurses_submodules() && root.join(&path).join(".git").exists() {
            paths.extend(list_repository(root, &(path + "/"), config)?);
        } else {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// The folders, each with its slash, of the submodules that would be read but are not checked out.
pub fn absent_submodules(root: &Utf8Path, config: &Config) -> Vec<String> {
    let mut folders = Vec::new();
    if config.recurses_submodules() {
        for path in list(root, config).unwrap_or_default() {
            if root.join(&path).is_dir() && !path.ends_with('/') {
                folders.push(path + "/");
            }
        }
    }
    folders
}

fn git(root: &Utf8Path, args: &[&str]) -> Outcome<String> {
    let output = Command::new("git")
        .args(args)
        .current_dir(root)
        .env("GIT_OPTIONAL_LOCKS", "0")
        .output();
    match output {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(_) => Err(Failure::new("config", "safe_inventory_git_query_failed")),
        Err(_) => Err(Failure::new("config", "safe_inventory_git_unavailable")),
    }
}
