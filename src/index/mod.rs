//! The parts of `index`.

pub mod baseline;
pub mod config;
pub mod limits;
pub mod meta;
pub mod rules;
pub mod scope;
pub mod volume;
