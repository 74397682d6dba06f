//! Which repository a command is about.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};

use super::{projects, roots};
use crate::base::{Error, Next, Result, Settings, Status, files};
use crate::index::layout::MANIFEST;

/// The root of the repository that `--repo` names, else of the nearest.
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
    known.extend(
        roots::shared(settings)
            .and_then(|root| projects::load(&root).ok())
            .unwrap_or_default(),
    );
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
    let anchored = || files::real_folder(&settings.default_root.as_ref()?.join(name));
    files::real_folder(name.into()).or_else(anchored)
}

/// The nearest folder at or above the working directory that holds an index or is a Git repository.
pub fn nearest() -> Option<Utf8PathBuf> {
    nearest_to(".".into())
}

/// The same from any folder.
pub fn nearest_to(start: &Utf8Path) -> Option<Utf8PathBuf> {
    let here = files::real_path(start).ok()?;
    let is_root =
        |folder: &&Utf8Path| folder.join(MANIFEST).is_file() || folder.join(".git").exists();
    here.ancestors().find(is_root).map(Into::into)
}
