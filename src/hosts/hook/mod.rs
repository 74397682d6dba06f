//! The hook protocol: one event of a host in, one reply or nothing out.
//!
//! A hook runs outside the host's sandbox, on a work tree that the sandboxed agent can write. So `site` opens that tree
//! with every guard up, and what a hook keeps in its `memory` lies outside it. Nothing here starts aoci.

mod answer;
mod changes;
mod event;
pub mod failure;
mod memory;
mod opened;
mod site;

pub use answer::{FRAME_BYTES, Reply, answer};
pub use event::Event;
