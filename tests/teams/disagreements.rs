//! Merges in which the sides' entries for one file differ. Each side's words are written, ordered or set aside.

use super::merges::start;
use super::{assert_aligned, assert_entry, branch_off, forget_local_work, git, improve, settle};
use crate::support::{self, World, listed};

fn amend(w: &World, path: &str, fields: &str) {
    let order = w.run(["preset", "optimize", path]);
    w.answer(&order, format!("amend {path} {fields}")).exits(0);
}

fn prepend(w: &World, path: &str) {
    w.write(path, format!("// top\n{}", w.read(path)));
}

/// Both sides have improved F of `a.rs`, and theirs has added a warning too.
fn disagree(w: &World) {
    start(w);
    branch_off(
        w,
        || amend(w, "a.rs", "F:Our words"),
        || amend(w, "a.rs", "F:Their words | S:Their warning"),
    );
}

#[test]
fn an_order_shows_both_sides_of_one_field() {
    let replies = [
        ("keep a.rs", "F:Our words | R:- | A:run | S:Their warning"),
        (
            "amend a.rs F:Both",
            "F:Both | R:- | A:run | S:Their warning",
        ),
    ];
    for (reply, result) in replies {
        support::for_each_server(|w| {
            disagree(w);
            git(w, "merge topic").exits(1);
            let order = w.run(["merge"]);
            order
                .exits(0)
                .says("1 entry to choose")
                .says("The sides disagree")
                .says("  ours: a.rs[CG5T]: F:Our words | R:- | A:run | S:-")
                .says("  theirs: a.rs[CG5T]: F:Their words | R:- | A:run | S:Their warning");
            assert_ne!(git(w, "commit --no-edit").exit, 0, "Git took half a merge");
            let done = w.answer(&order, reply);
            assert_aligned(w, &done);
            assert_entry(w, "a.rs", result);
            w.next(&done).run().exits(0);
            assert_eq!(w.git(["status", "--porcelain"]), "");
        });
    }
}

#[test]
fn a_rebase_does_not_drop_a_correction_as_an_empty_commit() {
    support::for_each_standin(|w| {
        disagree(w);
        git(w, "rebase main topic").exits(1);
        let order = w.run(["merge"]);
        let done = w.answer(order.says("F:Their words"), "amend a.rs F:Their words");
        w.next(&done).run().exits(0);
        assert_entry(w, "a.rs", "F:Their words");
        assert_eq!(w.git(["log", "-1", "--format=%s"]).trim(), "Theirs");
    });
}

#[test]
fn an_answer_that_takes_one_side_is_not_asked_for_again() {
    support::for_each_standin(|w| {
        start(w);
        let both = |words: &str| {
            improve(w, "a.rs", words);
            improve(w, "b.rs", &format!("{words} too"));
        };
        branch_off(w, || both("Ours"), || both("Theirs"));
        git(w, "merge topic").exits(1);
        let order = w.run(["merge"]);
        assert_eq!(listed(&order), ["a.rs", "b.rs"]);
        assert_eq!(listed(&w.answer(&order, "keep a.rs")), ["b.rs"]);
        assert_eq!(listed(&w.maintain()), ["b.rs"]);
        let order = w.run(["merge"]);
        assert_aligned(w, &w.answer(&order, "amend b.rs F:Theirs too"));

        git(w, "merge --abort").exits(0);
        git(w, "merge topic").exits(1);
        assert_aligned(w, &w.run(["merge"]));
        assert_entry(w, "a.rs", "F:Ours |");
        assert_entry(w, "b.rs", "F:Theirs too");
    });
}

#[test]
fn a_question_that_is_never_answered_is_set_aside_with_its_side() {
    for ending in ["merge --abort", "commit -am Merge"] {
        support::for_each_standin(|w| {
            disagree(w);
            git(w, "merge topic").exits(1);
            w.run(["merge"]).says("1 entry to choose");
            git(w, ending).exits(0);
            let done = w.maintain();
            assert_aligned(
                w,
                done.says("set aside from theirs, in .aoci/driver/unused.txt: a.rs"),
            );
            assert_entry(w, "a.rs", "F:Our words | R:- | A:run | S:-");
            assert!(w.unused().contains("F:Their words"));
        });
    }
}

