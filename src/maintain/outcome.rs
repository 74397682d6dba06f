//! How an authoring command ends.

use serde::Serialize;

use super::sheet::Sheet;
use super::write::Closing;
use crate::git::Operation;

pub enum Outcome {
    /// Nothing is left to write.
    Closed(Closing, Option<Staged>),
    /// The files that were asked for are done, and other work remains.
    SelectionDone {
        /// How many other files have drift.
        other_files: usize,
        /// How many reviews are saved, and cannot be acknowledged until those files are done too.
        waiting_reviews: usize,
    },
    /// The author has more to write.
    Order(Box<Sheet>),
    NoShare(NoShare, BuildProgress),
}

/// The index's files were staged for this operation of Git's.
#[derive(Clone, Copy, Debug)]
pub struct Staged {
    pub operation: Operation,
    /// True if its commit would change nothing.
    pub is_empty: bool,
}

/// Why a build has no share for this agent.
pub enum NoShare {
    /// With the name of the agent that does.
    OtherWritesDrafts(String),
    /// With the number of files.
    OthersHold(usize),
    /// Orphans, test files or tables remain.
    RestIsForOne,
    BuildEnded,
}

/// How many files of a build are in each state.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BuildProgress {
    pub written: usize,
    pub drafted: usize,
    pub claimed: usize,
    pub free: usize,
}
