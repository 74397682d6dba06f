//! The parts of `maintain/reply`.

pub mod accept;
pub mod parse;
