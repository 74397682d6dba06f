//! Whether the index is aligned, what stands in the way, and the record of both.

pub mod blockers;
pub mod clones;
pub mod estimate;
pub mod findings;
pub mod formats;
pub mod plan;
pub mod rescue;
pub mod touched;
pub mod verdict;
