//! Each way in which Git brings two maintained lines of work together.

use super::{
    BASELINE, VOLUME, assert_aligned, assert_entry, branch_off, forget_local_work, git, improve,
    line, project, settle, source,
};
use crate::support::{self, Run, World, listed};

pub fn start(w: &World) {
    let names = [
        "a.rs",
        "b.rs",
        "src/kept.rs",
        "src/gone.rs",
        "src/plain.rs",
        "src/ours.rs",
    ];
    project(w, &names.map(|name| (name, &[][..])));
}

/// An entry of each kind: written, kept, new, removed, reviewed and improved.
fn do_theirs(w: &World) {
    for path in ["a.rs", "src/kept.rs", "tests/all.rs"] {
        w.append(path, "// theirs\n");
    }
    w.write("src/new.rs", source("new"));
    w.remove("src/gone.rs");
    let written = line("a.rs", "Their a", &[]) + &line("src/new.rs", "Their new", &[]);
    settle(
        w,
        &(written + "keep src/kept.rs\nremove src/gone.rs\nreviewed all\n"),
    );
    improve(w, "src/plain.rs", "Their better words");
}

pub fn do_ours(w: &World) {
    w.append("src/ours.rs", "// ours\n");
    settle(w, &line("src/ours.rs", "Our own", &[]));
}

/// Leaves `main` checked out, and `topic` beside it.
pub fn diverge(w: &World) {
    start(w);
    branch_off(w, || do_ours(w), || do_theirs(w));
}

#[track_caller]
pub fn assert_has_both(w: &World, run: &Run) {
    assert_aligned(w, run);
    for (path, text) in [
        ("a.rs", "Their a"),
        ("src/new.rs", "Their new"),
        ("src/kept.rs", "First"),
        ("src/plain.rs", "Their better words"),
        ("src/ours.rs", "Our own"),
    ] {
        assert_entry(w, path, text);
    }
    assert_eq!(w.entry("src/gone.rs"), None);
    assert_eq!(
        w.git(["diff", "--name-only"]),
        "",
        "the index is not staged"
    );
    w.run(["status", "--staged", "--exit-code"]).exits(0);
}

/// Runs Git into its conflict, settles that, and follows `next:`.
fn through(command: &str, continues: bool) {
    support::for_each_server(|w| {
        diverge(w);
        git(w, command).exits(1);
        let merged = w.run(["merge"]);
        assert_has_both(w, merged.says("note: carried from commit "));
        assert_eq!(merged.next().is_some(), continues, "{merged}");
        if continues {
            w.next(&merged).run().exits(0);
            assert_eq!(w.git(["status", "--porcelain"]), "");
        }
        assert_has_both(w, w.run(["merge"]).says("nothing to write"));
    });
}

#[test]
fn a_merge() {
    through("merge topic", true);
}

#[test]
fn a_squash() {
    through("merge --squash topic", false);
}

#[test]
fn a_cherry_pick() {
    through("cherry-pick topic", true);
}

#[test]
fn a_cherry_pick_without_a_commit() {
    through("cherry-pick --no-commit topic", false);
}

#[test]
fn a_rebase_of_one_commit() {
    through("rebase main topic", true);
}

#[test]
fn a_stash_pop() {
    support::for_each_server(|w| {
        start(w);
        do_theirs(w);
        git(w, "stash --include-untracked").exits(0);
        do_ours(w);
        w.commit("Ours");
        forget_local_work(w);
        git(w, "stash pop").exits(1);
        git(w, "add src/new.rs").exits(0);
        assert_has_both(w, &w.run(["merge"]));
    });
}

