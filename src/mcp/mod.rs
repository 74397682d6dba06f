//! JSON-RPC over a child's pipes, one message a line. Knows nothing of AOCI.

mod client;
pub mod frame;

pub use client::{Client, Failure};
