//! Finding codes that the driver does not know. aoci's `result` says whether they block.

use super::{assert_needs_a_person, findings, late_index};
use crate::support::reply_to;

const UNKNOWN: &str = "weather_report_outdated";

#[test]
fn an_unknown_code_in_an_aligned_verdict_is_no_fault() {
    let (w, _) = late_index(1);
    w.set_env("AOCI_STANDIN_NOTICE", UNKNOWN);
    let verdict = w.run(["verify", "--json"]);
    assert_eq!(verdict.exits(0).json()["status"], "aligned");
    assert_eq!(findings(&verdict), [""; 0]);
}

#[test]
fn an_unknown_code_beside_drift_holds_up_no_work() {
    let (w, files) = late_index(2);
    w.set_env("AOCI_STANDIN_NOTICE", UNKNOWN);
    w.remove(&files[0]);
    let verdict = w.run(["verify", "--json"]);
    assert_eq!(findings(&verdict), [format!("orphan {}", files[0])]);
    assert_eq!(verdict.json()["status"], "authoring_required");
    w.finish(w.maintain());
}

#[test]
fn an_unknown_code_is_no_fault_when_only_a_review_blocks() {
    let (w, _) = late_index(1);
    w.set_env("AOCI_STANDIN_NOTICE", UNKNOWN);
    w.write("tests/new.rs", "x\n");
    let order = w.maintain();
    order.exits(0).says("tests/new.rs");
    w.answer(&order, reply_to(&order)).exits(0);
    assert!(w.is_aligned());
}

#[test]
fn an_unknown_code_that_blocks_is_named_and_left_to_a_person() {
    let (w, _) = late_index(1);
    w.set_env("AOCI_STANDIN_BLOCKER", UNKNOWN);
    assert_needs_a_person(w.run(["verify"]).says(UNKNOWN));
    assert_needs_a_person(w.maintain().says(UNKNOWN));
}
