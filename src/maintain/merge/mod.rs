//! What comes before and after the write loop in a merge.
//!
//! Nothing is recorded between calls. Git knows the sides for as long as the index's files are unmerged.

mod start;
mod steps;

pub use steps::{Staged, begin, carry_if_open, conclude};
