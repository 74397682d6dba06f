//! The parts of `setup`.

pub mod doctor;
pub mod install;
pub mod scope;
