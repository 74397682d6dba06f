//! aoci itself: the program, its server, its command line, its replies and its files.
//!
//! This is the only place that knows how aoci's generations differ. Features are read from the
//! handshake and `tools/list` where they show there, and unknown reply fields are ignored.

pub mod binary;
pub mod cli;
pub mod facts;
pub mod lookup;
pub mod maintain;
pub mod overview;
pub mod reply;
pub mod server;
pub mod table;
pub mod update;

use std::process::Command;
use std::time::Duration;

use camino::Utf8PathBuf;

pub use crate::aoci::binary::Binary;
pub use crate::aoci::cli::{Assessment, Gate, Ran};
pub use crate::aoci::facts::Facts;
pub use crate::aoci::reply::Reply;
pub use crate::aoci::server::{Server, Tool};
use crate::base::error::{Error, Result};
pub use crate::base::version::Version;
use crate::base::{Environment, Status, process};

/// A checked aoci, aimed at one repository.
#[derive(Clone, Debug)]
pub struct Aoci {
    pub binary: Binary,
    pub root: Utf8PathBuf,
    pub env: Environment,
    pub timeout: Duration,
    pub read_only: bool,
}

impl Aoci {
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = process::command(&self.binary.path, &self.env);
        command
            .arg("--repo")
            .arg(&self.root)
            .args(args)
            .current_dir(&self.root);
        command
    }

    /// Fails under `readOnly`. `action` names what was about to happen.
    pub fn require_writable(&self, action: &str) -> Result<()> {
        if self.read_only {
            Err(read_only(action))
        } else {
            Ok(())
        }
    }
}

/// The refusal of `action` under `readOnly`.
pub fn read_only(action: &str) -> Error {
    Error::no(
        Status::ReadOnly,
        format!("{action} is refused, because readOnly is set"),
    )
    .detail("It comes from --read-only, AOCI_DRIVER_READ_ONLY or the settings file.")
}
