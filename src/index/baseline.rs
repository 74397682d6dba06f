//! `.aoci/baseline.json`: the digest that each file had when its entry was last written. Only aoci writes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::digest::Digest;
use super::layout::BASELINE;
use super::object::ObjectId;
use super::scope::Role;
use super::tree::{self, Tree};
use crate::base::{Result, Status};

/// Above this aoci keeps no digest that overlooks line ends.
const NORMALIZED_LIMIT_BYTES: u64 = 4 << 20;

#[derive(Debug, Default, Deserialize)]
pub struct Baseline {
    /// The index's own files are listed too.
    pub files: BTreeMap<ObjectId, Fingerprint>,
    /// aoci's digests of the scope and the budget that are active. How it makes them differs between releases.
    #[serde(default)]
    pub managed_scope: Value,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Fingerprint {
    pub sha256: Digest,
    #[serde(default)]
    pub role: Role,
    /// The digest with CRLF turned into LF. Absent for binary files and large ones.
    normalized_sha256: Option<Digest>,
}

impl Baseline {
    /// `None` before the first scan.
    pub fn read(tree: &dyn Tree) -> Result<Option<Self>> {
        tree::read_json(tree, BASELINE, Status::BaselineInvalid)
    }

    pub fn digest(&self, path: &str) -> Option<Digest> {
        Some(self.files.get(path)?.sha256)
    }
}

impl Fingerprint {
    /// Whether `tree` has the recorded bytes at `path`, if `tolerant` then but for CRLF.
    pub fn fits(&self, tree: &dyn Tree, path: &str, tolerant: bool) -> bool {
        if tree.digest(path) == Some(self.sha256) {
            return true;
        }
        let is_small = tree
            .size(path)
            .is_some_and(|size| size <= NORMALIZED_LIMIT_BYTES);
        let Some(normalized) = self.normalized_sha256.filter(|_| tolerant && is_small) else {
            return false;
        };
        let bytes = tree.read(path).ok().flatten().unwrap_or_default();
        let mut folded = Vec::with_capacity(bytes.len());
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            match line.strip_suffix(b"\r\n") {
                Some(text) => folded.extend(text.iter().chain(b"\n")),
                None => folded.extend(line),
            }
        }
        Digest::of(folded) == normalized
    }
}
