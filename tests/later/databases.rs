//! The database sources and states that 0.2 adds.

use super::{findings, late_index};
use crate::support::{Run, World};

const TABLE: &str = "database://local/main/users";

/// An aligned index beside a declared SQLite source.
fn with_sqlite() -> World {
    let (w, _) = late_index(1);
    let file = w.scratch("app.db", r#"{"users": ["id", "name"]}"#);
    let add = "database source add --source-id local --engine sqlite --path";
    w.aoci_cli(add.split(' ').chain([file.as_str()])).exits(0);
    w
}

/// Runs the aoci command that `verify` gives next, which must hold `words`.
#[track_caller]
fn follow(w: &World, words: &str) -> Run {
    let verdict = w.run(["verify"]);
    verdict.exits(1).never_says("needs a person");
    assert!(
        verdict.next().is_some_and(|next| next.contains(words)),
        "{verdict}"
    );
    w.next(&verdict).run()
}

#[test]
fn a_sqlite_source_needs_no_variable() {
    let w = with_sqlite();
    follow(&w, "database snapshot --source local").exits(0);
    follow(&w, "database baseline accept").exits(0);
    w.finish(w.maintain());
    assert!(w.entry(TABLE).is_some());
}

#[test]
fn a_sqlite_source_needs_no_variable_in_a_fresh_clone() {
    let w = with_sqlite();
    accept_snapshot(&w);
    w.finish(w.maintain());
    w.remove(".aoci/database");
    follow(&w, "database snapshot --source local").exits(0);
    w.run(["verify"]).exits(0);
}

fn accept_snapshot(w: &World) {
    let snapshot = w
        .aoci_cli("database snapshot --source local --json".split(' '))
        .json();
    let digest = snapshot["source_snapshot_sha256"].as_str().unwrap();
    let accept = "database baseline accept --source local --snapshot-sha";
    w.aoci_cli(accept.split(' ').chain([digest])).exits(0);
}

#[test]
fn accepted_evidence_without_a_volume_leads_to_the_bootstrap() {
    let w = with_sqlite();
    w.set_config("automation.mode", "review");
    accept_snapshot(&w);
    assert!(!w.exists("aoci.database.txt"));
    assert_eq!(
        w.run(["verify", "--json"]).json()["status"],
        "evidence_required"
    );
    follow(&w, "database cognition bootstrap").exits(0);
    w.finish(w.maintain());
    assert!(w.entry(TABLE).is_some());
}

#[test]
fn a_source_that_awaits_its_volume_does_not_fail_the_code_gate() {
    let w = with_sqlite();
    w.run(["verify", "--only", "code"]).exits(0);
}

#[test]
fn a_source_whose_engine_has_no_collector_only_informs() {
    let (w, files) = late_index(2);
    w.database(&[("users", &["id"])]);
    w.finish(w.maintain());
    let add = "database source add --source-id events --engine mongodb --database-name app";
    w.aoci_cli(add.split(' ')).exits(0);
    w.aoci_cli(["check", "--json"])
        .exits(0)
        .says("database_source_engine_not_implemented");
    assert_eq!(findings(w.run(["verify", "--json"]).exits(0)), [""; 0]);

    w.remove(&files[0]);
    assert_eq!(
        findings(&w.run(["verify", "--json"])),
        [format!("orphan {}", files[0])]
    );
    w.finish(w.maintain());
}
