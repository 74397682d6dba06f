//! The one write loop, which `run` has, and its parts.
//!
//! `survey` asks aoci what it wants: a `batch`, an `optimization`, or what its `drift_list` has. `round` picks the
//! drafts that fit, `send` delivers each as a saved `request`, `replay` closes one that was interrupted, `retire`
//! drops the drafts that are done with, and `proof` closes.

mod batch;
mod drift_list;
mod optimization;
mod proof;
mod receipts;
mod replay;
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
pub use replay::{has_unfinished, run as replay};
pub use retire::{mind_relations, settled as retire_settled, stop_if_reissued};
pub use run::{End, run};
pub use session::Session;
pub use source::{Wanted, WorkSource};
pub use survey::{Start, Survey};
