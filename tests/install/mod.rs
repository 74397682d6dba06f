//! Installing aoci and the driver, and printed commands in real shells. Nothing here leaves loopback.

mod archives;
#[cfg(feature = "download")]
mod download;
mod from_archive;
mod host;
mod install_ps1;
#[cfg(unix)]
mod install_sh;
mod release;
mod shells;
