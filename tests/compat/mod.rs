//! What release 140a392 stored, accepted and printed still works.
//!
//! The fixtures were recorded once, by running that release against the stand-in. They are never
//! regenerated: a failure here means that a user's files or scripts would break.

mod command_line;
mod scene;
mod state;
mod transcripts;

fn fixture(name: &str) -> String {
    let path = format!(
        "{}/tests/compat/fixtures/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}
