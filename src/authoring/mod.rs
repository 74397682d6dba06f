//! Writing entries: work orders out, plain lines in.
//!
//! aoci is asked what it wants (`survey`), and the answer is saved as an `order`. A `reply` to it
//! becomes `drafts`. A `session`, which holds the writers' lock, sends them, and `settle` repeats
//! that until aoci wants something that has no draft, or nothing. `claims` does the same for many agents.

pub mod accept;
pub mod claims;
mod contract;
pub mod drafts;
mod listing;
mod lists;
pub mod obstacles;
mod order;
mod outcome;
pub mod progress;
mod proof;
pub mod reply;
mod request;
mod round;
pub mod rules;
mod send;
pub mod session;
pub mod settle;
pub mod solo;
pub mod submission;
mod survey;
mod tally;
mod tidy;
mod work;
