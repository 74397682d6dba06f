//! `-X ours` and `-X theirs`, under which Git can pair one side's entry with the other side's digest.

use super::merges::start;
use super::{
    assert_aligned, assert_entry, branch_off, forget_local_work, git, improve, project, settle,
    source,
};
use crate::support::{self, Server, World, listed};

fn edit(w: &World, path: &str) {
    w.append(path, "// more\n");
    settle(w, &format!("amend {path} F:Second {path}"));
}

/// The entries of `a.rs` and `b.rs` are neighbours, so Git takes both lines from one side.
fn edit_neighbours(w: &World) {
    start(w);
    branch_off(w, || edit(w, "a.rs"), || edit(w, "b.rs"));
}

/// Lets Git finish `command` by itself. It leaves a wrong pair in which aoci finds no fault.
fn let_git_choose(w: &World, command: &str) {
    git(w, command).exits(0);
    git(w, "commit -qm Squash");
    let volume = w.read(super::VOLUME);
    assert_eq!(volume.matches("F:Second").count(), 1, "{volume}");
    assert!(w.is_aligned());
}

/// Leaves only the history of HEAD, as a colleague's clone has it.
fn forget_originals(w: &World) {
    git(w, "checkout -q --detach").exits(0);
    git(w, "branch -D main topic").exits(0);
    git(w, "reflog expire --expire=now --all").exits(0);
}

const COMMANDS: [&str; 8] = [
    "rebase -X theirs main topic",
    "rebase -X ours main topic",
    "cherry-pick -X ours topic",
    "cherry-pick -X theirs topic",
    "merge --squash -X ours topic",
    "merge --squash -X theirs topic",
    "merge -X ours topic",
    "merge -X theirs topic",
];

#[test]
fn each_file_gets_the_line_that_was_written_for_its_bytes() {
    for command in COMMANDS {
        for mender in [&["merge"][..], &["preset", "maintain"]] {
            support::for_each_standin(|w| {
                edit_neighbours(w);
                let_git_choose(w, command);
                assert_aligned(w, w.run(mender).says("note: carried from commit "));
                assert_entry(w, "a.rs", "F:Second a.rs");
                assert_entry(w, "b.rs", "F:Second b.rs");
            });
        }
    }
}

#[test]
fn a_wrong_pair_is_found_below_later_commits_and_without_the_originals() {
    support::for_each_server(|w| {
        edit_neighbours(w);
        let_git_choose(w, "rebase -X theirs main topic");
        forget_originals(w);
        // Another client maintains the index, and notices nothing.
        w.append("src/plain.rs", "// more\n");
        w.align();
        w.commit("Go on");
        assert_aligned(w, &w.maintain());
        assert_entry(w, "a.rs", "F:Second a.rs");
        assert_aligned(w, w.maintain().says("nothing to write"));
    });
}

#[test]
fn a_wrong_pair_whose_line_git_has_lost_is_ordered_once() {
    for reply in ["keep b.rs", "amend b.rs F:Third"] {
        support::for_each_standin(|w| {
            edit_neighbours(w);
            let_git_choose(w, "cherry-pick -X ours topic");
            forget_originals(w);
            let order = w.maintain();
            assert_eq!(listed(order.says("may be for other bytes")), ["b.rs"]);
            assert_aligned(w, &w.answer(&order, reply));
            assert_aligned(w, w.maintain().says("nothing to write"));
        });
    }
}

#[test]
fn keep_starts_from_the_right_line_where_the_file_has_changed_again() {
    support::for_each_standin(|w| {
        edit_neighbours(w);
        let_git_choose(w, "merge --squash -X ours topic");
        let described = w.read("b.rs");
        w.append("b.rs", "// again\n");
        settle(w, "keep b.rs");
        assert_entry(w, "b.rs", "F:Second b.rs");

        // The wrong pair is not carried back either.
        w.write("b.rs", described);
        assert_aligned(w, &w.maintain());
        assert_entry(w, "b.rs", "F:Second b.rs");
    });
}

