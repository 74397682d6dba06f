//! The cause and the way out of each state that writing entries cannot settle.

mod budget;
mod database;
mod files;
mod find;
mod first_scan;
mod restore;

pub use budget::{raise_budget, too_long};
pub use database::undeclared_source;
pub use files::{barred, sparse, unindexable};
pub use find::{diagnose, explain_conflict, find, recovery, require_same_generation, scope_change};
pub use first_scan::{ScanPreview, not_scanned};
pub use restore::{
    first_step, is_baseline_local, is_baseline_superseded, is_in_head, is_merging,
    require_scannable,
};
