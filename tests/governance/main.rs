//! Verdicts, their ways out, plans, and the state that dsh-aoci shares.

#[path = "../support/mod.rs"]
mod support;

mod blockers;
mod doctor;
mod estimates;
mod gates;
mod ledgers;
mod paths;
