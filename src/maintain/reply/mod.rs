//! An agent's reply to a work order: `parse` tells what each line says, and `accept` holds it against the order.
//! `meaning` has the entry that a line stands for, and `moves` all that a `move` line takes along.

mod accept;
mod damage;
mod meaning;
mod moves;
mod parse;
pub mod stray;

pub use accept::{Accepted, Remark, accept};
#[cfg(test)]
pub use parse::Says;
pub use parse::parse;