#[test]
fn a_revert() {
    support::for_each_server(|w| {
        start(w);
        do_theirs(w);
        w.commit("Theirs");
        do_ours(w);
        w.commit("Ours");
        forget_local_work(w);
        git(w, "revert --no-edit HEAD^").exits(1);
        let merged = w.run(["merge"]);
        assert_aligned(w, &merged);
        w.next(&merged).run().exits(0);
        for path in ["a.rs", "src/gone.rs", "src/plain.rs"] {
            assert_entry(w, path, "First");
        }
        assert_entry(w, "src/ours.rs", "Our own");
        assert_eq!(w.entry("src/new.rs"), None);
    });
}

#[test]
fn a_merge_that_was_committed_with_one_sides_index() {
    for side in ["--ours", "--theirs"] {
        support::for_each_server(|w| {
            diverge(w);
            git(w, "merge topic").exits(1);
            let commit = if side == "--ours" { "HEAD" } else { "topic" };
            w.git(["checkout", commit, "--", VOLUME, BASELINE]);
            w.commit("Merge");
            w.commit("Go on");
            assert_has_both(w, &w.run(["merge"]));
        });
    }
}

#[test]
fn a_merge_whose_hunks_git_has_chosen() {
    support::for_each_standin(|w| {
        diverge(w);
        git(w, "merge -X ours topic").exits(0);
        assert_has_both(w, &w.run(["merge"]));
    });
}

#[test]
fn named_sides_serve_when_the_merge_is_long_over() {
    support::for_each_standin(|w| {
        diverge(w);
        git(w, "merge --squash topic").exits(1);
        w.git(["checkout", "HEAD", "--", VOLUME, BASELINE]);
        w.commit("Squash");
        w.run(["merge", "main^", "nowhere"])
            .exits(2)
            .says("THEIRS nowhere names no commit");
        assert_has_both(w, &w.run(["merge", "main^", "topic"]));
    });
}

#[test]
fn a_rebase_of_three_commits_needs_only_merge_and_continue() {
    support::for_each_server(|w| {
        start(w);
        git(w, "checkout -qb topic").exits(0);
        do_theirs(w);
        w.commit("One");
        w.append("b.rs", "// two\n");
        settle(w, &line("b.rs", "Second b", &[]));
        w.commit("Two");
        w.append("b.rs", "// three\n");
        settle(w, "amend b.rs A:three");
        w.commit("Three");
        git(w, "checkout -q main").exits(0);
        do_ours(w);
        w.commit("Ours");
        forget_local_work(w);

        // The second time, aoci has each of these updates on record.
        let tip = w.git(["rev-parse", "topic"]);
        for _ in 0..2 {
            w.git(["checkout", "-qB", "topic", tip.trim()]);
            let (mut git_said, mut stops) = (git(w, "rebase main"), 0);
            while git_said.exit != 0 {
                stops += 1;
                assert!(stops <= 3, "{git_said}");
                let merged = w.run(["merge"]);
                assert_aligned(w, &merged);
                git_said = w.next(&merged).run();
            }
            assert_eq!(stops, 3);
            assert_entry(w, "b.rs", "F:Second b | R:- | A:three");
            assert_has_both(w, &w.run(["merge"]));
            for commit in ["HEAD", "HEAD^", "HEAD~2"] {
                w.run(["status", "--exit-code", "--rev", commit]).exits(0);
            }
        }
    });
}

#[test]
fn only_a_file_that_neither_side_described_is_ordered() {
    support::for_each_server(|w| {
        diverge(w);
        w.write("a.rs", format!("// ours\n{}", source("a.rs")));
        settle(w, &line("a.rs", "Our a", &[]));
        w.commit("Ours too");
        git(w, "merge topic").exits(1);
        let order = w.run(["merge"]);
        assert_eq!(listed(order.exits(0)), ["a.rs"]);
        order
            .says("  a.rs[CG5T]: F:Our a")
            .says("  theirs: a.rs[CG5T]: F:Their a")
            .says("  +// theirs");
        assert_entry(w, "a.rs", "Our a");
        assert_ne!(git(w, "commit --no-edit").exit, 0, "Git took half a merge");
        assert_eq!(listed(&w.run(["merge"])), ["a.rs"]);
        let done = w.answer(&order, "amend a.rs F:Their a and ours");
        assert_has_both(w, &done);
        w.next(&done).run().exits(0);
    });
}

