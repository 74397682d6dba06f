//! aoci itself: the program, its server, its command line and its replies.
//!
//! Features are read from `tools/list` where they show there, and unknown reply fields are ignored.

pub mod binary;
mod contract;
pub mod facts;
pub mod leftovers;
pub mod maintain;
pub mod overview;
mod program;
pub mod quirks;
pub mod refusal;
mod reply;
mod server;
pub mod table;
pub mod update;

pub use contract::Contract;
pub use facts::Facts;
pub use program::{Aoci, Assessment, Gate, Ran, require_writable};
pub use reply::Reply;
pub use server::{Server, Service, Tool};
