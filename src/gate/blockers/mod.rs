//! The cause and the way out of each state that writing entries cannot settle.

mod database;
mod find;
mod names;
mod restore;

pub use database::undeclared_source;
pub use find::{diagnose, find, over_budget, recovery};
pub use names::unindexable;
pub use restore::missing_baseline;
