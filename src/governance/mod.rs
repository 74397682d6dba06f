//! Whether the index is aligned, what stands in the way, and the record of both.

pub mod blockers;
mod clones;
pub mod findings;
pub mod formats;
pub mod gate;
pub mod history;
pub mod rescue;
mod touched;