#[test]
fn keep_keeps_an_amendment_that_only_one_side_made() {
    for replies in [
        ["keep a.rs", "amend a.rs S:Mind it"],
        ["amend a.rs S:Mind it", "keep a.rs"],
    ] {
        support::for_each_standin(|w| {
            start(w);
            let ours = || {
                prepend(w, "a.rs");
                settle(w, replies[0]);
            };
            let theirs = || {
                w.append("a.rs", "// theirs\n");
                settle(w, replies[1]);
            };
            branch_off(w, ours, theirs);
            git(w, "merge topic").exits(1);
            let order = w.run(["merge"]);
            assert_aligned(w, &w.answer(order.says("S:Mind it"), "keep a.rs"));
            assert_entry(w, "a.rs", "S:Mind it");
        });
    }
}

#[test]
fn an_improvement_for_older_bytes_is_shown_and_never_applied_unasked() {
    for (reply, exposes) in [("amend a.rs A:more", "A:more"), ("keep a.rs", "A:run")] {
        for improver in ["ours", "theirs"] {
            support::for_each_standin(|w| {
                start(w);
                let edit = || {
                    prepend(w, "a.rs");
                    settle(w, reply);
                };
                let better = || improve(w, "a.rs", "Better");
                if improver == "ours" {
                    branch_off(w, better, edit);
                } else {
                    branch_off(w, edit, better);
                }
                git(w, "merge topic").exits(1);
                let order = w.run(["merge"]);
                order.says(format!("{improver}: a.rs[CG5T]: F:Better"));
                assert_aligned(w, &w.answer(&order, "keep a.rs"));
                assert_entry(w, "a.rs", &format!("F:Better | R:- | {exposes}"));
            });
        }
    }
}

#[test]
fn words_for_a_file_that_the_other_side_deleted_are_set_aside() {
    support::for_each_standin(|w| {
        start(w);
        let theirs = || {
            w.remove("a.rs");
            settle(w, "remove a.rs");
        };
        branch_off(w, || improve(w, "a.rs", "Better"), theirs);
        git(w, "merge topic").exits(1);
        let done = w.run(["merge"]);
        assert_aligned(
            w,
            done.says("set aside from ours, in .aoci/driver/unused.txt: a.rs"),
        );
        assert!(w.unused().contains("a.rs[CG5T]: F:Better"));
    });
}

#[test]
fn words_for_bytes_that_the_resolution_dropped_are_set_aside() {
    support::for_each_standin(|w| {
        start(w);
        let edit = |side: &str| {
            w.append("a.rs", format!("// {side}\n"));
            settle(w, &format!("amend a.rs A:{side}"));
        };
        branch_off(w, || edit("ours"), || edit("theirs"));
        git(w, "merge topic").exits(1);
        git(w, "checkout HEAD -- a.rs").exits(0);
        assert_aligned(w, w.run(["merge"]).says("set aside from theirs"));
        assert_entry(w, "a.rs", "A:ours");
    });
}

#[test]
fn a_warning_that_one_side_deleted_stays_deleted_after_a_criss_cross() {
    for (warner, deleter) in [
        ("main", "main"),
        ("main", "topic"),
        ("topic", "main"),
        ("topic", "topic"),
    ] {
        support::for_each_standin(|w| {
            start(w);
            let work = |branch: &str| {
                if branch == warner {
                    amend(w, "a.rs", "S:A warning");
                } else {
                    improve(w, "b.rs", "Better");
                }
            };
            branch_off(w, || work("main"), || work("topic"));
            let main = w.git(["rev-parse", "main"]);
            for (branch, other) in [("main", "topic"), ("topic", main.trim())] {
                git(w, &format!("checkout -q {branch}")).exits(0);
                git(w, &format!("merge {other}")).exits(1);
                w.next(&w.run(["merge"])).run().exits(0);
                if branch == deleter {
                    amend(w, "a.rs", "S:-");
                    w.commit("Delete the warning");
                }
            }
            forget_local_work(w);
            git(w, "merge main").exits(1);
            assert_aligned(w, &w.run(["merge"]));
            assert_entry(w, "a.rs", "S:-");
        });
    }
}

#[test]
fn their_words_follow_a_move_that_only_our_index_can_tell() {
    support::for_each_standin(|w| {
        start(w);
        let ours = || {
            w.write("a.rs", "pub fn nothing_like_before() {}\n");
            settle(w, "amend a.rs A:ours");
            git(w, "mv a.rs z.rs").exits(0);
        };
        branch_off(w, ours, || improve(w, "a.rs", "Better"));
        git(w, "merge topic").exits(1);
        let order = w.run(["merge"]);
        order.says("theirs: z.rs[CG5T]: F:Better");
        assert_aligned(w, &w.answer(&order, "keep z.rs"));
        assert_entry(w, "z.rs", "F:Better | R:- | A:ours");
    });
}
