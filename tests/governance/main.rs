//! Verdicts, their ways out, plans, and the state that dsh-aoci shares.

#[path = "../support/mod.rs"]
mod support;

mod blockers;
mod doctor;
mod estimates;
mod gates;
mod ledgers;

use support::World;

/// An aligned index, and then one change of each kind.
fn drifted(w: &World) -> Vec<String> {
    w.write("tests/fs.rs", "fn first() {}\n");
    let files = w.aligned_index(4);
    w.append(&files[0], "// edited\n");
    w.write("src/新 file.rs", "pub fn new() {}\n");
    w.remove(&files[1]);
    w.append("tests/fs.rs", "fn second() {}\n");
    files
}
