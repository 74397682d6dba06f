//! What aoci after 0.1.0-rc5, GitHub and GitLab expect of the driver.

mod budgets;
mod ci;
mod databases;
mod findings;
mod maintenance;
mod scope;
mod siblings;
mod versions;

use crate::support::{Run, Server, World};

const CONFIG: &str = ".aoci/config.json";

/// An aligned index of `count` files that aoci 0.2 made.
fn late_index(count: usize) -> (World, Vec<String>) {
    let w = World::new(Server::Late);
    let files = w.aligned_index(count);
    (w, files)
}

/// Each finding of a `--json` run, as `KIND TARGET`.
#[track_caller]
fn findings(run: &Run) -> Vec<String> {
    let mut named = Vec::new();
    for finding in run.json()["findings"].as_array().unwrap() {
        let [kind, target] = ["kind", "target"].map(|key| finding[key].as_str().unwrap());
        named.push(format!("{kind} {target}"));
    }
    named
}

/// Requires a no that leaves the next step to a person.
#[track_caller]
fn assert_needs_a_person(run: &Run) {
    run.exits(1).says("needs a person");
    assert_eq!(run.next(), None, "{run}");
}
