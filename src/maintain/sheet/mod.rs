//! An order as its author is to see it: `study` finds moves and who names them, `change` makes the diffs, and `layout`
//! puts both beside the tasks.

mod change;
mod layout;
mod study;

pub use layout::{Briefing, Move, Occasion, Row, Sheet};
