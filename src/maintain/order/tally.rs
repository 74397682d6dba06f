//! How much has gone into the index.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub written: usize,
    pub kept: usize,
    pub removed: usize,
    pub reviewed: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.written += more.written;
        self.kept += more.kept;
        self.removed += more.removed;
        self.reviewed += more.reviewed;
    }
}
