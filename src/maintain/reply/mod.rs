//! An agent's reply to a work order: `parse` tells what each line says, and `accept` holds it against the order.
//! The `drafter` turns it into a draft, with its `meaning`, and with all that the reply's `moves` take along.

mod accept;
mod accepted;
mod damage;
mod drafter;
mod meaning;
mod moves;
mod parse;
pub mod stray;

pub use accept::accept;
pub use accepted::{Accepted, Remark};
#[cfg(test)]
pub use parse::Says;
pub use parse::parse;
