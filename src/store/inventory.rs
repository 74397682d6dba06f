//! The files that aoci would consider: Git's, and the ignored ones that a scope rule can still bring in.

use camino::Utf8Path;
use walkdir::{DirEntry, WalkDir};

use super::repo::Repo;
use crate::base::{Result, files};
use crate::index::{Listed, ObjectId, Scope};

pub fn list(repo: &Repo, scope: &Scope) -> Result<Vec<Listed>> {
    // aoci asks Git only when the root is the top of a repository.
    let git = repo.git.as_ref().filter(|_| repo.has(".git"));
    let visible = git
        .map(|git| git.visible())
        .transpose()?
        .unwrap_or_default();
    let id_of = |entry: &DirEntry| {
        let path = Utf8Path::from_path(entry.path().strip_prefix(&repo.root).ok()?)?;
        Some(ObjectId::new(files::portable(path)))
    };
    let is_open = |folder: ObjectId| {
        let prefix = ObjectId::new(format!("{folder}/"));
        let first_inside = visible.range::<ObjectId, _>(&prefix..).next();
        let ignored = git.is_some() && !first_inside.is_some_and(|id| id.is_within(&folder));
        let is_other_repository = git.is_some() && repo.has(&format!("{folder}/.git"));
        !is_other_repository && !scope.closes(&folder, ignored)
    };

    // Git would list ignored files too, but only by going through all of node_modules.
    let walk = WalkDir::new(&repo.root).min_depth(1).into_iter();
    let walk =
        walk.filter_entry(|entry| !entry.file_type().is_dir() || id_of(entry).is_some_and(is_open));
    let mut listed = Vec::new();
    for entry in walk.flatten().filter(|entry| !entry.file_type().is_dir()) {
        if let Some(id) = id_of(&entry).filter(|id| !visible.contains(id)) {
            let ignored = git.is_some();
            listed.push(Listed { id, ignored });
        }
    }
    listed.extend(visible.into_iter().map(|id| Listed { id, ignored: false }));
    Ok(listed)
}
