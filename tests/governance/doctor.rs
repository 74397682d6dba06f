//! `doctor`.

use crate::support::{self, Server, World};

#[test]
fn a_sound_set_up_has_no_problems() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        w.run(["doctor"])
            .exits(0)
            .says("no problems found")
            .says("answers, with 9 tools");
    });
}

#[test]
fn each_failure_has_a_fix() {
    let w = World::new(Server::Rc21);
    w.unset_env("AOCI_BIN");
    w.write(
        w.dsh_home.join("aoci-driver.json"),
        "{\"governance\": \"loose\"}",
    );
    let file = w.scratch("a-file", "");
    let report = w
        .cmd(["doctor", "--json", "--state-dir", file.as_str()])
        .env("PATH", w.home.as_str())
        .run()
        .exits(1)
        .json();
    let failed: Vec<_> = report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| check["level"] == "fail")
        .collect();
    let names: Vec<_> = failed
        .iter()
        .map(|check| check["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["settings", "aoci", "git", "repository", "state"]);
    assert!(
        failed
            .iter()
            .all(|check| check["fix"].is_string() || check["advice"][0].is_string())
    );
}

#[test]
fn a_mistyped_key_is_a_warning() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    w.write(w.dsh_home.join("aoci-driver.json"), "{\"readonly\": true}");
    w.run(["doctor"]).exits(0).says("did you mean readOnly?");
}
