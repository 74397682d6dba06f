//! The parts of `maintain/write`.

pub mod drift_list;
pub mod proof;
pub mod request;
pub mod retire;
pub mod round;
pub mod run;
pub mod send;
pub mod session;
pub mod survey;
pub mod tally;
