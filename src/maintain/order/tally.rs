//! How much has gone into the index.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub written: usize,
    pub kept: usize,
    pub removed: usize,
    pub reviewed: usize,
    pub moved: usize,
    /// Entries, removals and reviews that nobody had to type again.
    pub carried: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.written += more.written;
        self.kept += more.kept;
        self.removed += more.removed;
        self.reviewed += more.reviewed;
        self.moved += more.moved;
        self.carried += more.carried;
    }
}
