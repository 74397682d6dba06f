//! HEAD's reflog, which tells the commits that were made in a work tree from those that were only checked out.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Git;
use super::queries::{arguments, fields};
use crate::base::Result;
use crate::index::ObjectId;

/// How Git begins the reflog message of a commit that holds changes made in this work tree.
const COMMITTING: [&str; 3] = ["commit", "revert", "rebase (continue)"];

/// One movement of HEAD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReflogEntry {
    pub commit: String,
    /// Seconds since the Unix epoch.
    pub time: u64,
    /// True for a commit that was made here, and false for a checkout, a pull, a reset and the like.
    pub is_new_commit: bool,
}

impl Git {
    /// The newest `limit` movements of HEAD, newest first. It is empty where Git keeps no reflog.
    pub fn reflog(&self, limit: usize) -> Result<Vec<ReflogEntry>> {
        let log =
            format!("log --walk-reflogs -n {limit} --date=unix --format=%H%x20%gd%x20%gs HEAD --");
        let lines = self.answer(&log, &[])?;
        Ok(lines.iter().filter_map(|line| parse(line)).collect())
    }

    /// The files that `commits` changed. For a merge, those are the files that differ from every parent.
    pub fn files_of(&self, commits: &[&str]) -> Result<BTreeSet<ObjectId>> {
        if commits.is_empty() {
            return Ok(BTreeSet::new());
        }
        let diff =
            "diff-tree --stdin --no-commit-id --root -c -r -z --name-only --no-renames --relative";
        let output = self.output_for(&arguments(diff, &[]), &(commits.join("\n") + "\n"))?;
        Ok(BTreeSet::from_iter(fields(&output)))
    }
}

/// Reads `ID HEAD@{SECONDS} MESSAGE`.
fn parse(line: &str) -> Option<ReflogEntry> {
    let (commit, rest) = line.split_once(" HEAD@{")?;
    let (time, message) = rest.split_once('}')?;
    let message = message.trim_start();
    Some(ReflogEntry {
        commit: commit.to_owned(),
        time: time.parse().ok()?,
        is_new_commit: COMMITTING.iter().any(|start| message.starts_with(start)),
    })
}
