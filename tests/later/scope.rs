//! `status` works out the scope without aoci, and must come to aoci's answer.

use super::{findings, late_index};
use crate::support::{self, Server, World};

/// Requires `expected` of aoci's verdict, and then of the estimate.
#[track_caller]
fn assert_drift(w: &World, expected: &[&str]) {
    assert_eq!(findings(&w.run(["verify", "--json"])), expected, "verify");
    let status = w.run(["status", "--exit-code", "--json"]);
    assert_eq!(findings(&status), expected, "status");
    status.exits(i32::from(!expected.is_empty()));
}

#[test]
fn the_profile_outranks_a_starter_rule() {
    support::for_each_standin(|w| {
        w.aligned_index(1);
        w.write("tests/fixtures/app.min.js", "x\n");
        assert_drift(w, &[]);
        w.write("web/app.min.js", "x\n");
        assert_drift(w, &["observed web/app.min.js"]);
    });
}

#[test]
fn a_users_rule_outranks_both_whatever_its_order() {
    let w = World::new(Server::Late);
    w.init_unscanned();
    let add = "scope rule add own --action index --pattern **/own.min.js --reason Ours";
    w.aoci_cli(add.split(' ')).exits(0);
    w.aligned_index(1);
    w.write("tests/fixtures/own.min.js", "x\n");
    assert_drift(&w, &["missing tests/fixtures/own.min.js"]);
}

#[test]
fn logs_and_run_are_source_below_the_root_in_0_2() {
    support::for_each_standin(|w| {
        w.aligned_index(1);
        for path in [
            "cmd/run/main.go",
            "internal/logs/log.go",
            "logs/a.txt",
            "run/a.txt",
        ] {
            w.write(path, "x\n");
        }
        if w.server == Server::Late {
            assert_drift(
                w,
                &["missing cmd/run/main.go", "missing internal/logs/log.go"],
            );
        } else {
            assert_drift(w, &[]);
        }
    });
}

/// Makes a repository at `folder` that holds `main.go` and ignores `out`.
fn child_repository(w: &World, folder: &str) {
    w.write(format!("{folder}/main.go"), "package main\n");
    w.write(format!("{folder}/.gitignore"), "out/\n");
    w.git(["-C", folder, "init", "--quiet"]);
    w.git(["-C", folder, "add", "--all"]);
    w.git(["-C", folder, "commit", "--quiet", "--message", "Start"]);
}

#[test]
fn a_child_repository_of_a_plain_folder_keeps_its_ignore_rules() {
    let w = World::new(Server::Late);
    w.remove(".git");
    child_repository(&w, "service");
    w.init();
    w.align();
    w.write("service/out/bundle.js", "x\n");
    w.write("service/new.go", "x\n");
    assert_drift(&w, &["missing service/new.go"]);
}

/// An aligned index beside the submodule `service`.
fn with_submodule(recurse: bool) -> World {
    let w = World::new(Server::Late);
    w.set_env("AOCI_STANDIN_VERSION", "0.2.0-rc5");
    child_repository(&w, "service");
    // Git records a repository that it is given as a submodule.
    w.git(["add", "service"]);
    w.init_unscanned();
    w.set_config("recurse_submodules", &recurse.to_string());
    w.aligned_index(1);
    assert_eq!(w.entry("service/main.go").is_some(), recurse);
    w
}

#[test]
fn a_submodule_is_read_only_under_recurse_submodules() {
    for recurse in [false, true] {
        let w = with_submodule(recurse);
        assert_drift(&w, &[]);
        w.write("service/out/bundle.js", "x\n");
        w.write("service/new.go", "x\n");
        w.append("service/main.go", "// edited\n");
        if recurse {
            assert_drift(&w, &["stale service/main.go", "missing service/new.go"]);
        } else {
            assert_drift(&w, &[]);
        }
    }
}

#[test]
fn a_submodule_that_is_not_checked_out_keeps_its_entries() {
    let w = with_submodule(true);
    w.remove("service");
    std::fs::create_dir(w.path("service")).unwrap();
    assert_drift(&w, &[]);
}

#[test]
fn the_entry_of_a_name_with_a_hash_and_a_space_is_no_comment() {
    let (w, _) = late_index(1);
    w.write("#my draft#", "x\n");
    w.finish(w.maintain());
    assert!(w.read("aoci.code.txt").contains("\n#my draft#[CG5T]: "));
    assert_drift(&w, &[]);
    assert_eq!(w.run(["status", "--json"]).json()["entries"], 2);
}

#[test]
fn a_secret_that_is_opted_in_is_in_scope_even_if_git_ignores_it() {
    let w = World::new(Server::Late);
    w.write(".git/info/exclude", "/ignored.env\n");
    w.init_unscanned();
    let mut config: serde_json::Value = serde_json::from_str(&w.read(super::CONFIG)).unwrap();
    config["safe_inventory_high_risk_opt_in"] = serde_json::json!(["ignored.env", "prod.env"]);
    w.write(super::CONFIG, config.to_string());
    w.aoci_cli(["scan"]).exits(0);
    w.align();
    for path in ["ignored.env", "other.env", "prod.env"] {
        w.write(path, "A=1\n");
    }
    assert_drift(&w, &["missing ignored.env", "missing prod.env"]);
    w.align();
    assert_drift(&w, &[]);
    w.append("ignored.env", "B=2\n");
    w.remove("prod.env");
    assert_drift(&w, &["stale ignored.env", "orphan prod.env"]);
}
