//! Calling aoci: its tools, its process, its program, and what is saved of the replies.

mod binary;
mod client;
mod help;
mod limits;
mod mjs;
mod privilege;
mod saved;
mod tools;
mod workspaces;

use crate::support::{Server, World};

fn indexed() -> World {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    w
}
