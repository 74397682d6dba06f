//! Writing entries: work orders out, plain lines in.
//!
//! An `order` lists the work, and a `sheet` shows it. A `reply` becomes `drafts`. The loop in `write` sends them
//! until aoci wants something that has no draft, or nothing. `one_agent` and `claims` feed that loop.
//! `carry` makes drafts of earlier work, and `merge` gives it a whole index to start from.

mod carry;
pub mod claims;
mod contract;
mod drafts;
mod job;
mod merge;
mod one_agent;
pub mod order;
mod ordering;
mod outcome;
pub mod reply;
pub mod retries;
mod sheet;
mod submission;
pub mod write;

pub use contract::Contract;
pub use drafts::{Author, Drafts};
pub use job::Job;
pub use merge::Staged;
pub use outcome::{BuildProgress, NoShare, Outcome};
pub use sheet::{Briefing, Move, Occasion, Row, Sheet};
pub use submission::{Against, Routed, Submission, resume};
pub use write::{Session, Start};
