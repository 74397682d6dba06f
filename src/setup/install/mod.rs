//! Gets the official aoci onto this machine: its release's names, the download, the archive and the swap.

pub mod archive;
#[cfg(feature = "download")]
pub mod download;
pub mod folder;
pub mod release;
