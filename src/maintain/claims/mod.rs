//! A build by several agents at once.
//!
//! The `board` lists the pending files, and lends each agent a share of them without aoci. In the `build`, whoever gets
//! the writers' lock *drains* the store, which is to send everyone's drafts, and nobody else waits for that.

mod board;
mod build;

pub use board::{Board, Terms};
pub use build::{claim, drain, next_share};
