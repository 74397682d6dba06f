//! Never asks twice: what was written, kept or reviewed for a file's present bytes becomes a draft again.
//!
//! The `journal` has this checkout's own work, and `history` has every branch's. `sides` knows what the two sides of
//! a merge have done beyond that: removals, new words for unchanged files, and moves (`relocation`).

mod history;
mod journal;
mod mentions;
mod offer;
mod relocation;
mod sides;

pub use journal::{PastMoves, before_write, note_moves, note_typed};
pub use offer::offer;
pub use sides::{forget_improvements, from_sides};
