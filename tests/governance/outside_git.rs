//! Indexes that are committed without `.aoci/`, or kept out of Git altogether.

use serde_json::Value;

use crate::support::{self, Run, Server, World};

const CONFIG: &str = ".aoci/config.json";

/// An aligned index of `a.go` to `d.go` and a test, committed while Git ignores `ignored`.
fn index_ignoring(w: &World, ignored: &str, flags: &[&str]) {
    w.write(".gitignore", ignored);
    for name in ["a.go", "b.go", "c.go", "d.go", "a_test.go"] {
        w.write(name, format!("package p // {name}\n"));
    }
    w.finish(w.cmd(["init", "."]).args(flags).run());
    w.commit("Add the index");
}

fn edit(w: &World, path: &str) {
    w.append(path, "var edited = 1\n");
}

/// Rewrites the entry of `path` after an edit, so that the Volume changes.
fn maintain_edit(w: &World, path: &str) {
    edit(w, path);
    w.finish(w.answer(
        &w.maintain(),
        support::reply_line(path).replace("A:run", "A:edited"),
    ));
    w.commit(path);
}

/// Follows `next:` from `run` to a work order.
#[track_caller]
fn follow_to_order(w: &World, mut run: Run) -> Run {
    for _ in 0..6 {
        if run.next().is_some_and(|next| next.contains(" FILE")) {
            return run;
        }
        run = w.next(&run).run();
    }
    panic!("no order:\n{run}");
}

#[track_caller]
fn assert_orders(w: &World, start: Run, expected: &[&str]) {
    let order = follow_to_order(w, start);
    let mut listed = support::listed(&order);
    listed.sort();
    assert_eq!(listed, expected, "{order}");
    w.finish(order);
}

fn config(w: &World) -> Value {
    serde_json::from_str(&w.read(CONFIG)).unwrap()
}

#[test]
fn a_clone_without_aoci_orders_what_changed_after_the_volume_and_keeps_its_locale() {
    for (locale, start) in [("en-US", "verify"), ("zh-CN", "status")] {
        support::for_each_server(|w| {
            index_ignoring(w, ".aoci/\n", &["--locale", locale]);
            edit(w, "a.go");
            w.commit("Change a source");
            edit(w, "b.go");
            w.remove(".aoci");

            let first = w.run([start]);
            first.says("current is unknown").never_says("stale:");
            let init = w.next(&first).run();
            assert_eq!(w.git(["status", "--porcelain"]), " M b.go\n");
            assert_eq!(config(w)["locale"], locale);
            w.run(["entries", "a.go", "c.go"])
                .says("stale: a.go")
                .never_says("stale: c.go");
            w.maintain().says("+var edited = 1");
            assert_orders(w, init, &["a.go", "b.go"]);
        });
    }
}

#[test]
fn so_does_an_index_in_a_subfolder_whose_tests_have_entries() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.remove(".git");
        w.git(["init", "--quiet", "--template=", ".."]);
        w.write("../.gitignore", "/*\n!/repo\n");
        index_ignoring(w, ".aoci/\n", &["--scope", "full"]);
        edit(w, "a_test.go");
        w.remove(".aoci");
        assert_orders(w, w.maintain(), &["a_test.go"]);
        assert!(w.entry("a_test.go").is_some());
    });
}

#[test]
fn a_team_that_stops_committing_aoci_is_not_sent_back_to_an_old_volume() {
    let w = World::new(Server::Rc21);
    index_ignoring(&w, "*.log\n", &[]);
    w.git(["rm", "-r", "--quiet", "--cached", ".aoci"]);
    w.write(".git/info/exclude", ".aoci/\n");
    maintain_edit(&w, "a.go");
    edit(&w, "b.go");
    w.remove(".aoci");
    w.remove(".git/info/exclude");
    assert_orders(&w, w.run(["verify"]), &["b.go"]);
    assert!(w.entry("a.go").unwrap().contains("A:edited"));
}

#[test]
fn a_volume_that_arrives_from_git_gets_a_new_baseline() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        index_ignoring(w, ".aoci/\n", &[]);
        let baseline = w.read(".aoci/baseline.json");
        maintain_edit(w, "a.go");
        edit(w, "b.go");
        w.commit("A teammate leaves this unmaintained");
        // That is how the checkout of someone who has only pulled those commits looks.
        w.write(".aoci/baseline.json", baseline);
        assert_orders(w, w.maintain(), &["b.go"]);
    });
}

