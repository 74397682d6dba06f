//! The files of the staging area or of a commit, and which of them the work tree has otherwise.

use std::collections::{BTreeMap, BTreeSet};

use super::Git;
use super::queries::DIFF;
use crate::base::Result;
use crate::index::ObjectId;

#[derive(Debug, Default)]
pub struct Listing {
    /// Each regular file's blob.
    pub files: BTreeMap<ObjectId, String>,
    pub submodules: Vec<ObjectId>,
    /// The files that the work tree may have otherwise, or not at all.
    pub differing: BTreeSet<ObjectId>,
}

impl Git {
    /// Of `commit`, or without one of the staging area.
    pub fn listing(&self, commit: Option<&str>) -> Result<Listing> {
        let mut listing = Listing::default();
        for record in self.list("ls-files -z -v --stage", &[])? {
            let Some(([tag, mode, id, _stage], path)) = parts(&record) else {
                continue;
            };
            // Under another tag Git does not look at the file, as in a sparse checkout.
            listing.differing.extend((tag != "H").then(|| path.clone()));
            if commit.is_none() {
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
        for [status, path] in self
            .list(&diff, &Vec::from_iter(commit.into_iter().chain(["--"])))?
            .as_chunks()
            .0
        {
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
            "160000" => self.submodules.push(path),
            "120000" => {}
            _ => drop(self.files.insert(path, id.to_owned())),
        }
    }
}

/// The words before a record's tab, and the path after it.
pub(super) fn parts<const N: usize>(record: &str) -> Option<([&str; N], ObjectId)> {
    let (words, path) = record.split_once('\t')?;
    Some((
        Vec::from_iter(words.split(' ')).try_into().ok()?,
        ObjectId::new(path),
    ))
}
