//! Finding and checking aoci, and the settings that steer that.

use serde_json::json;

use super::indexed;
use crate::support;

#[test]
fn versions_are_compared_by_number() {
    for (text, exit, says) in [
        ("0.1.0-rc9", 3, "0.1.0-rc21"),
        ("0.1.0-rc100", 0, "ok"),
        ("dev", 0, "no version number"),
    ] {
        let run = indexed()
            .cmd(["call", "rules"])
            .env("AOCI_STANDIN_VERSION", text)
            .run();
        run.exits(exit).says(says);
    }
}

#[test]
fn a_pinned_digest_is_checked_before_the_first_execution() {
    let w = indexed();
    w.run(["call", "rules", "--aoci-sha256", &"0".repeat(64)])
        .exits(3)
        .says("SHA-256");
    assert!(w.calls().is_empty());
    let pin = support::sha256(std::fs::read(&w.aoci).unwrap());
    for _ in 0..2 {
        w.run(["call", "rules", "--aoci-sha256", &pin]).exits(0);
    }
    assert_eq!(w.cli_calls(), ["--version", "mcp", "mcp"]);
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let w = indexed();
    let settings = w.dsh_home.join("aoci-driver.json");
    w.write(&settings, json!({"binaryPath": "from-file"}).to_string());
    w.run(["call", "rules"]).exits(0);
    w.run(["call", "rules", "--aoci", "from-flag"])
        .exits(3)
        .says("from-flag");
    w.unset_env("AOCI_BIN");
    w.run(["call", "rules"]).exits(3).says("from-file");
    for bytes in support::as_saved(&format!(
        "{:#}",
        json!({"binaryPath": w.aoci, "readOnly": true})
    )) {
        w.write(&settings, bytes);
        w.run(["call", "maintain"]).exits(1).says("readOnly");
    }
    w.write(&settings, "{");
    w.run(["call", "rules"]).exits(2).says("aoci-driver.json");
    w.write(&settings, r#"{"hooks": false}"#);
    w.run(["call", "rules"])
        .exits(2)
        .says("expected an object at line 1");
}

#[test]
fn the_working_directory_is_never_searched() {
    let w = indexed();
    std::fs::copy(
        &w.aoci,
        w.path(format!("aoci{}", std::env::consts::EXE_SUFFIX)),
    )
    .unwrap();
    w.unset_env("AOCI_BIN");
    let run = w.cmd(["call", "rules"]).env("PATH", ".").run();
    assert!(run.exits(3).next().unwrap().ends_with("install-aoci") && w.calls().is_empty());
}

#[test]
fn the_repository_is_the_nearest_a_path_or_a_slug() {
    let w = indexed();
    w.cmd(["verify"]).cwd("src/m00").run().exits(0);
    w.cmd(["verify"])
        .cwd(&w.home)
        .run()
        .exits(2)
        .says("not in a repository");
    w.cmd(["verify", "--repo", "repo"])
        .cwd(&w.home)
        .run()
        .exits(0);
    w.cmd(["verify", "--repo", "other"])
        .cwd(&w.home)
        .run()
        .exits(2);
    let away = w
        .cmd(["preset", "overview", "--repo", "../repo"])
        .cwd(&w.home)
        .run();
    assert!(away.next().unwrap().contains(" --repo "));
}
