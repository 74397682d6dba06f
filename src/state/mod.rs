//! What lasts between calls: where it lives, how it is locked, and how it is swept.

pub mod ledger;
pub mod lock;
pub mod projects;
pub mod record;
pub mod roots;
pub mod tmp;
pub mod workspace;
pub mod writer;

pub use roots::{Place, Root};
