//! How an authoring command ends.

use serde::Serialize;

use super::merge::Staged;
use super::sheet::Sheet;
use super::write::Closing;

pub enum Outcome {
    Closed(Closing, Option<Staged>),
    Order(Box<Sheet>),
    NoShare(NoShare, BuildProgress),
}

/// Why a build has no share for this agent.
pub enum NoShare {
    /// With the name of the one that does.
    OtherWritesDrafts(String),
    /// With the number of files.
    OthersHold(usize),
    /// Orphans, test files or tables remain.
    RestIsForOne,
    BuildEnded,
}

impl From<Sheet> for Outcome {
    fn from(sheet: Sheet) -> Self {
        Self::Order(Box::new(sheet))
    }
}

/// How many files of a build are in each state.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BuildProgress {
    pub written: usize,
    pub drafted: usize,
    pub claimed: usize,
    pub free: usize,
}
