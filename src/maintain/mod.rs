//! Writing entries: work orders out, plain lines in.
//!
//! An `order` lists what aoci wants. A `reply` to it becomes `drafts`. The loop in `write` sends them
//! until aoci wants something that has no draft, or nothing. `one_agent` and `claims` feed that loop.

pub mod claims;
mod drafts;
mod job;
mod one_agent;
pub mod order;
mod outcome;
pub mod reply;
pub mod retries;
mod sheet;
mod submission;
pub mod write;

pub use drafts::{Author, Drafts};
pub use job::Job;
pub use outcome::{BuildProgress, NoShare, Outcome};
pub use sheet::{Briefing, Occasion, Row, Sheet};
pub use submission::{Against, Routed, Submission, resume};
pub use write::{Session, Start};
