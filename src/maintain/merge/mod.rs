//! What comes before the write loop in a merge.
//!
//! `start` finds the two sides and leaves a whole index in the work tree. `sides` makes drafts of what each side has
//! done. Nothing is recorded between calls, because Git knows the sides for as long as the index's files are unmerged.

mod sides;
mod start;

pub use start::{begin, carry_if_open};
