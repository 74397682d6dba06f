//! Git's staging area, or a commit, as a tree with all its sources.
//!
//! A file that Git finds unchanged is read from the work tree. That is quicker, and it has the bytes that aoci saw
//! where a filter such as Git LFS stores others.

use std::collections::BTreeMap;

use camino::Utf8Path;

use super::Repo;
use super::inventory::Inventory;
use crate::base::Result;
use crate::git::{Git, Listing};
use crate::index::{Digest, Listed, ObjectId, Tree};

/// Larger files are read one at a time, and only if the index has to do with them.
const FETCHED_BYTES: usize = 1 << 20;

pub struct GitTree<'a> {
    repo: &'a Repo,
    git: &'a Git,
    listing: Listing,
    fetched: BTreeMap<ObjectId, Vec<u8>>,
}

impl<'a> GitTree<'a> {
    /// Without a `commit`, the staging area.
    pub fn read(repo: &'a Repo, git: &'a Git, commit: Option<&str>) -> Result<Self> {
        let listing = git.listing(commit)?;
        let differing = listing
            .differing
            .iter()
            .filter_map(|id| Some((id, listing.files.get(id)?.clone())));
        let (ids, blobs): (Vec<_>, Vec<_>) = differing.unzip();
        let read = ids.into_iter().zip(git.read_small(&blobs, FETCHED_BYTES)?);
        let fetched = read
            .filter_map(|(id, bytes)| Some((id.clone(), bytes?)))
            .collect();
        Ok(Self {
            repo,
            git,
            listing,
            fetched,
        })
    }

    pub fn inventory(&self) -> Inventory {
        let files = self.listing.files.keys().map(|id| Listed {
            id: id.clone(),
            ignored: false,
        });
        Inventory {
            files: files.collect(),
            absent_submodules: self.listing.submodules.clone(),
        }
    }

    /// Whether the work tree has the file as this tree has it, or lacks it as this one does.
    pub fn is_as_in_work_tree(&self, path: &str) -> bool {
        self.is_shared(path) || (!self.listing.files.contains_key(path) && !self.repo.has(path))
    }

    fn is_shared(&self, path: &str) -> bool {
        self.listing.files.contains_key(path) && !self.listing.differing.contains(path)
    }
}

impl Tree for GitTree<'_> {
    fn root(&self) -> &Utf8Path {
        &self.repo.root
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match (self.fetched.get(path), self.listing.files.get(path)) {
            (Some(bytes), _) => Ok(Some(bytes.clone())),
            _ if self.is_shared(path) => self.repo.read(path),
            (_, Some(blob)) => Ok(self.git.read_all(std::slice::from_ref(blob))?.remove(0)),
            (_, None) => Ok(None),
        }
    }

    fn size(&self, path: &str) -> Option<u64> {
        if self.is_shared(path) {
            return self.repo.size(path);
        }
        Some(self.read(path).ok()??.len() as u64)
    }

    fn digest(&self, path: &str) -> Option<Digest> {
        if self.is_shared(path) {
            return self.repo.digest(path);
        }
        Some(Digest::of(self.read(path).ok()??))
    }
}
