//! DeepSeek Harness: its folders, its profiles, and the bundle that the program carries for it.

mod health;
mod home;
mod preset;
mod profile;
mod program;
mod setup;

pub use health::examine;
pub use home::{Home, PLUGIN_PROGRAMS};
pub use setup::{BundleChange, Setup};
