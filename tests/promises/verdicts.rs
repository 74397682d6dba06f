//! A gate or a proof says what is so now.

use serde_json::json;

use super::*;
use crate::support::{self, Server, World, for_each_server, for_each_standin};

#[test]
fn a_changed_digest_in_the_baseline_touches_its_file() {
    for_each_server(|w| {
        w.write("tests/fs.rs", "fn first() {}\n");
        let files = w.aligned_index(2);
        for (branch, path) in [("source", files[0].as_str()), ("test", "tests/fs.rs")] {
            w.git(["checkout", "--quiet", "-b", branch, "main"]);
            w.append(path, "// edited\n");
            w.finish(w.maintain());
            w.git(["checkout", "--", path]);
            w.commit("Only the Baseline");
            let changed = w.git(["diff", "--name-only", "main"]);
            assert_eq!(changed.trim(), BASELINE);
            w.run(["verify", "--since", "main"]).exits(1).says(path);
        }
    });
}

#[test]
fn a_second_attest_says_what_has_changed() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        let pages = load(w);
        let answers = support::answer_challenge(&pages);
        attest(w, &pages, &answers).says("attested: level 4");
        attest(w, &pages, &answers).exits(0).says("graded earlier");
        w.append(&files[0], "// edited\n");
        attest(w, &pages, &answers).says("index out of date");
        let order = w.run(["preset", "maintain", "--session", "other"]);
        assert_aligned(w, &w.answer(&order, line(&files[0], "Is new")));
        let again = attest(w, &pages, &answers);
        again.exits(1).says("the index changed");
        again.never_says("attested");
    });
}

#[test]
fn answers_are_read_as_replies_are() {
    let forms = [
        "NUMBER `PATH`[TAG]: TEXT",
        "NUMBER. `PATH[TAG]: TEXT`",
        "- NUMBER **PATH**[TAG]: F:TEXT",
        "NUMBER .\\PATH[TAG]: TEXT",
        "NUMBER code:PATH [TAG]: TEXT",
        "NUMBER `PATH[TAG]`: TEXT",
        "NUMBER PATH[TAG]: `TEXT`",
    ];
    for_each_server(|w| {
        w.aligned_index(3);
        for form in forms {
            let pages = load(w);
            let (plain, mut answers) = (support::answer_challenge(&pages), String::new());
            for answer in plain.lines() {
                let (number, rest) = answer.split_once(' ').unwrap();
                let (path, rest) = rest.split_once('[').unwrap();
                let (tag, purpose) = rest.split_once("]: ").unwrap();
                let head = form.replace("NUMBER", number).replace("PATH", path);
                answers += &(head.replace("TAG", tag).replace("TEXT", purpose) + "\n");
            }
            let mut run = attest(w, &pages, &answers);
            if answers.contains("]`:") {
                run.exits(2).says("not spent");
                run = attest(w, &pages, &plain);
            }
            assert!(
                run.stdout.starts_with("attested: level 4"),
                "{answers}{run}"
            );
        }
    });
}

#[test]
fn an_edited_scope_is_drift() {
    for_each_server(|w| {
        w.aligned_index(2);
        change_config(w, |_| {});
        w.run(["status", "--exit-code"]).exits(0);
        change_config(w, |config| {
            config["managed_scope"]["profile"] = json!("full")
        });
        for is_committed in [false, true] {
            if is_committed {
                w.commit("Change the scope");
            }
            w.run(["status", "--exit-code"]).exits(1).says("scope");
            w.run(["verify"]).exits(1).says("scope_change_required");
        }
    });
}

#[test]
fn a_strict_build_closes_with_the_strict_proof() {
    let w = World::new(Server::Rc21);
    w.source_files(2);
    w.init();
    for (governance, verifies) in [("standard", false), ("strict", true)] {
        w.write(format!("{governance}.rs"), "x\n");
        w.set_env("AOCI_DRIVER_GOVERNANCE", governance);
        w.clear_calls();
        w.finish(w.run(["claim"]));
        let calls = w.cli_calls();
        assert_eq!(
            calls.contains(&"verify --json".into()),
            verifies,
            "{calls:?}"
        );
    }
}

/// Makes the world's repository a subfolder of one whose `.gitignore` has `*.gen.go`.
fn nest(w: &World) {
    w.remove(".git");
    w.git(["init", "--quiet", "--template=", ".."]);
    w.write("../.gitignore", "/*\n!/repo\n!/.gitignore\n*.gen.go\n");
}

#[test]
fn a_file_that_git_ignores_above_the_root_is_not_ordered() {
    for_each_server(|w| {
        nest(w);
        let order = order_for(w, &["api.gen.go", "api.go"]);
        assert_eq!(support::listed(&order), ["api.go"]);
        w.run(["verify"])
            .exits(1)
            .says("api.gen.go (ignored by Git");
        let rest = w.answer(&order, support::reply_to(&order));
        rest.exits(1).says("api.gen.go: Git ignores it");
        follow(w, rest);
        assert_eq!(w.entry("api.gen.go"), None);
    });
}

#[test]
fn a_file_that_git_ignores_above_the_root_is_named_before_the_first_scan() {
    for_each_server(|w| {
        nest(w);
        w.write("api.gen.go", "package api\n");
        w.write("api.go", "package api\n");
        let first = w.run(["init", "."]);
        first.says("api.gen.go: Git ignores it");
        assert_aligned(w, &follow(w, first));
        assert_eq!(w.entry("api.gen.go"), None);
    });
}

#[test]
fn the_last_resume_tells_the_totals_of_its_order() {
    for_each_standin(|w| {
        let order = order_for(w, &["a.go"]);
        w.set_env("AOCI_STANDIN_DELAY_MS", "700");
        w.set_env("AOCI_DRIVER_TIME_BUDGET", "1");
        let runs = w.author_all(order);
        assert_eq!(runs.last().unwrap().first_line(), "aligned: 1 written");
        if w.server == Server::Rc21 {
            assert!(runs[1].next().unwrap().contains("--resume"), "{runs:?}");
        }
    });
}

#[test]
fn a_resume_after_the_end_tells_the_same_totals() {
    for_each_server(|w| {
        w.finish(order_for(w, &["a.go"]));
        for _ in 0..2 {
            let again = w.run(["submit", "--resume"]);
            assert_eq!(again.first_line(), "aligned: 1 written");
        }
    });
}
