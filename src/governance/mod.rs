//! Whether the index is aligned, what stands in the way, and the record of both.

pub mod blockers;
pub mod findings;
pub mod history;
pub mod rescue;
