//! The index as aoci's files have it, read without aoci or the driver.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::entry::from_tag;
use super::step::Path;
use super::tree::{self, Digests, TESTS};
use crate::support::{World, sha256};

pub const VOLUME: &str = "aoci.code.txt";
pub const BASELINE: &str = ".aoci/baseline.json";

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
        Self {
            has_receipt: has_receipt(w),
            ..Self::parse(&w.read(VOLUME), &w.read(BASELINE))
        }
    }

    pub fn parse(volume: &str, baseline: &str) -> Self {
        // One with a conflict in it records nothing.
        let baseline: Value = serde_json::from_str(baseline).unwrap_or_default();
        let recorded = |path: &str| baseline["files"][path]["sha256"].as_str();
        let mut entries = BTreeMap::new();
        let mut folder = "";
        for line in volume.lines() {
            if let Some(section) = line.strip_suffix("/===") {
                folder = tree::name(section);
            } else if let Some((name, _)) = line.split_once('[') {
                let path = tree::place(&format!("{folder}/{name}"));
                entries.extend(path.map(|path| (path, from_tag(line).to_owned())));
            }
        }
        let bound = tree::paths().filter_map(|path| Some((path, recorded(path)?.to_owned())));
        Self {
            is_torn: recorded(VOLUME) != Some(&sha256(volume)),
            has_receipt: false,
            volume: volume.to_owned(),
            entries,
            bound: bound.collect(),
        }
    }

    /// The versions of files that it has an entry or a review for.
    pub fn covered(&self) -> BTreeSet<(Path, String)> {
        let mut covered = BTreeSet::from_iter(self.bound.clone());
        covered.retain(|(path, _)| {
            !self.is_torn && (TESTS.contains(path) || self.entries.contains_key(path))
        });
        covered
    }

    /// Whether two entries are the same, and have both lost their file.
    pub fn has_orphaned_twins(&self, w: &World) -> bool {
        let mut lines = BTreeSet::new();
        let mut orphans = self.entries.iter().filter(|(path, _)| !w.exists(path));
        orphans.any(|(path, text)| !lines.insert((tree::name(path), text)))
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
            let is_test = TESTS.contains(&path);
            let needs_entry = !is_test && files.contains_key(path);
            // The Baseline may still list a source that was deleted before it had an entry.
            let is_stale = (is_test || needs_entry) && files.get(path) != self.bound.get(path);
            if is_stale || needs_entry != self.entries.contains_key(path) {
                drift.insert(path);
            }
        }
        drift
    }
}

/// Whether aoci has begun a write and not closed it.
fn has_receipt(w: &World) -> bool {
    let Ok(children) = w.path(".aoci/transactions").read_dir_utf8() else {
        return false;
    };
    children
        .flatten()
        .any(|child| child.file_name().ends_with(".json"))
}
