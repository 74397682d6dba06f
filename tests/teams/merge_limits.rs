//! Merges that stop, die, or hold more than entries.

use serde_json::json;

use super::merges::{assert_has_both, diverge, do_ours, start};
use super::{BASELINE, VOLUME, assert_aligned, assert_entry, git, line, settle};
use crate::support::{self, Server, World, reply_to};

fn state(w: &World) -> [String; 3] {
    [
        w.read(VOLUME),
        w.read(BASELINE),
        w.git(["ls-files", "--stage"]),
    ]
}

#[test]
fn while_sources_conflict_they_are_named_and_nothing_changes() {
    support::for_each_standin(|w| {
        diverge(w);
        w.append("a.rs", "// ours\n");
        settle(w, "keep a.rs");
        w.commit("Ours too");
        git(w, "merge topic").exits(1);
        let before = state(w);
        assert_eq!(
            w.run(["merge"]).exits(1).says("conflict: a.rs").next(),
            None
        );
        assert_eq!(state(w), before);
        git(w, "checkout topic -- a.rs").exits(0);
        assert_has_both(w, &w.run(["merge"]));
    });
}

#[test]
fn every_command_that_meets_the_conflict_points_to_merge() {
    support::for_each_server(|w| {
        diverge(w);
        git(w, "merge topic").exits(1);
        let (before, mut astray) = (state(w), String::new());
        for command in [
            "status",
            "status --staged",
            "refresh",
            "verify",
            "check",
            "audit",
            "doctor",
            "preset maintain",
            "preset optimize",
            "preset overview",
            "preset overview --from-files",
            "claim",
            "submit --resume",
            "scope activate",
            "init",
        ] {
            let run = w.run(command.split(' '));
            if !run.next().is_some_and(|next| next.ends_with(" merge")) {
                astray += &run.to_string();
            }
        }
        for command in ["search First", "entries src", "brief First"] {
            let run = w.run(command.split(' '));
            if !run.stdout.contains(" merge") {
                astray += &run.to_string();
            }
        }
        assert!(astray.is_empty(), "{astray}");
        assert_eq!(state(w), before);
    });
}

#[test]
fn a_merge_can_be_killed_at_any_step_and_then_run_again_or_aborted() {
    let deaths = [
        ("DIE", "check"),
        ("DIE", "aoci_update_entry"),
        ("DIE_IN_WRITE", "receipt"),
        ("DIE_IN_WRITE", "volume"),
        ("DIE_AFTER", "aoci_update_entry"),
    ];
    support::for_each_standin(|w| {
        diverge(w);
        let before = state(w);
        for (fault, step) in deaths {
            for runs_again in [false, true] {
                git(w, "merge topic").exits(1);
                w.cmd(["merge"])
                    .env(&format!("AOCI_STANDIN_{fault}"), step)
                    .run()
                    .exits(3);
                if runs_again {
                    assert_has_both(w, &w.run(["merge"]));
                }
                git(w, "merge --abort").exits(0);
                assert_eq!(state(w), before, "{fault} {step}");
                assert_aligned(w, &w.maintain());
                assert_eq!(w.git(["status", "--porcelain"]), "", "{fault} {step}");
            }
        }
    });
}

#[test]
fn git_can_abort_beside_an_open_order() {
    support::for_each_server(|w| {
        diverge(w);
        let before = state(w);
        git(w, "merge topic").exits(1);
        w.append("a.rs", "// resolved\n");
        w.git(["add", "a.rs"]);
        w.run(["merge"]).exits(0).says("1 entry to write");
        git(w, "merge --abort").exits(0);
        assert_eq!(state(w), before);
    });
}

#[test]
fn a_line_typed_into_the_conflicted_volume_is_not_lost() {
    support::for_each_standin(|w| {
        diverge(w);
        git(w, "merge topic").exits(1);
        w.write(
            VOLUME,
            w.read(VOLUME).replace("First b.rs", "Typed by hand"),
        );
        assert_has_both(w, w.run(["merge"]).says("unused.txt"));
        assert!(w.unused().contains("Typed by hand"));
    });
}

fn exclude(w: &World, folder: &str) {
    w.write(format!("{folder}/made.rs"), "// generated\n");
    w.run(["scope", "exclude", folder]).exits(0);
}

#[test]
fn a_scope_change_on_either_side_is_taken() {
    for changer in ["main", "topic"] {
        support::for_each_standin(|w| {
            diverge(w);
            w.git(["checkout", "-q", changer]);
            exclude(w, "generated");
            w.commit("Exclude");
            w.git(["checkout", "-q", "main"]);
            git(w, "merge topic").exits(1);
            assert_has_both(w, &w.run(["merge"]));
        });
    }
}

#[test]
fn a_scope_change_on_both_sides_is_refused_with_nothing_changed() {
    let w = &World::new(Server::Rc21);
    diverge(w);
    for branch in ["topic", "main"] {
        w.git(["checkout", "-q", branch]);
        exclude(w, &format!("made-on-{branch}"));
        w.commit("Exclude");
    }
    git(w, "merge topic").exits(1);
    let mut config: serde_json::Value =
        serde_json::from_str(&w.git(["show", "HEAD:.aoci/config.json"])).unwrap();
    config["exclude_files"] = json!(["made.rs"]);
    w.write(".aoci/config.json", config.to_string());
    w.git(["add", ".aoci/config.json"]);
    let before = state(w);
    w.run(["merge"])
        .exits(1)
        .says("both sides have changed the scope")
        .says("needs a person");
    assert_eq!(state(w), before);
}

fn add_table(w: &World, tables: &[(&str, &[&str])]) {
    w.database(tables);
    let order = w.maintain();
    assert_aligned(w, &w.answer(&order, reply_to(&order)));
}

#[test]
fn tables_that_one_side_has_changed_are_taken_and_those_of_both_are_refused() {
    support::for_each_standin(|w| {
        start(w);
        add_table(w, &[("users", &["id"])]);
        w.commit("Users");
        git(w, "branch topic").exits(0);
        do_ours(w);
        w.commit("Ours");
        git(w, "checkout -q topic").exits(0);
        w.append("a.rs", "// theirs\n");
        settle(w, &line("a.rs", "Their a", &[]));
        add_table(w, &[("users", &["id"]), ("orders", &["id"])]);
        w.commit("Orders");
        git(w, "checkout -q main").exits(0);
        git(w, "merge topic").exits(1);
        assert_aligned(w, &w.run(["merge"]));
        for (object, text) in [
            ("a.rs", "Their a"),
            ("src/ours.rs", "Our own"),
            ("database://primary/public/orders", "Holds"),
        ] {
            assert_entry(w, object, text);
        }

        git(w, "merge --abort").exits(0);
        add_table(w, &[("users", &["id"]), ("items", &["id"])]);
        w.commit("Items");
        git(w, "merge topic").exits(1);
        git(w, "checkout HEAD -- .aoci/database-baseline.json").exits(0);
        let before = state(w);
        w.run(["merge"])
            .exits(1)
            .says("both sides have changed the tables");
        assert_eq!(state(w), before);
    });
}

#[test]
fn an_orphan_that_no_side_removed_is_asked_about() {
    support::for_each_standin(|w| {
        diverge(w);
        w.remove("b.rs");
        w.commit("Delete without maintenance");
        git(w, "merge topic").exits(1);
        let order = w.run(["merge"]);
        assert_eq!(support::listed(&order), ["b.rs"]);
        assert_has_both(w, &w.answer(&order, "remove b.rs"));
    });
}