#[test]
fn a_rebase_of_several_commits_loses_no_improvement() {
    for strategy in ["ours", "theirs"] {
        support::for_each_standin(|w| {
            start(w);
            let theirs = || {
                improve(w, "b.rs", "Their better words");
                w.commit("Improve");
                edit(w, "src/plain.rs");
            };
            branch_off(w, || improve(w, "a.rs", "Our better words"), theirs);
            git(w, &format!("rebase -X {strategy} main topic")).exits(0);
            assert_aligned(w, &w.run(["merge"]));
            assert_entry(w, "a.rs", "Our better words");
            assert_entry(w, "src/plain.rs", "Second");
        });
    }
}

#[test]
fn the_branch_that_was_picked_from_is_left_as_it_is() {
    support::for_each_standin(|w| {
        edit_neighbours(w);
        let_git_choose(w, "cherry-pick -X theirs topic");
        git(w, "checkout -q topic").exits(0);
        assert_aligned(w, w.maintain().says("nothing to write"));
    });
}

#[test]
fn words_that_an_author_has_put_back_stay() {
    support::for_each_standin(|w| {
        put_words_back(w, || {});
        assert_aligned(w, w.maintain().says("nothing to write"));
        assert_entry(w, "a.rs", "First a.rs");
    });
}

fn put_words_back(w: &World, and_then: impl Fn()) {
    start(w);
    edit(w, "a.rs");
    w.commit("Edit");
    improve(w, "a.rs", "First a.rs");
    and_then();
    w.commit("Put the words back");
    forget_local_work(w);
}

#[test]
fn words_that_either_git_or_an_author_may_have_put_back_are_asked_about_once() {
    support::for_each_standin(|w| {
        put_words_back(w, || edit(w, "b.rs"));
        let order = w.maintain();
        order
            .says("ours: a.rs[CG5T]: F:Second")
            .says("theirs: a.rs[CG5T]: F:First");
        assert_entry(w, "a.rs", "First a.rs");
        assert_aligned(w, &w.answer(&order, "amend a.rs F:First a.rs"));
        assert_aligned(w, w.maintain().says("nothing to write"));
        assert_entry(w, "a.rs", "First a.rs");
    });
}

#[test]
fn a_wrong_pair_is_mended_again_on_a_branch_from_before_the_mend() {
    support::for_each_standin(|w| {
        edit_neighbours(w);
        let_git_choose(w, "merge --squash -X ours topic");
        w.maintain().says("1 carried");
        w.commit("Mend");
        w.maintain().says("nothing to write");
        git(w, "checkout -qb again HEAD^").exits(0);
        assert_aligned(w, &w.maintain());
        assert_entry(w, "b.rs", "F:Second b.rs");
    });
}

#[test]
fn a_move_that_git_has_half_undone_is_not_described_again() {
    let w = &World::new(Server::Late);
    project(
        w,
        &[("b.rs", &[]), ("src/one.rs", &[]), ("src/two.rs", &[])],
    );
    w.append("b.rs", "// more\n");
    w.remove("src/one.rs");
    settle(w, "remove src/one.rs\namend b.rs R:code:src/two.rs");
    w.commit("Drop one");
    git(w, "mv src lib").exits(0);
    settle(w, "move src/two.rs lib/two.rs");
    w.write("src/one.rs", source("src/one.rs"));
    w.commit("Move the other");
    git(w, "revert -X theirs HEAD^").exits(0);
    assert_eq!(w.entry("lib/two.rs"), None);

    let order = w.run(["merge"]);
    order
        .never_says("entry to write")
        .says("orphan: src/two.rs");
    assert_aligned(w, &w.answer(&order, "remove src/two.rs"));
    assert_entry(w, "lib/two.rs", "F:First src/two.rs");
}

#[test]
fn a_wrong_pair_that_both_sides_of_a_merge_have_is_not_carried() {
    support::for_each_standin(|w| {
        edit_neighbours(w);
        let_git_choose(w, "merge --squash -X ours topic");
        git(w, "branch wrong").exits(0);
        let described = w.read("b.rs");
        w.append("b.rs", "// again\n");
        settle(w, "amend b.rs F:Third");
        w.commit("Go on");
        w.write("b.rs", described);
        w.commit("Go back");
        forget_local_work(w);
        assert_aligned(w, &w.run(["merge", "HEAD", "wrong"]));
        assert_entry(w, "b.rs", "F:Second b.rs");
    });
}
