//! What lasts between calls: where it lives, how it is locked, and how it is swept.

pub mod history;
pub mod inventory;
pub mod ledger;
pub mod lock;
pub mod projects;
pub mod record;
pub mod repo;
pub mod roots;
pub mod tmp;
pub mod workspace;
pub mod writer;

pub use roots::{Place, Root};
