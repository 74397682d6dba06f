//! The one write loop, which `run` has, and its parts.
//!
//! `survey` and `drift_list` ask aoci what it wants. `round` picks the drafts that fit, `send` delivers
//! each as a saved `request`, `retire` drops the drafts that are done with, and `proof` closes.

mod drift_list;
mod proof;
mod request;
mod retire;
mod round;
mod run;
mod send;
mod session;
mod source;
mod survey;

pub use drift_list::{DriftList, no_batch};
pub use proof::Closing;
pub use retire::{settled as retire_settled, stop_if_reissued};
pub use run::{End, run};
pub use session::{Contract, Session, Tally};
pub use source::{Wanted, WorkSource};
pub use survey::{Start, Survey};
