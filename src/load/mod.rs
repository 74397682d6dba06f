//! Loading an index and proving it.
//!
//! The driver is the host of aoci's delivery contract. [`chain`] takes the body from the server,
//! [`fetch`] decides how far one call goes, [`document`] lays the body out, [`paged`] cuts it,
//! [`handover`] gives it to an agent a page at a time, and [`attest`] sends that agent's [`answers`].

pub mod answers;
pub mod attest;
pub mod begin;
pub mod chain;
pub mod document;
pub mod fetch;
pub mod handover;
pub mod lookup;
pub mod paged;
pub mod saved;
pub mod volumes;
