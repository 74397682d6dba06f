//! The hook protocol: one event of a host in, one reply or nothing out.
//!
//! A hook runs outside the host's sandbox, on work trees that the sandboxed agent can write. So `site` opens each tree
//! with every guard up, and the records of `memory` and `journal` lie outside it. Nothing here starts aoci.

mod answer;
mod authorship;
mod checkpoint;
mod event;
pub mod failure;
mod folders;
mod journal;
mod memory;
mod send_back;
mod shell;
mod site;
mod tool_use;
mod tools;

pub use answer::{Entries, FRAME_BYTES, Reply, Start, answer};
pub use event::Event;
pub use send_back::SendBack;
pub use site::{distrust_path, state_root};
