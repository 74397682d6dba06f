//! An aoci 0.1 must never rewrite the configuration of an index that 0.2 made.

use super::{CONFIG, late_index};
use crate::support::World;

const BASELINE: &str = ".aoci/baseline.json";

/// A 0.2 index that keeps `prod.env` out, on a machine whose aoci is 0.1.
fn mixed_versions() -> World {
    let (w, _) = late_index(1);
    w.write("prod.env", "PASSWORD=sample\n");
    w.write("docs/draft.md", "x\n");
    w.set_env("AOCI_STANDIN_GENERATION", "rc21");
    w
}

#[track_caller]
fn assert_refused_untouched(w: &World, args: &[&str]) {
    let before = [w.read(CONFIG), w.read(BASELINE)];
    let refused = w.cmd(args).args(["--json"]).run();
    assert_eq!(refused.json()["status"], "version_mismatch", "{refused}");
    refused.exits(1);
    assert!(before == [w.read(CONFIG), w.read(BASELINE)], "{refused}");
    let calls = w.cli_calls();
    assert!(
        !calls.iter().any(|call| call.starts_with("scope")),
        "{calls:?}"
    );
}

#[test]
fn scope_exclude_refuses_an_older_aoci() {
    assert_refused_untouched(&mixed_versions(), &["scope", "exclude", "docs"]);
}

#[test]
fn scope_activate_refuses_an_older_aoci() {
    assert_refused_untouched(&mixed_versions(), &["scope", "activate"]);
}

#[test]
fn scope_exclude_refuses_an_older_aoci_before_the_first_scan_too() {
    let w = mixed_versions();
    w.remove(BASELINE);
    let before = w.read(CONFIG);
    let refused = w.run(["scope", "exclude", "docs", "--json"]);
    assert_eq!(refused.json()["status"], "version_mismatch", "{refused}");
    assert!(w.read(CONFIG) == before, "{refused}");
}

#[test]
fn install_aoci_does_not_default_to_0_1_beside_a_0_2_index() {
    let (w, _) = late_index(1);
    w.unset_env("AOCI_BIN");
    w.set_env("AOCI_DRIVER_OFFLINE", "1");
    // Offline, the refusal names the files that would have been fetched.
    w.run(["install-aoci"]).says("0.2").never_says("/v0.1.");
    w.run(["install-aoci", "--version", "0.1.1"]).says("0.1.1");
}
