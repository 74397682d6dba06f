//! A build by several agents at once.
//!
//! The `board` lists the pending files and who holds which. A `share` is lent from it without aoci.
//! Whoever gets the writers' lock sends everyone's drafts (`drain`), and nobody else waits for that.

mod board;
mod build;
mod drain;
mod share;

pub use board::{Board, Terms};
pub use build::{claim, go_on};
pub use drain::drain;
