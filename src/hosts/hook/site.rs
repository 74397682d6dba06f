//! The repository that an event is about, opened for a caller that must not trust it.

use camino::Utf8Path;

use crate::aoci::binary;
use crate::base::{Error, Result, Settings, Status, Version, files};
use crate::hosts::dsh;
use crate::index::layout::MANIFEST;
use crate::index::{ObjectId, Tree};
use crate::store::{Guarded, Place, Repo, StateRoot, binary_cache, locate, roots, workspace};

pub struct Site<'a> {
    pub settings: &'a Settings,
    pub tree: Guarded,
}

impl<'a> Site<'a> {
    /// `None` outside an indexed repository.
    pub fn find(settings: &'a Settings, folder: &Utf8Path) -> Result<Option<Self>> {
        let Some(root) = locate::nearest_to(folder).filter(|root| root.join(MANIFEST).is_file())
        else {
            return Ok(None);
        };
        let git_folder = root.join(".git");
        if git_folder.is_symlink() {
            let message = format!("{git_folder} is a link, which a hook does not follow");
            return Err(Error::unusable(Status::StateRefused, message));
        }
        let tree = Guarded::new(&Repo::open(root, settings));
        let is_indexed = tree.size(MANIFEST).is_some();
        Ok(is_indexed.then_some(Self { settings, tree }))
    }

    /// The name in the index of a file that exists, unless it lies outside the repository.
    pub fn id_of(&self, path: &Utf8Path) -> Option<ObjectId> {
        let path = files::real_path(path).ok().filter(|path| path.is_file())?;
        let inside = path.strip_prefix(self.tree.root()).ok()?;
        Some(ObjectId::new(files::portable(inside)))
    }

    /// As an earlier command found it. Asking aoci would start it.
    pub fn aoci_version(&self) -> Option<Version> {
        let path = binary::find(self.settings).ok()??;
        binary_cache::load(self.settings, &path)?.version()
    }

    /// Where a hook keeps its own records: never in the work tree, where the agent could put a link in their way.
    pub fn own_root(&self) -> Result<StateRoot> {
        let usual = self.settings.shared_state.clone().map(shared);
        let mut roots = roots::shared(self.settings).into_iter().chain(usual);
        let message = "there is no state folder outside the repository";
        roots
            .find(|root| !root.dir.starts_with(self.tree.root()))
            .ok_or(Error::unusable(Status::StateUnwritable, message))
    }

    /// Where the agent's own commands may have kept theirs. Its shell has a sandbox and variables that a hook has not.
    pub fn agents_roots(&self) -> Vec<StateRoot> {
        let mut all = Vec::from_iter(roots::shared(self.settings));
        for home in dsh::Home::of(&self.settings.env).iter() {
            all.extend(home.state_roots().into_iter().map(shared));
        }
        all.push(StateRoot {
            dir: self.tree.repo.path(workspace::FOLDER),
            place: Place::Workspace,
        });
        all.dedup_by(|a, b| a.dir == b.dir);
        all
    }
}

fn shared(dir: camino::Utf8PathBuf) -> StateRoot {
    StateRoot {
        dir,
        place: Place::Shared,
    }
}
