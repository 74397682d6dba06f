//! The harness that every integration test shares. `docs/testing.md` shows its use.

mod author;
mod calls;
pub mod challenge;
mod command;
mod index;
mod pipe;
mod prepared;
mod scrub;
mod servers;
mod shell;
mod world;

pub use author::{assert_aligned, assert_entry, listed, reply_to};
pub use calls::Call;
#[cfg(unix)]
pub use calls::{ends, is_alive};
pub use challenge::{answer_challenge, proof};
pub use command::{Cmd, Run};
pub use index::{entry_for, reply_line, sha256};
pub use pipe::{Pipe, Reply};
pub use servers::{
    Server, driver, for_each_server, for_each_standin, for_servers, real_aoci, standin,
};
pub use world::World;

/// `text` as editors and PowerShell save it.
pub fn as_saved(text: &str) -> [Vec<u8>; 4] {
    let loose = format!(
        "\u{feff}\r\n{}  \r\n\r\n",
        text.trim_end().replace('\n', "\r\n")
    );
    let utf16 = |order: fn(u16) -> [u8; 2]| loose.encode_utf16().flat_map(order).collect();
    [
        text.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        loose.clone().into(),
    ]
}
