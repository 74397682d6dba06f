//! The DSH bundle as the program carries it: its files, its place in DSH's profiles, and its instructions.

pub mod health;
pub mod home;
pub mod package;
pub mod preset;
pub mod profile;
pub mod program;
pub mod setup;
pub use home::{Home, PLUGIN_PROGRAMS};
