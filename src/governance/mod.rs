//! Whether the index is aligned, what stands in the way, and the record of both.

pub mod activation;
pub mod blockers;
pub mod checkup;
mod clones;
pub mod drift;
pub mod findings;
pub mod formats;
pub mod gate;
pub mod history;
pub mod inventory;
pub mod plan;
pub mod rescue;
mod touched;
