//! Finding entries in the files, without aoci: for a task, by words, or by path.
//!
//! Everything starts from a [`Catalog`], which holds the entries. A [`brief`] then takes three steps:
//!
//! 1. `corpus` turns each file into a document: the counts of its `terms`, kept in a `bag` and saved in the `cache`.
//! 2. `rank` orders the documents by their relevance to the `task`.
//! 3. `select` takes the best ones that fit the budget.

mod bag;
mod bm25;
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

pub use catalog::{Catalog, Hit};
pub use select::{Brief, TooSmall, brief};
pub use start::starts_with_brief;
pub use task::{END_BYTES, Task};
