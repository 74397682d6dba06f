//! Whether a record has anything on some files, told without parsing it.

use std::collections::BTreeSet;

use crate::index::{Digest, Tree};
use crate::maintain::order::Task;

/// The digests under which the bytes of some tasks may be recorded.
pub struct Digests(BTreeSet<String>);

impl Digests {
    pub fn of(tree: &dyn Tree, tasks: &[&Task]) -> Self {
        let mut all = BTreeSet::new();
        for task in tasks {
            let folded = tree
                .read(&task.path)
                .ok()
                .flatten()
                .map(|bytes| Digest::of_folded(&bytes));
            all.extend(
                [task.digest, folded]
                    .into_iter()
                    .flatten()
                    .map(String::from),
            );
        }
        Self(all)
    }

    pub fn are_in(&self, json: &str) -> bool {
        json.split('"')
            .any(|text| text.len() == 64 && self.0.contains(text))
    }
}
