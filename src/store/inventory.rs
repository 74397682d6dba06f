//! The files that aoci would consider: Git's, and the ignored ones that a scope rule can still bring in.

use camino::Utf8Path;
use walkdir::{DirEntry, WalkDir};

use super::Repo;
use crate::base::{Result, files};
use crate::git::Git;
use crate::index::{Listed, ObjectId, Scope};

#[derive(Debug, Default)]
pub struct Inventory {
    pub files: Vec<Listed>,
    /// Submodules that aoci would read, and that are not checked out. It leaves their entries alone.
    pub absent_submodules: Vec<ObjectId>,
}

pub fn take(repo: &Repo, scope: &Scope) -> Result<Inventory> {
    let mut inventory = Inventory::default();
    // aoci asks Git only when the root is the top of a repository.
    let git = repo.git.as_ref().filter(|_| repo.has(".git"));
    let visible = git.map(Git::visible).transpose()?.unwrap_or_default();
    let id_of = |entry: &DirEntry| {
        let path = entry
            .path()
            .strip_prefix(&repo.root)
            .unwrap_or(entry.path())
            .to_string_lossy();
        ObjectId::new(files::portable(Utf8Path::new(&path)))
    };
    let mut children = Vec::new();
    let mut is_open = |folder: ObjectId| {
        let prefix = ObjectId::new(format!("{folder}/"));
        let first_inside = visible.range::<ObjectId, _>(&prefix..).next();
        let ignored = git.is_some() && !first_inside.is_some_and(|id| id.is_within(&folder));
        let is_repository =
            (git.is_some() || scope.asks_child_repositories) && repo.has(&format!("{folder}/.git"));
        let is_closed = scope.closes(&folder, ignored);
        children.extend((is_repository && git.is_none() && !is_closed).then_some(folder));
        !is_repository && !is_closed
    };
    // Git would list ignored files too, but only by going through all of node_modules.
    let walk = WalkDir::new(&repo.root).min_depth(1).into_iter();
    let walk = walk.filter_entry(|entry| !entry.file_type().is_dir() || is_open(id_of(entry)));
    for entry in walk.flatten().filter(|entry| !entry.file_type().is_dir()) {
        let (id, ignored) = (id_of(&entry), git.is_some());
        if !visible.contains(&id) {
            inventory.files.push(Listed { id, ignored });
        }
    }
    for id in visible {
        inventory.add(repo, scope, id)?;
    }
    for folder in children {
        inventory.add_repository(repo, scope, &folder)?;
    }
    Ok(inventory)
}

/// The files that Git shows. Unlike [`take`] it goes through no ignored folder, which may be vast.
pub fn unignored(repo: &Repo, scope: &Scope) -> Result<Inventory> {
    let Some(git) = repo.git.as_ref().filter(|_| repo.has(".git")) else {
        return take(repo, scope);
    };
    let mut inventory = Inventory::default();
    for id in git.visible()? {
        inventory.add(repo, scope, id)?;
    }
    Ok(inventory)
}

impl Inventory {
    /// Adds a name that Git has listed. That of an untracked repository ends in a slash, and a submodule's does not.
    fn add(&mut self, repo: &Repo, scope: &Scope, id: ObjectId) -> Result<()> {
        // A link out of the repository is no submodule.
        let is_folder =
            || files::real_folder(&repo.path(&id)).is_some_and(|real| real.starts_with(&repo.root));
        if !scope.config.recurse_submodules || id.ends_with('/') || !is_folder() {
            self.files.push(Listed { id, ignored: false });
        } else if repo.has(&format!("{id}/.git")) {
            self.add_repository(repo, scope, &id)?;
        } else {
            self.absent_submodules.push(id);
        }
        Ok(())
    }

    fn add_repository(&mut self, repo: &Repo, scope: &Scope, folder: &str) -> Result<()> {
        for id in repo.git_below(folder).visible()? {
            self.add(repo, scope, ObjectId::new(format!("{folder}/{id}")))?;
        }
        Ok(())
    }
}
