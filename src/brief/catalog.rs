//! The entries as the files have them, and whether each still describes its source.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::Serialize;

use crate::base::{Error, Next, Result, Status};
use crate::index::layout::{BASELINE, CODE_VOLUME, ENTRY_VOLUMES, MANIFEST};
use crate::index::{Entry, ObjectId, Snapshot, Tree, Volume, volume};
use crate::store::Guarded;

pub struct Catalog<'a> {
    pub tree: &'a Guarded,
    pub snapshot: Snapshot<'a>,
    /// The files that a sparse checkout hides, once an absent one has been met.
    hidden: OnceLock<BTreeSet<ObjectId>>,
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
        if snapshot.baseline_fault.is_some() {
            volume::refuse_conflict(BASELINE, &tree.text(BASELINE)?)?;
        }
        if !has_volumes {
            // A legacy index has its entries in aoci.txt itself.
            snapshot.entries = Volume::read(tree, names)?;
            if snapshot.entries.ids().len() == 0 {
                let error = Error::no(Status::IndexInvalid, format!("there is no {CODE_VOLUME}"));
                return Err(error.next(Next::verify()));
            }
        }
        Ok(Self::new(tree, snapshot))
    }

    pub fn new(tree: &'a Guarded, snapshot: Snapshot<'a>) -> Self {
        Self {
            tree,
            snapshot,
            hidden: OnceLock::new(),
        }
    }

    pub fn entries(&self) -> &Volume {
        &self.snapshot.entries
    }

    pub fn hit(&self, id: &ObjectId, entry: &Entry) -> Hit {
        self.hit_with(id, entry, self.snapshot.scope.role(id, false).is_some())
    }

    /// A file that is not `in_scope` is not read, not even for its digest.
    pub(super) fn hit_with(&self, id: &ObjectId, entry: &Entry, in_scope: bool) -> Hit {
        // A table or a folder has no bytes to compare.
        let is_file = !id.is_table() && !id.ends_with('/');
        Hit {
            path: id.clone(),
            line: entry.clone(),
            stale: is_file && !(in_scope && self.snapshot.is_current(id)) && !self.is_hidden(id),
        }
    }

    fn is_hidden(&self, id: &ObjectId) -> bool {
        let repo = &self.tree.repo;
        let ask = || repo.hidden_among(self.entries().ids()).unwrap_or_default();
        !repo.has(id) && self.hidden.get_or_init(ask).contains(id)
    }
}

/// Fails for a Volume that would read as empty, or as both sides of a merge.
fn require_sound(tree: &Guarded, name: &str) -> Result<()> {
    if tree.repo.has(name) && tree.size(name).is_none() {
        return Err(volume::not_a_file(&tree.repo.path(name)));
    }
    volume::refuse_conflict(name, &tree.text(name)?)
}
