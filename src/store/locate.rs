//! Which repository a command is about.

use std::collections::{BTreeSet, VecDeque};

use camino::{Utf8Path, Utf8PathBuf};

use super::{projects, roots};
use crate::base::{Error, Next, Result, Settings, Status, files};
use crate::index::layout::MANIFEST;

/// The bounds of [`indexes_below`], which may be asked about a home folder or a whole disk.
const MAX_DEPTH: usize = 6;
const MAX_FOLDERS: usize = 2_000;
const MAX_NAMES_IN_FOLDER: usize = 10_000;
const MAX_NAMES: usize = 50_000;
/// Folders of dependencies, build output and test data. An index inside one is not the user's to work on.
const NOT_SEARCHED: [&str; 7] = [
    "node_modules",
    "vendor",
    "target",
    "venv",
    "__pycache__",
    "testdata",
    "fixtures",
];

/// The root of the repository that `--repo` names by path or slug, or else of the nearest one.
pub fn root(settings: &Settings) -> Result<Utf8PathBuf> {
    let unknown = |message| Error::usage(Status::NoRepository, message);
    let Some(name) = settings.repo.as_deref() else {
        let advice = "No folder above it holds aoci.txt or .git. Change to one, or name it with --repo PATH.";
        let error = unknown("the working directory is not in a repository".into());
        return nearest().ok_or(error.detail(advice));
    };
    if let Some(root) = folder(settings, name) {
        return Ok(root);
    }
    let mut known = projects::declared(settings);
    if let Some(state) = roots::shared(settings) {
        known.extend(projects::load(&state).unwrap_or_default());
    }
    known.retain(|project| project.slug() == name);
    let roots: BTreeSet<_> = known
        .iter()
        .filter_map(|project| files::real_folder(project.root()))
        .collect();
    match roots.first() {
        Some(root) if roots.len() == 1 => Ok(root.clone()),
        Some(_) => {
            let error = unknown(format!(
                "several projects have the slug {name}; give a path"
            ));
            Err(roots.iter().fold(error, Error::detail))
        }
        None => {
            let error = unknown(format!(
                "{name} is neither a folder nor the slug of a known project"
            ));
            Err(error.next(Next::driver(["projects", "list"])))
        }
    }
}

/// The folder `name`, from the working directory or else from the default root.
pub fn folder(settings: &Settings, name: &str) -> Option<Utf8PathBuf> {
    let in_default_root = || files::real_folder(&settings.default_root.as_ref()?.join(name));
    files::real_folder(name.into()).or_else(in_default_root)
}

/// The nearest folder at or above the working directory that holds an index or is a Git repository.
pub fn nearest() -> Option<Utf8PathBuf> {
    nearest_to(".".into())
}

/// The nearest folder at or above `start` that holds an index or is a Git repository.
pub fn nearest_to(start: &Utf8Path) -> Option<Utf8PathBuf> {
    let here = files::real_path(start).ok()?;
    let is_root =
        |folder: &&Utf8Path| folder.join(MANIFEST).is_file() || folder.join(".git").exists();
    here.ancestors().find(is_root).map(Into::into)
}

/// The root of the indexed repository that `path` lies in. The path itself may have been deleted.
pub fn index_of(path: &Utf8Path) -> Option<Utf8PathBuf> {
    let path = camino::absolute_utf8(path).ok()?;
    let folder = path.ancestors().find(|folder| folder.is_dir())?;
    nearest_to(folder).filter(|root| root.join(MANIFEST).is_file())
}

/// The folders below `top` that hold an index, sorted. `top` itself is not among them.
///
/// The search follows no link and starts no process. It does not look inside an indexed folder, a hidden one or one of
/// [`NOT_SEARCHED`]. It goes level by level, so when it reaches a bound it has found the nearest indexes.
pub fn indexes_below(top: &Utf8Path) -> Vec<Utf8PathBuf> {
    let mut found = Vec::new();
    let mut queue = VecDeque::from([(top.to_owned(), 1)]);
    let mut names_left = MAX_NAMES;
    for _ in 0..MAX_FOLDERS {
        let Some((folder, depth)) = queue.pop_front() else {
            break;
        };
        let Ok(entries) = folder.read_dir_utf8() else {
            continue;
        };
        let mut subfolders = Vec::new();
        for entry in entries.take(names_left.min(MAX_NAMES_IN_FOLDER)) {
            names_left -= 1;
            if let Ok(entry) = entry
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
            {
                subfolders.push(entry.into_path());
            }
        }
        subfolders.sort();
        for subfolder in subfolders {
            let name = subfolder.file_name().unwrap_or_default();
            let manifest = subfolder.join(MANIFEST).symlink_metadata();
            if manifest.is_ok_and(|manifest| manifest.is_file()) {
                found.push(subfolder);
            } else if depth < MAX_DEPTH && !name.starts_with('.') && !NOT_SEARCHED.contains(&name) {
                queue.push_back((subfolder, depth + 1));
            }
        }
    }
    found.sort();
    found
}

/// The Git repositories directly in `top` that have no index, sorted.
pub fn unindexed_clones_in(top: &Utf8Path) -> Vec<Utf8PathBuf> {
    let mut folders: Vec<Utf8PathBuf> = files::names_in(top)
        .iter()
        .map(|name| top.join(name))
        .collect();
    folders.retain(|folder| folder.join(".git").exists() && !folder.join(MANIFEST).exists());
    folders.sort();
    folders
}
