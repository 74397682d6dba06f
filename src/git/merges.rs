//! The two sides of a merge, however Git was asked for it, and the staging of the index's files during one.

use std::collections::BTreeSet;

use super::Git;
use super::listing::parts;
use super::objects::Object;
use crate::base::Result;
use crate::index::ObjectId;
use crate::index::layout::{BASELINE, CODE_VOLUME, WRITTEN};

/// How many of the index's commits are searched for a side that has left no ref.
const SEARCH_DEPTH: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Operation {
    Merge,
    Rebase,
    CherryPick,
    Revert,
    /// A squash, a stash, or anything else that has no `--continue`.
    Uncommitted,
    Committed,
}

#[derive(Clone, Debug)]
pub struct Sides {
    pub operation: Operation,
    pub ours: String,
    pub theirs: String,
    /// What both have changed. A shallow clone may lack it.
    pub base: Option<String>,
}

impl Git {
    /// The merge that Git is in the middle of.
    pub fn open_merge(&self) -> Result<Option<Sides>> {
        let [base_stage, their_stage] = [":1", ":3"].map(|stage| Self::file(stage, BASELINE));
        let names = [
            "HEAD",
            "MERGE_HEAD",
            "CHERRY_PICK_HEAD",
            "REVERT_HEAD",
            "REBASE_HEAD",
            &base_stage,
            &their_stage,
        ];
        let mut ids = self
            .describe(&names.map(String::from))?
            .into_iter()
            .map(|found| Some(found?.id));
        let [
            head,
            merged,
            picked,
            reverted,
            rebased,
            base_blob,
            their_blob,
        ] = names.map(|_| ids.next().flatten());
        let Some(ours) = head else { return Ok(None) };
        let folder = self.folder().unwrap_or_default();
        // REBASE_HEAD can outlast its rebase.
        let is_rebasing = ["rebase-merge", "rebase-apply"]
            .iter()
            .any(|name| folder.join(name).exists());
        let parent = |commit: &str| self.commit(&format!("{commit}^"));

        let (operation, mut theirs, mut base) =
            match (merged, picked, reverted, rebased.filter(|_| is_rebasing)) {
                (Some(commit), ..) => {
                    let operation = if is_rebasing {
                        Operation::Rebase
                    } else {
                        Operation::Merge
                    };
                    (
                        operation,
                        Some(commit.clone()),
                        self.merge_base(&ours, &commit)?,
                    )
                }
                (.., Some(commit)) => (Operation::Rebase, Some(commit.clone()), parent(&commit)?),
                (_, Some(commit), ..) => (
                    Operation::CherryPick,
                    Some(commit.clone()),
                    parent(&commit)?,
                ),
                (_, _, Some(commit), _) => (Operation::Revert, parent(&commit)?, Some(commit)),
                _ => match self.squashed()? {
                    Some(commit) => (
                        Operation::Uncommitted,
                        Some(commit.clone()),
                        self.merge_base(&ours, &commit)?,
                    ),
                    None => (Operation::Uncommitted, None, None),
                },
            };
        // A conflict knows best: a stash leaves no ref, and `--mainline` may have chosen another parent.
        for (side, blob) in [(&mut theirs, their_blob), (&mut base, base_blob)] {
            if let Some(blob) = blob {
                *side = self.holder(&blob, side.as_deref())?.or(side.take());
            }
        }
        Ok(theirs.map(|theirs| Sides {
            operation,
            ours,
            theirs,
            base,
        }))
    }

    /// The tip of the branch that `git merge --squash` has brought in.
    fn squashed(&self) -> Result<Option<String>> {
        let message = std::fs::read_to_string(self.folder().unwrap_or_default().join("SQUASH_MSG"))
            .unwrap_or_default();
        let tip = message
            .lines()
            .find_map(|line| line.strip_prefix("commit "));
        let Some(tip) = tip.map_or(Ok(None), |tip| self.commit(tip))? else {
            return Ok(None);
        };
        // The message outlasts a squash that was given up. Unrelated histories have no fork point.
        let brought = self.changed(&[&format!("HEAD...{tip}")]).ok();
        let staged = self.changed(&["--cached", "HEAD"])?;
        Ok(brought
            .is_none_or(|files| !files.is_disjoint(&staged))
            .then_some(tip))
    }

