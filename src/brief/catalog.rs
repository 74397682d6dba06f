//! The entries as the files have them, and whether each still describes its source.

use serde::Serialize;

use crate::base::{Error, Next, Result, Status};
use crate::index::layout::{CODE_VOLUME, ENTRY_VOLUMES, MANIFEST};
use crate::index::{Entry, ObjectId, Snapshot, Tree, Volume, volume};
use crate::store::Guarded;

pub struct Catalog<'a> {
    pub tree: &'a Guarded,
    pub snapshot: Snapshot<'a>,
}

/// An entry that is handed out.
#[derive(Clone, Debug, Serialize)]
pub struct Hit {
    pub path: ObjectId,
    pub line: Entry,
    /// Whether its file is not the one that it was written for.
    pub stale: bool,
}

impl Hit {
    /// The entry under its path from the root.
    pub fn whole_line(&self) -> String {
        self.line.with_path(&self.path)
    }
}

impl<'a> Catalog<'a> {
    pub fn read(tree: &'a Guarded) -> Result<Self> {
        let has_volumes = ENTRY_VOLUMES.iter().any(|name| tree.repo.has(name));
        let names: &[&str] = match has_volumes {
            true => &ENTRY_VOLUMES,
            false => &[MANIFEST],
        };
        for name in names {
            require_sound(tree, name)?;
        }
        let mut snapshot = Snapshot::read(tree)?;
        if !has_volumes {
            // A legacy index has its entries in aoci.txt itself.
            snapshot.entries = Volume::read(tree, names)?;
            if snapshot.entries.ids().len() == 0 {
                let error = Error::no(Status::IndexInvalid, format!("there is no {CODE_VOLUME}"));
                return Err(error.next(Next::verify()));
            }
        }
        Ok(Self { tree, snapshot })
    }

    pub fn entries(&self) -> &Volume {
        &self.snapshot.entries
    }

    pub fn hit(&self, id: &ObjectId, entry: &Entry) -> Hit {
        Hit {
            path: id.clone(),
            line: entry.clone(),
            stale: self.is_stale(id),
        }
    }

    fn is_stale(&self, id: &ObjectId) -> bool {
        // A table or a folder has no bytes to compare.
        if id.is_table() || id.ends_with('/') {
            return false;
        }
        // A file that has left the scope is not read, not even for its digest.
        let is_in_scope = self.snapshot.scope.role(id, false).is_some();
        !is_in_scope || !self.snapshot.is_current(id)
    }
}

/// Fails for a Volume that would read as empty, or as both sides of a merge.
fn require_sound(tree: &Guarded, name: &str) -> Result<()> {
    if tree.repo.has(name) && tree.size(name).is_none() {
        return Err(volume::not_a_file(&tree.repo.path(name)));
    }
    match volume::conflict_marker(&tree.text(name)?) {
        Some(line) => Err(volume::conflicted(name, line)),
        None => Ok(()),
    }
}
