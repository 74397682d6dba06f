//! Git: never through a shell, and with nothing that the repository configures.

mod command;
mod commit;
mod history;
mod listing;
mod merges;
mod objects;
mod queries;
mod reflog;

pub use command::Git;
pub use listing::Listing;
pub use merges::{Operation, Sides};
pub use reflog::ReflogEntry;
