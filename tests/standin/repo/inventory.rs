//! The files that aoci governs, each with its role and fingerprint.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use camino::Utf8Path;

use super::baseline::{Fingerprint, is_binary};
use super::config::Config;
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};

const TEST_DATA: [&str; 4] = ["testdata", "fixtures", "golden", "snapshots"];
const TEST_ENDINGS: [&str; 7] = [
    "_test.go", "_test.py", "_test.sh", ".test.js", ".test.ts", ".spec.js", ".spec.ts",
];

pub struct Source {
    pub fingerprint: Fingerprint,
    /// Why no model could write an entry for it.
    pub unreadable: Option<&'static str>,
}

pub type Inventory = BTreeMap<String, Source>;

pub fn take(root: &Utf8Path, config: &Config) -> Outcome<Inventory> {
    let (folders, names) = (
        config.strings("exclude_dirs"),
        config.strings("exclude_files"),
    );
    let mut inventory = Inventory::new();
    for path in list(root)? {
        let mut parents: Vec<&str> = path.split('/').collect();
        let name = parents.pop().unwrap_or_default();
        if parents
            .iter()
            .any(|folder| *folder == ".aoci" || folders.contains(folder))
            || name == ".env"
            || names
                .iter()
                .any(|pattern| glob(pattern.as_bytes(), name.as_bytes()))
        {
            continue;
        }
        let role = role(config, &path, &parents, name);
        let file = root.join(&path);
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

/// Changes when a file is added, removed or first edited; cheaper than an inventory.
pub fn work_tree_stamp(root: &Utf8Path) -> String {
    sha256(git(root, &["status", "--porcelain", "--untracked-files=all"]).unwrap_or_default())
}

fn role<'a>(config: &'a Config, path: &str, parents: &[&str], name: &str) -> &'a str {
    let rules = config.list("managed_scope.rules");
    let rule = rules.iter().rev().find(|rule| {
        glob(
            rule["pattern"].as_str().unwrap_or_default().as_bytes(),
            path.as_bytes(),
        )
    });
    if let Some(rule) = rule {
        rule["action"].as_str().unwrap_or("index")
    } else if config.get("managed_scope.profile") != "production" {
        "index"
    } else if parents.iter().any(|folder| TEST_DATA.contains(folder)) || name.ends_with(".snap") {
        "exclude"
    } else if parents.contains(&"tests") || TEST_ENDINGS.iter().any(|end| name.ends_with(end)) {
        "observe"
    } else {
        "index"
    }
}

fn glob(pattern: &[u8], text: &[u8]) -> bool {
    let skips = |rest: &[u8], most: usize| (0..=most).any(|skip| glob(rest, &text[skip..]));
    match (pattern, text) {
        ([b'*', b'*', b'/', rest @ ..], _) if glob(rest, text) => true,
        ([b'*', b'*', rest @ ..], _) => skips(rest, text.len()),
        ([b'*', rest @ ..], _) => skips(
            rest,
            text.iter().position(|&b| b == b'/').unwrap_or(text.len()),
        ),
        ([wanted, rest @ ..], [found, tail @ ..]) => {
            (wanted == found || (*wanted == b'?' && *found != b'/')) && glob(rest, tail)
        }
        _ => pattern.is_empty() && text.is_empty(),
    }
}

fn list(root: &Utf8Path) -> Outcome<Vec<String>> {
    if root.join(".git").exists() {
        let listing = git(
            root,
            &[
                "ls-files",
                "-z",
                "--cached",
                "--others",
                "--exclude-standard",
            ],
        )?;
        return Ok(listing.split_terminator('\0').map(String::from).collect());
    }
    let (mut paths, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for child in root
            .join(&folder)
            .read_dir_utf8()
            .into_iter()
            .flatten()
            .flatten()
        {
            let path = format!("{folder}{}", child.file_name());
            match child.file_type().is_ok_and(|kind| kind.is_dir()) {
                true => folders.push(path + "/"),
                false => paths.push(path),
            }
        }
    }
    Ok(paths)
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