#[test]
fn a_merge_without_a_committed_baseline_has_a_way_out() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        index_ignoring(w, ".aoci/\n", &[]);
        w.git(["checkout", "--quiet", "-b", "theirs"]);
        maintain_edit(w, "a.go");
        edit(w, "c.go");
        w.commit("Leave this unmaintained");
        w.git(["checkout", "--quiet", "main"]);
        w.run(["init"]).exits(0).says("no drift seen");
        maintain_edit(w, "b.go");
        w.program("git", ["merge", "theirs"]).run().exits(1);
        w.next(&w.maintain()).run().exits(0);
        // This checkout has seen the line that was written for their `a.go`, so that is not asked for again.
        assert_orders(w, w.maintain(), &["c.go"]);
        for path in ["a.go", "b.go"] {
            assert!(w.entry(path).unwrap().contains("A:edited"), "{path}");
        }
    });
}

#[test]
fn a_shallow_clone_fetches_its_history_before_it_trusts_an_entry() {
    let w = World::new(Server::Rc21);
    index_ignoring(&w, ".aoci/\n", &[]);
    edit(&w, "a.go");
    w.commit("Change a source");
    let clone = w.root.join("clone");
    w.git([
        "clone",
        "--quiet",
        "--no-local",
        "--depth=1",
        ".",
        clone.as_str(),
    ]);
    let stop = w.cmd(["init"]).cwd(&clone).run();
    assert_eq!(stop.exits(1).next(), Some("git fetch --unshallow"));
    w.next(&stop).cwd(&clone).run().exits(0);
    w.cmd(["init"])
        .cwd(&clone)
        .run()
        .exits(0)
        .says("1 entry to write");
}

#[test]
fn the_commit_gate_uses_the_baseline_of_the_checkout() {
    let w = World::new(Server::Rc21);
    index_ignoring(&w, ".aoci/\n", &[]);
    let gate = || w.run(["status", "--staged", "--exit-code"]);
    gate().exits(0);
    edit(&w, "a.go");
    w.git(["add", "a.go"]);
    w.finish(w.next(gate().exits(1).says("stale: a.go")).run());
    gate().exits(0);
}

#[test]
fn an_index_that_git_ignores_before_or_after_init_works() {
    for (file, is_before) in [
        (".gitignore", true),
        (".git/info/exclude", true),
        (".git/info/exclude", false),
    ] {
        support::for_servers(&[Server::Rc21, Server::Real], |w| {
            let ignore = || w.write(file, "aoci*.txt\n.aoci/\n");
            w.write("a.go", "package p\n");
            w.write("a_test.go", "package p\n");
            if is_before {
                ignore();
            }
            let init = w.run(["init"]);
            ignore();
            w.finish(init).never_says("commit them with the index");
            edit(w, "a.go");
            edit(w, "a_test.go");
            assert_orders(w, w.run(["status"]), &["a.go", "a_test.go"]);
            w.run(["verify"]).exits(0).never_says("breaks every clone");
            w.run(["doctor"]).exits(0).says("no clone gets the index");
            assert!(!w.git(["status", "--porcelain"]).contains("aoci"));
        });
    }
}

#[test]
fn entries_that_no_commit_has_are_all_confirmed_after_the_baseline_is_lost() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        index_ignoring(w, "aoci*.txt\n.aoci/\n", &[]);
        w.remove(".aoci");
        let all = [
            ".gitattributes",
            ".gitignore",
            "AGENTS.md",
            "a.go",
            "b.go",
            "c.go",
            "d.go",
        ];
        assert_orders(w, w.run(["verify"]), &all);
    });
}

#[test]
fn a_clone_that_has_only_aoci_is_told_how_to_get_an_index() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        index_ignoring(w, "aoci*.txt\n", &["--locale", "zh-CN"]);
        let before = config(w);
        for name in ["aoci.txt", "aoci.meta.txt", "aoci.code.txt"] {
            w.remove(name);
        }
        let untrack = "rm -r --cached -- .aoci";
        w.run(["init"])
            .exits(1)
            .says("needs a person")
            .says(untrack);
        w.git(untrack.split(' '));
        w.finish(w.run(["init"]));
        assert_eq!(config(w), before);
        assert!(w.read("aoci.txt").contains("#Locale: zh-CN"));
    });
}
