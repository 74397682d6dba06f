//! The harness that every integration test shares. `docs/testing.md` shows its use.

// Each test binary compiles this module and uses only a part of it.
#![allow(dead_code, unused_imports)]

mod author;
mod calls;
mod challenge;
mod command;
mod index;
mod pipe;
mod scrub;
mod servers;
mod shell;
mod world;

pub use author::{listed, reply_to};
pub use calls::Call;
#[cfg(unix)]
pub use calls::{ends, is_alive};
pub use challenge::{answer_challenge, answers};
pub use command::{Cmd, Run, Running};
pub use index::{entry_for, reply_line, sha256};
pub use pipe::{Pipe, Reply};
pub use servers::{Server, driver, for_each_server, for_each_standin, for_servers, real_aoci, standin};
pub use world::World;
