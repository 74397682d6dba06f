//! Whether a record has anything on some files, told without parsing it.

use std::collections::{BTreeMap, BTreeSet};

use crate::index::{Digest, ObjectId, Tree};
use crate::maintain::order::Task;

/// The digests under which the bytes of some tasks may be recorded, each with its files.
pub struct Digests(BTreeMap<String, BTreeSet<ObjectId>>);

impl Digests {
    pub fn of(tree: &dyn Tree, tasks: &[&Task]) -> Self {
        let mut all = BTreeMap::<_, BTreeSet<_>>::new();
        for task in tasks {
            let bytes = tree.read(&task.path).ok().flatten();
            let folded = bytes.map(|bytes| Digest::of_folded(&bytes));
            for digest in [task.digest, folded].into_iter().flatten() {
                all.entry(digest.into())
                    .or_default()
                    .insert(task.path.clone());
            }
        }
        Self(all)
    }

    pub fn has(&self, path: &ObjectId, digest: Digest) -> bool {
        let paths = self.0.get(&String::from(digest));
        paths.is_some_and(|paths| paths.contains(path))
    }

    /// The files whose digest `json` has, under whichever path.
    pub fn files_in(&self, json: &str) -> BTreeSet<&ObjectId> {
        let digests = json.split('"').filter(|text| text.len() == 64);
        digests
            .filter_map(|text| self.0.get(text))
            .flatten()
            .collect()
    }
}
