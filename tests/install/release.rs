//! The names that aoci's releases have on this machine.

use std::env::consts::{ARCH, OS};

pub const FILE_NAME: &str = if cfg!(windows) { "aoci.exe" } else { "aoci" };
#[cfg(feature = "download")]
pub const DEFAULT_VERSION: &str = "0.1.1";

#[cfg(any(unix, feature = "download"))]
pub fn asset_name(version: &str) -> String {
    let system = OS.replace("macos", "darwin");
    let arch = ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64");
    let extension = if cfg!(windows) { "zip" } else { "tar.gz" };
    format!("aoci_{version}_{system}_{arch}.{extension}")
}
