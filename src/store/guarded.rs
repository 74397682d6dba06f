//! The work tree for a caller that must not trust it, such as a hook outside the agent's sandbox.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::sync::Mutex;

use anyhow::Context;
use camino::{Utf8Component, Utf8Path};

use super::repo::Repo;
use crate::base::Result;
use crate::index::Tree;

/// A larger file counts as absent, so that no clone can fill the memory.
const LIMIT_BYTES: u64 = 256 << 20;
/// So does a longer name, whose folders would be too many for the stack.
const LONGEST_PATH_BYTES: usize = 4096;

/// A tree of regular files only. A link, and whatever lies behind one or outside the root, counts as absent.
pub struct Guarded {
    /// Its Git fetches nothing, and is no program of the tree's own.
    pub repo: Repo,
    /// Whether each folder that was asked for is reached without a link.
    folders: Mutex<HashMap<String, bool>>,
}

impl Guarded {
    pub fn new(repo: &Repo) -> Self {
        Self {
            repo: repo.with_guarded_git(),
            folders: Mutex::default(),
        }
    }

    /// `None` unless `path` is a regular file of this tree.
    pub fn metadata(&self, path: &str) -> Option<Metadata> {
        let is_name = |part| matches!(part, Utf8Component::Normal(_));
        let path = Some(Utf8Path::new(path)).filter(|_| path.len() <= LONGEST_PATH_BYTES)?;
        if !path.components().all(is_name) || !self.is_plain(path.parent()?) {
            return None;
        }
        let found = self.repo.root.join(path).symlink_metadata().ok()?;
        found.is_file().then_some(found)
    }

    fn is_plain(&self, folder: &Utf8Path) -> bool {
        let Some(parent) = folder.parent() else {
            return true;
        };
        let folders = || self.folders.lock().expect("no panic under this lock");
        if let Some(known) = folders().get(folder.as_str()) {
            return *known;
        }
        let itself = || self.repo.root.join(folder).symlink_metadata();
        let is_plain = self.is_plain(parent) && itself().is_ok_and(|found| found.is_dir());
        folders().insert(folder.to_string(), is_plain);
        is_plain
    }
}

impl Tree for Guarded {
    fn root(&self) -> &Utf8Path {
        &self.repo.root
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(size) = self.size(path).filter(|size| *size <= LIMIT_BYTES) else {
            return Ok(None);
        };
        let (path, mut bytes) = (self.repo.path(path), Vec::with_capacity(size as usize));
        open(&path)
            .and_then(|file| file.take(LIMIT_BYTES).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {path}"))?;
        Ok(Some(bytes))
    }

    fn size(&self, path: &str) -> Option<u64> {
        Some(self.metadata(path)?.len())
    }
}

/// The file may have given way to a link or a pipe since it was looked at.
fn open(path: &Utf8Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NOFOLLOW | libc::O_NONBLOCK,
    );
    options.read(true).open(path)
}
