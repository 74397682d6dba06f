//! Finding entries in the files, without aoci: for a task, by words, or by path.
//!
//! Everything starts from a [`Catalog`]. For a [`brief`], `corpus` gathers each file's `terms` in a `bag`, with the help
//! of the `cache`. `rank` orders the files for the `task`, and `select` fills the budget.

mod bag;
mod cache;
mod catalog;
mod commits;
mod corpus;
pub mod lookup;
mod rank;
mod select;
mod start;
mod task;
mod terms;
mod words;

pub use catalog::{Catalog, Hit};
pub use select::{Brief, TooSmall, brief};
pub use start::starts_with_brief;
pub use task::{END_BYTES, Task};