    /// A commit whose Baseline is `blob`: the `likely` one if it is, else the newest.
    fn holder(&self, blob: &str, likely: Option<&str>) -> Result<Option<String>> {
        let find = |commits: Vec<String>| -> Result<Option<String>> {
            let mut all = self.baselines(&commits)?.into_iter().zip(commits);
            Ok(all
                .find(|(found, _)| found.as_ref().is_some_and(|found| found.id == blob))
                .map(|(_, commit)| commit))
        };
        match find(Vec::from_iter(likely.map(String::from)))? {
            None => find(self.commits_anywhere(&WRITTEN, SEARCH_DEPTH)?),
            found => Ok(found),
        }
    }

    pub fn baselines(&self, commits: &[String]) -> Result<Vec<Option<Object>>> {
        self.describe(&Vec::from_iter(
            commits.iter().map(|commit| Self::file(commit, BASELINE)),
        ))
    }

    /// The open merge, or else the last one that was committed, unless the Baseline was committed again since.
    pub fn last_merge(&self) -> Result<Option<Sides>> {
        if let Some(open) = self.open_merge()? {
            return Ok(Some(open));
        }
        // A patch of `git am` conflicts too, and has no commit.
        if self.unmerged()?.contains(BASELINE) {
            return Ok(None);
        }
        let line = self
            .answer(
                "rev-list -n 1 --merges --first-parent --parents HEAD --",
                &[],
            )?
            .pop()
            .unwrap_or_default();
        let [merge, ours, theirs] = Vec::from_iter(line.split(' '))[..] else {
            return Ok(None);
        };
        let baselines = self.baselines(&[merge.into(), "HEAD".into()])?;
        (baselines[0] == baselines[1])
            .then(|| self.sides(ours.into(), theirs.into()))
            .transpose()
    }

    /// The merge that last changed the Baseline, if it has left one side's Volume beside another Baseline.
    ///
    /// `-X ours` can do so with a pair that looks whole, and that has the other side's digests for our lines.
    pub fn mixed_merge(&self) -> Result<Option<Sides>> {
        let log = "log -n 1 --first-parent --no-show-signature --format=%P HEAD --";
        let parents = self.answer(log, &[BASELINE])?.concat();
        let Some((ours, theirs)) = parents
            .split_once(' ')
            .filter(|(_, rest)| !rest.contains(' '))
        else {
            return Ok(None);
        };
        let pair = |commit| [CODE_VOLUME, BASELINE].map(|name| Self::file(commit, name));
        let blobs = self.describe(["HEAD", ours, theirs].map(pair).as_flattened())?;
        let is_mixed = |side: &[_]| side[0] == blobs[0] && side[1] != blobs[1];
        let is_mixed = blobs[2..].chunks(2).any(is_mixed);
        is_mixed
            .then(|| self.sides(ours.into(), theirs.into()))
            .transpose()
    }

    /// Of a merge of two commits that is over.
    pub fn sides(&self, ours: String, theirs: String) -> Result<Sides> {
        Ok(Sides {
            operation: Operation::Committed,
            base: self.merge_base(&ours, &theirs)?,
            ours,
            theirs,
        })
    }

    /// The files whose conflict Git does not count as resolved.
    pub fn unmerged(&self) -> Result<BTreeSet<ObjectId>> {
        let records = self.list("ls-files -z --unmerged", &[])?;
        Ok(records
            .iter()
            .filter_map(|record| Some(parts::<3>(record)?.1))
            .collect())
    }

    /// Makes `paths` conflicts of `sides`. Git then commits nothing, and its `--abort` puts them back as they were.
    ///
    /// It would refuse to abort over a file that it has merged and that was changed afterwards.
    pub fn mark_unmerged(&self, sides: &Sides, paths: &[&str]) -> Result<()> {
        let prefix = self.answer("rev-parse --show-prefix", &[])?.concat();
        let mut input = String::new();
        for path in paths {
            let commits = [
                sides.base.as_ref().unwrap_or(&sides.ours),
                &sides.ours,
                &sides.theirs,
            ];
            let blobs = self.describe(&commits.map(|commit| Self::file(commit, path)))?;
            if blobs[1..].iter().all(Option::is_none) {
                continue;
            }
            input += &format!("0 {}\t{prefix}{path}\0", "0".repeat(sides.ours.len()));
            for (stage, blob) in (1..).zip(blobs) {
                input.extend(
                    blob.map(|blob| format!("100644 {} {stage}\t{prefix}{path}\0", blob.id)),
                );
            }
        }
        self.output_for(&["update-index", "-z", "--index-info"], &input)
            .map(drop)
    }

    /// Stages `paths` as the work tree has them, or lacks them.
    pub fn stage(&self, paths: &[&str]) -> Result<()> {
        self.output(&[&["update-index", "--add", "--remove", "--"], paths].concat())
            .map(drop)
    }
}
