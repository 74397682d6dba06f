//! The parts of `hosts`.

pub mod dsh;
pub mod guide;
