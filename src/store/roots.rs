//! Chooses the state root: `--state-dir`, else the first place that can be written.

use camino::{Utf8Path, Utf8PathBuf};

use super::repo::Repo;
use super::workspace;
use crate::base::{Error, Result, Settings, Status, files, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `--state-dir`.
    Named,
    /// dsh-aoci's state folder.
    Shared,
    /// `<repo>/.aoci/driver`, for sandboxes.
    Workspace,
    /// A private folder in the OS temp.
    Temp,
}

#[derive(Clone, Debug)]
pub struct StateRoot {
    pub dir: Utf8PathBuf,
    pub place: Place,
}

impl StateRoot {
    /// `None` where nothing is writable.
    pub fn choose(settings: &Settings, repo: Option<&Repo>) -> Result<Option<Self>> {
        if let Some(root) = shared(settings) {
            if files::writable(&root.dir) {
                return Ok(Some(root));
            }
            if root.place == Place::Named {
                let message = format!("cannot write in the state folder {}", root.dir);
                return Err(Error::unusable(Status::StateUnwritable, message));
            }
        }
        if let Some(repo) = repo
            && let Ok(dir) = workspace::open(repo)
            && files::writable(&dir)
        {
            let place = Place::Workspace;
            return Ok(Some(Self { dir, place }));
        }
        Ok(private_temp())
    }

    /// The folder for one repository's saved loads of the index.
    pub fn repo_dir(&self, repo: &Repo) -> Utf8PathBuf {
        self.dir.join("driver").join(repo.key())
    }

    /// The path of an agent's own files there, without an extension. `None` is the default agent.
    pub fn agent_stem(&self, repo: &Repo, agent: Option<&str>) -> Utf8PathBuf {
        let digest = agent.map(|name| format!("-{}", text::short_sha256(name)));
        let name = format!("agent{}", digest.unwrap_or_default());
        self.repo_dir(repo).join(name)
    }
}

/// The root that dsh-aoci also uses. A sandbox may be able to read it and not to write it.
pub fn shared(settings: &Settings) -> Option<StateRoot> {
    if let Some(dir) = &settings.state_dir {
        return Some(StateRoot {
            dir: camino::absolute_utf8(dir).ok()?,
            place: Place::Named,
        });
    }
    let dir = settings.shared_state.clone()?;
    Some(StateRoot {
        dir,
        place: Place::Shared,
    })
}

/// Our folder in the OS temp, if it is writable and nobody else can reach it.
pub fn private_temp() -> Option<StateRoot> {
    let dir = private_folder(&Utf8PathBuf::try_from(std::env::temp_dir()).ok()?)?;
    files::writable(&dir).then_some(StateRoot {
        dir,
        place: Place::Temp,
    })
}

#[cfg(unix)]
fn private_folder(temp: &Utf8Path) -> Option<Utf8PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    // SAFETY: geteuid has no preconditions.
    let user = unsafe { libc::geteuid() };
    let dir = temp.join(format!("aoci-driver-{user}"));
    // It may exist already; what it is gets checked either way.
    let _ = std::fs::DirBuilder::new().mode(0o700).create(&dir);
    let found = dir.symlink_metadata().ok()?;
    (found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0).then_some(dir)
}

/// The temp folder is the user's own on Windows.
#[cfg(windows)]
fn private_folder(temp: &Utf8Path) -> Option<Utf8PathBuf> {
    Some(temp.join("aoci-driver"))
}
