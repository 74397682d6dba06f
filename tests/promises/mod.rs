//! The README's promises, each held against the inputs that are most likely to break it.

mod bounds;
mod dead_ends;
mod guesses;
mod loss;
mod mistakes;
mod repeats;
mod verdicts;
mod wrong_text;

use crate::support::{Run, World, assert_aligned, assert_entry};

const BASELINE: &str = ".aoci/baseline.json";
const CONFIG: &str = ".aoci/config.json";

/// A reply's line for `path`, with `purpose` as its F.
fn line(path: &str, purpose: &str) -> String {
    format!("{path}[CG5T]: F:{purpose} | R:- | A:- | S:-\n")
}

/// An aligned index of two files, and the order for the new files `paths`.
fn order_for(w: &World, paths: &[&str]) -> Run {
    w.aligned_index(2);
    for path in paths {
        w.write(path, format!("// {path}\n"));
    }
    w.maintain().exits(0).clone()
}

/// Answers `order` on standard input, so that the driver has the only copy.
fn pipe(w: &World, order: &Run, reply: impl AsRef<[u8]>) -> Run {
    let command = order.next().unwrap().replace(" FILE", " -");
    w.shell_line(&command).stdin(reply).run()
}

/// Answers each order and follows each `next:`, after a no too. Returns the call that has none.
#[track_caller]
fn follow(w: &World, first: Run) -> Run {
    let mut runs = vec![first];
    while let Some(last) = runs.last()
        && let Some(next) = last.next()
    {
        assert!(runs.len() < 12, "next: goes round:\n{runs:?}");
        runs.push(match next.contains(" FILE") {
            true => w.answer(last, crate::support::reply_to(last)),
            false => w.next(last).run(),
        });
    }
    runs.pop().unwrap()
}

#[track_caller]
fn assert_needs_a_person(run: &Run) {
    run.says("needs a person");
    assert!(run.exit != 0 && run.next().is_none(), "{run}");
}

fn load(w: &World) -> Vec<Run> {
    w.read_all(w.run(["preset", "overview"]))
}

fn attest(w: &World, pages: &[Run], answers: &str) -> Run {
    w.next(pages.last().unwrap()).file(answers).n(90).run()
}

fn change_config(w: &World, change: impl FnOnce(&mut serde_json::Value)) {
    let mut config = serde_json::from_str(&w.read(CONFIG)).unwrap();
    change(&mut config);
    w.write(CONFIG, format!("{config:#}\n"));
}
