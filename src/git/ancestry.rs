//! How commits are related: by descent, by a common ancestor, or as a copy and its original.

use std::collections::BTreeSet;

use super::Git;
use crate::base::Result;
use crate::index::layout::{BASELINE, WRITTEN};

/// What tells the copy of a commit, as a rebase or a cherry-pick makes it, and its original.
pub(super) struct CommitHeader {
    pub id: String,
    pub parents: Vec<String>,
    committed_at: u64,
    /// The author's time and address, and the subject. A copy keeps them.
    authorship: String,
}

impl Git {
    /// The commits that `rev-list` gives for `selection` and `paths`.
    pub(super) fn headers(&self, selection: &str, paths: &[&str]) -> Result<Vec<CommitHeader>> {
        let command = format!("rev-list --format=%H%x09%P%x09%ct%x09%at%x09%ae%x09%s {selection}");
        let lines = self.answer(&command, paths)?;
        Ok(lines
            .iter()
            .filter_map(|line| CommitHeader::parse(line))
            .collect())
    }

    /// The newest `limit` commits up to `tip` that changed the index, each with its parents.
    pub fn index_changes(&self, tip: &str, limit: usize) -> Result<Vec<(String, Vec<String>)>> {
        let headers = self.headers(&format!("-n {limit} {tip} --"), &WRITTEN)?;
        Ok(headers
            .into_iter()
            .map(|header| (header.id, header.parents))
            .collect())
    }

    /// The newest `limit` commits up to HEAD that changed the Baseline. The history before the first is not searched.
    pub fn baseline_commits(&self, limit: usize) -> Result<Vec<String>> {
        self.answer(
            &format!("rev-list -n {limit} --remove-empty HEAD --"),
            &[BASELINE],
        )
    }

    /// The commits that have `commit` in their history, on any branch or before a rebase, and `commit` itself.
    pub fn descendants(&self, commit: &str) -> Result<BTreeSet<String>> {
        let command = format!("rev-list --all --reflog --ancestry-path ^{commit} --");
        let mut commits = BTreeSet::from_iter(self.answer(&command, &[])?);
        commits.insert(commit.to_owned());
        Ok(commits)
    }

    /// Every best common ancestor of `commits`.
    pub(super) fn merge_bases(&self, commits: &[&str]) -> Result<Vec<String>> {
        self.answer("merge-base --all --octopus", commits)
    }
}

impl CommitHeader {
    /// `None` for the line `commit ID` that `rev-list` prints before each.
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(4, '\t');
        Some(Self {
            id: fields.next()?.to_owned(),
            parents: fields
                .next()?
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            committed_at: fields.next()?.parse().ok()?,
            authorship: fields.next()?.to_owned(),
        })
    }

    /// An amended commit has the authorship of the earlier one too, and also its parent.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.authorship == other.authorship
            && self.parents.len() == 1
            && other.parents.len() == 1
            && self.parents != other.parents
            && self.parents[0] != other.id
            && self.committed_at >= other.committed_at
    }
}
