//! The cause and the way out of each state that writing entries cannot settle.

mod budget;
mod database;
mod files;
mod find;
mod restore;

pub use budget::{raise_budget, too_long};
pub use database::undeclared_source;
pub use files::{barred, sparse, unindexable};
pub use find::{diagnose, explain_conflict, find, recovery, require_same_generation, scope_change};
pub use restore::{first_step, is_merging, missing_baseline};
