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

/// Differing files up to this size are fetched together in advance. Larger ones are read only on demand.
const MAX_PREFETCH_BYTES: usize = 1 << 20;

pub struct GitTree<'a> {
    repo: &'a Repo,
    git: &'a Git,
    listing: Listing,
    prefetched: BTreeMap<ObjectId, Vec<u8>>,
}

impl<'a> GitTree<'a> {
    /// Reads `commit`, or the staging area if it is `None`.
    pub fn read(repo: &'a Repo, git: &'a Git, commit: Option<&str>) -> Result<Self> {
        let listing = git.listing(commit)?;
        let mut ids = Vec::new();
        let mut blobs = Vec::new();
        for id in &listing.differing {
            if let Some(blob) = listing.files.get(id) {
                ids.push(id);
                blobs.push(blob.clone());
            }
        }
        let contents = git.read_small(&blobs, MAX_PREFETCH_BYTES)?;
        let mut prefetched = BTreeMap::new();
        for (id, bytes) in ids.into_iter().zip(contents) {
            if let Some(bytes) = bytes {
                prefetched.insert(id.clone(), bytes);
            }
        }
        Ok(Self {
            repo,
            git,
            listing,
            prefetched,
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

    /// True if the file is the same in this tree and in the work tree, or is absent from both.
    pub fn is_as_in_work_tree(&self, path: &str) -> bool {
        self.is_unchanged(path) || (!self.listing.files.contains_key(path) && !self.repo.has(path))
    }

    /// True if this tree has the file, and Git finds the work tree's copy unchanged.
    fn is_unchanged(&self, path: &str) -> bool {
        self.listing.files.contains_key(path) && !self.listing.differing.contains(path)
    }
}

impl Tree for GitTree<'_> {
    fn root(&self) -> &Utf8Path {
        &self.repo.root
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        if let Some(bytes) = self.prefetched.get(path) {
            return Ok(Some(bytes.clone()));
        }
        if self.is_unchanged(path) {
            return self.repo.read(path);
        }
        let Some(blob) = self.listing.files.get(path) else {
            return Ok(None);
        };
        Ok(self.git.read_all(std::slice::from_ref(blob))?.remove(0))
    }

    fn size(&self, path: &str) -> Option<u64> {
        if self.is_unchanged(path) {
            return self.repo.size(path);
        }
        Some(self.read(path).ok()??.len() as u64)
    }

    fn digest(&self, path: &str) -> Option<Digest> {
        if self.is_unchanged(path) {
            return self.repo.digest(path);
        }
        Some(Digest::of(self.read(path).ok()??))
    }
}
