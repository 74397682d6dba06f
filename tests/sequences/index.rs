//! The index as aoci's files have it, read without aoci or the driver.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::step::Path;
use crate::support::{World, sha256};
use crate::tree::{self, Digests, SOURCES};

const VOLUME: &str = "aoci.code.txt";

#[derive(Clone, PartialEq)]
pub struct Index {
    pub volume: String,
    /// Each entry from its tag on, which is the same under a path and under a bare name.
    pub entries: BTreeMap<Path, String>,
    /// The Baseline's digests.
    pub bound: Digests,
    /// The Volume is ahead of the Baseline, so nothing is bound yet.
    pub is_torn: bool,
    pub has_receipt: bool,
}

impl Index {
    pub fn read(w: &World) -> Self {
        let volume = w.read(VOLUME);
        let baseline: Value = serde_json::from_str(&w.read(".aoci/baseline.json")).unwrap();
        let recorded = |path: &str| baseline["files"][path]["sha256"].as_str();
        let (mut entries, mut bound) = (BTreeMap::new(), Digests::new());
        for path in tree::paths() {
            if let Some(line) = w.entry(path) {
                entries.insert(path, from_tag(&line).to_owned());
            }
            if let Some(digest) = recorded(path) {
                bound.insert(path, digest.to_owned());
            }
        }
        Self {
            is_torn: recorded(VOLUME) != Some(&sha256(&volume)),
            has_receipt: has_receipt(w),
            volume,
            entries,
            bound,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_torn || self.has_receipt
    }

    /// Whether the Volume has a line that is not the one entry of a file of the tree.
    pub fn has_stray_text(&self) -> bool {
        let is_frame = |line: &str| line.is_empty() || line.starts_with(['#', '=']);
        self.volume.lines().filter(|line| !is_frame(line)).count() != self.entries.len()
    }

    /// The files that this index is not up to date for.
    pub fn drift(&self, files: &Digests) -> BTreeSet<Path> {
        let mut drift = BTreeSet::new();
        for path in tree::paths() {
            let needs_entry = SOURCES.contains(&path) && files.contains_key(path);
            if needs_entry != self.entries.contains_key(path)
                || files.get(path) != self.bound.get(path)
            {
                drift.insert(path);
            }
        }
        drift
    }
}

pub fn from_tag(line: &str) -> &str {
    &line[line.find('[').unwrap_or(0)..]
}

/// Whether aoci has begun a write and not closed it.
pub fn has_receipt(w: &World) -> bool {
    let Ok(children) = w.path(".aoci/transactions").read_dir_utf8() else {
        return false;
    };
    children
        .flatten()
        .any(|child| child.file_name().ends_with(".json"))
}