#[test]
fn a_file_that_one_side_moved_and_the_other_changed_keeps_the_newer_entry() {
    support::for_each_server(|w| {
        start(w);
        let theirs = || {
            git(w, "mv src lib").exits(0);
            settle(w, "move src lib");
        };
        branch_off(w, || do_ours(w), theirs);
        git(w, "merge topic").exits(1);
        assert_aligned(w, &w.run(["merge"]));
        assert_entry(w, "lib/ours.rs", "Our own");
        assert_entry(w, "lib/kept.rs", "First");
    });
}

#[test]
fn maintenance_carries_the_other_side_after_ours_was_taken_by_hand() {
    support::for_each_standin(|w| {
        diverge(w);
        git(w, "merge topic").exits(1);
        w.git(["checkout", "HEAD", "--", VOLUME, BASELINE]);
        let done = w.maintain();
        w.git(["add", VOLUME, BASELINE]);
        assert_has_both(w, &done);
    });
}

#[test]
fn an_index_in_a_subfolder_is_merged_too() {
    support::for_each_standin(|w| {
        let mut w = World::new(w.server);
        w.repo = w.repo.join("inner");
        diverge(&w);
        git(&w, "merge topic").exits(1);
        let merged = w.run(["merge"]);
        assert_has_both(&w, &merged);
        w.next(&merged).run().exits(0);
    });
}

#[test]
fn the_bases_lines_in_a_conflict_are_not_taken_for_typed_ones() {
    support::for_each_standin(|w| {
        diverge(w);
        let order = w.run(["preset", "optimize", "src/plain.rs"]);
        w.answer(&order, "amend src/plain.rs A:ours").exits(0);
        w.commit("Ours too");
        git(w, "-c merge.conflictStyle=diff3 merge topic").exits(1);
        assert!(w.read(VOLUME).contains("First src/plain.rs"));
        assert_has_both(w, w.run(["merge"]).never_says("neither side"));
    });
}

#[test]
fn maintenance_mends_a_pair_that_git_has_mixed_and_that_looks_whole() {
    support::for_each_server(|w| {
        start(w);
        for (branch, path) in [("-b topic", "b.rs"), ("main", "a.rs")] {
            git(w, &format!("checkout -q {branch}")).exits(0);
            w.append(path, "// more\n");
            settle(w, &line(path, "Second", &[]));
            w.commit("Edit");
        }
        git(w, "merge -X ours topic").exits(0);
        // Where Git has merged the Volume by lines, that is no longer whole.
        w.author_all(w.maintain());
        assert_entry(w, "b.rs", "Second");
        assert_aligned(w, w.maintain().says("nothing to write"));
    });
}

#[test]
fn a_squash_that_was_given_up_is_not_carried() {
    support::for_each_standin(|w| {
        start(w);
        git(w, "checkout -qb topic").exits(0);
        improve(w, "a.rs", "Turned down");
        w.commit("Theirs");
        git(w, "checkout -q main").exits(0);
        git(w, "merge --squash topic").exits(0);
        git(w, "restore --staged --worktree .").exits(0);
        assert_aligned(w, w.maintain().says("nothing to write"));
        assert_entry(w, "a.rs", "First");
    });
}

#[test]
fn improvements_of_different_fields_both_stay() {
    support::for_each_standin(|w| {
        diverge(w);
        let order = w.run(["preset", "optimize", "src/plain.rs"]);
        w.answer(&order, "amend src/plain.rs S:Our warning")
            .exits(0);
        w.commit("Ours too");
        git(w, "merge topic").exits(1);
        assert_has_both(w, w.run(["merge"]).never_says("set aside"));
        assert_entry(w, "src/plain.rs", "S:Our warning");
    });
}
