//! The parts of `maintain/order`.

pub mod contract;
pub mod saved;
pub mod sheet;
pub mod work;
