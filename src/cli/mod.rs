//! The parts of `cli`.

pub mod app;
pub mod commands;
pub mod context;
pub mod flags;
pub mod output;
pub mod settings;
