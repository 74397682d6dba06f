//! Git: never through a shell, and with nothing that the repository configures.

mod command;
mod commit;
mod queries;

pub use command::Git;
