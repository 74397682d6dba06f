//! Verdicts, their ways out, plans, and the state that dsh-aoci shares.

mod agents_block;
mod blockers;
mod doctor;
mod estimates;
mod first_scan;
mod gates;
mod ledgers;
mod outside_git;
mod paths;
