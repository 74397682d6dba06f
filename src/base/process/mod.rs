//! Child processes that cannot outlive the driver, and waiting.

mod child;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod wait;

pub use child::{Child, Output, command, run, run_detaching};
pub use system::{interrupted, is_alive};
pub use wait::poll;
