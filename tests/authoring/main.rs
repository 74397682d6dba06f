//! Work orders, replies, drafts and their way into the index.

#[path = "../support/mod.rs"]
mod support;

mod batches;
mod claims;
mod databases;
mod init;
mod late;
mod names;
mod optimize;
mod orders;
mod recovery;
mod replies;
mod writers;

use support::{Run, World};

/// A scanned repository of `count` files without entries, and its first order.
fn fresh(w: &World, count: usize) -> (Vec<String>, Run) {
    let files = w.source_files(count);
    w.init();
    w.set_config("code_cognition_batch_entries", "20");
    let order = w.maintain();
    order.exits(0);
    (files, order)
}

fn lines(paths: &[String]) -> String {
    paths.iter().map(|path| support::reply_line(path) + "\n").collect()
}

/// An aligned index of four files and a test, after an edit, a new file, a deletion and an edit of the test.
fn mixed_changes(w: &World) -> Vec<String> {
    w.write("tests/fs.rs", "fn first() {}\n");
    let files = w.aligned_index(4);
    w.append(&files[0], "// edited\n// twice\n");
    w.write("src/retry.rs", "pub fn retry() {}\n");
    w.remove(&files[1]);
    w.append("tests/fs.rs", "fn second() {}\n");
    files
}
