//! An agent's reply to a work order: `parse` tells what each line says, and `accept` holds it against the order.

mod accept;
mod damage;
mod parse;
pub mod stray;

pub use accept::{Accepted, Remark, accept};
#[cfg(test)]
pub use parse::Says;
pub use parse::parse;
