//! What earlier releases stored still opens, and what their docs promised still holds.
//!
//! The scenes were recorded once, by running those releases against the stand-in. They are never
//! regenerated: a failure here means that a user's files or scripts would break.

mod command_line;
mod promises;
mod scene;
mod state_140a392;
mod state_4a1fa8f;

use crate::support::{Run, World};

fn fixture(name: &str) -> String {
    let path = format!(
        "{}/tests/compat/fixtures/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn run(w: &World, line: &str) -> Run {
    w.run(line.split(' '))
}

fn submit(w: &World, flags: &str, reply: &[&str]) -> Run {
    w.cmd(["submit", "-"])
        .args(flags.split_whitespace())
        .stdin(reply.join("\n"))
        .run()
}

#[track_caller]
fn assert_written(w: &World, path: &str, text: &str) {
    let entry = w.entry(path).unwrap_or_default();
    assert!(entry.contains(text), "{path}: {entry}");
}
