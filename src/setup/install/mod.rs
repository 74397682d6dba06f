//! Gets the official aoci onto this machine: its release's names, the download, the archive and the swap.

mod archive;
#[cfg(feature = "download")]
mod download;
mod folder;
mod obtain;
pub mod release;

pub use folder::Installed;
pub use obtain::{from_archive, from_release};
