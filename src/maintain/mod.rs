//! Writing entries: work orders out, plain lines in.
//!
//! aoci is asked what it wants (`survey`), and the answer is saved as an `order`. A `reply` to it
//! becomes `drafts`. A `session`, which holds the writers' lock, sends them, and `settle` repeats
//! that until aoci wants something that has no draft, or nothing. `claims` does the same for many agents.

pub mod claims;
pub mod drafts;
pub mod one_agent;
pub mod order;
pub mod outcome;
pub mod progress;
pub mod reply;
pub mod submission;
pub mod unindexable;
pub mod write;
