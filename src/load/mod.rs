//! Loading an index and proving it.
//!
//! aoci sends the index as a *delivery*: one body in several *chunks*, each of which has the cursor for the next. The
//! last chunk has a *challenge*, which asks the agent to quote some entries. A *load* is that body cut into pages.
//!
//! `chain` takes the chunks from the server, `fetch` decides how many fit in one call, `document` lays the body out,
//! `paged` cuts it, `handover` gives it to an agent a page at a time, and `attest` sends that agent's `answers`.

pub mod answers;
mod attest;
mod begin;
mod chain;
mod document;
mod fetch;
mod handover;
mod paged;
mod progress;
mod record;
pub mod request;
mod saved;
mod volumes;

pub use attest::{Attestation, attest};
pub use begin::{Loaded, again, begin};
pub use fetch::Pause;
pub use handover::{HandedPage, Reader, nothing_loaded};
pub use paged::{Load, PageSize};
pub use progress::Progress;
pub use saved::SavedLoads;
