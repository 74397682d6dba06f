//! Verdicts, their ways out, plans, and the state that dsh-aoci shares.

mod blockers;
mod doctor;
mod estimates;
mod gates;
mod ledgers;
mod paths;
