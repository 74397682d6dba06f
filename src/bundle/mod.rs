//! The DSH bundle as the program carries it: its files, its place in DSH's profiles, and its instructions.

mod dsh;
pub mod guide;
pub mod health;
pub mod package;
mod preset;
mod profile;
pub mod setup;
