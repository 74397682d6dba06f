//! The files of the staging area or of a commit, and which of them differ in the work tree.

use std::collections::{BTreeMap, BTreeSet};

use super::Git;
use super::queries::{DIFF, HERE};
use crate::base::Result;
use crate::index::ObjectId;

const SUBMODULE_MODE: &str = "160000";
const SYMLINK_MODE: &str = "120000";

#[derive(Debug, Default)]
pub struct Listing {
    /// The blob id of each regular file.
    pub files: BTreeMap<ObjectId, String>,
    pub submodules: Vec<ObjectId>,
    /// The files that may be different or absent in the work tree.
    pub differing: BTreeSet<ObjectId>,
    /// The files of the staging area that are in conflict.
    pub unmerged: BTreeSet<ObjectId>,
}

impl Git {
    /// Lists `commit`, or the staging area if it is `None`.
    pub fn listing(&self, commit: Option<&str>) -> Result<Listing> {
        let mut listing = Listing::default();
        for record in self.list("ls-files -z -v --stage", &[])? {
            let Some(([tag, mode, id, stage], path)) = parts(&record) else {
                continue;
            };
            // H is an ordinary file. Git does not compare the others with the work tree, as in a sparse checkout.
            if tag != "H" {
                listing.differing.insert(path.clone());
            }
            if commit.is_none() {
                if stage != "0" {
                    listing.unmerged.insert(path.clone());
                }
                listing.add(mode, id, path);
            }
        }
        if let Some(commit) = commit {
            for record in self.list("ls-tree -z -r", &[commit])? {
                if let Some(([mode, _type, id], path)) = parts(&record) {
                    listing.add(mode, id, path);
                }
            }
        }
        let diff = format!("{DIFF} --name-status --no-renames");
        let args: Vec<&str> = commit.into_iter().chain(HERE).collect();
        let fields = self.list(&diff, &args)?;
        for [status, path] in fields.as_chunks().0 {
            // `git add --intent-to-add` lists a file that no commit will hold.
            if &**status == "A" {
                listing.files.remove(path);
            }
            listing.differing.insert(path.clone());
        }
        Ok(listing)
    }
}

impl Listing {
    fn add(&mut self, mode: &str, id: &str, path: ObjectId) {
        match mode {
            SUBMODULE_MODE => self.submodules.push(path),
            SYMLINK_MODE => {}
            _ => {
                self.files.insert(path, id.to_owned());
            }
        }
    }
}

/// The words before a record's tab, and the path after it.
pub(super) fn parts<const N: usize>(record: &str) -> Option<([&str; N], ObjectId)> {
    let (words, path) = record.split_once('\t')?;
    let words: Vec<&str> = words.split(' ').collect();
    Some((words.try_into().ok()?, ObjectId::new(path)))
}
