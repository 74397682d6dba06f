//! Merges in which a side has moved files.

use super::{assert_aligned, assert_entry, branch_off, git, improve, project, settle};
use crate::support::{self, Run, World};

/// Has each side do its work on a branch, and merges them with nothing typed.
fn merge(w: &World, ours: impl Fn(), theirs: impl Fn()) {
    let merged = begin_merge(w, ours, theirs);
    assert_aligned(w, merged.never_says("set aside").never_says("still named"));
}

fn begin_merge(w: &World, ours: impl Fn(), theirs: impl Fn()) -> Run {
    project(
        w,
        &[
            ("a.rs", &["src/b.rs", "src/c.rs"]),
            ("src/b.rs", &[]),
            ("src/c.rs", &[]),
        ],
    );
    branch_off(w, ours, theirs);
    git(w, "-c merge.directoryRenames=true merge topic").exits(1);
    w.run(["merge"])
}

fn prepend(w: &World, path: &str) {
    w.write(path, format!("// top\n{}", w.read(path)));
}

fn rename(w: &World, old: &str, new: &str) {
    w.write(new, w.read(old));
    w.remove(old);
    settle(w, &format!("move {old} {new}"));
}

#[test]
fn an_improvement_follows_the_file_that_the_other_side_moved() {
    for is_ours in [true, false] {
        support::for_each_standin(|w| {
            let mut sides: [&dyn Fn(); 2] = [&|| rename(w, "src/b.rs", "lib/b.rs"), &|| {
                improve(w, "src/b.rs", "Better")
            }];
            sides.rotate_left(is_ours.into());
            merge(w, sides[0], sides[1]);
            assert_entry(w, "lib/b.rs", "F:Better");
        });
    }
}

#[test]
fn an_entry_for_new_bytes_follows_the_file_that_the_other_side_renamed() {
    support::for_each_standin(|w| {
        let edit = || {
            w.append("src/b.rs", "// ours\n");
            settle(w, "amend src/b.rs A:ours");
        };
        merge(w, edit, || rename(w, "src/b.rs", "src/e.rs"));
        assert_entry(w, "src/e.rs", "e.rs[CG5T]: F:First src/b.rs | R:- | A:ours");
    });
}

#[test]
fn a_relation_follows_the_moves_of_both_sides() {
    support::for_each_server(|w| {
        merge(
            w,
            || rename(w, "src/c.rs", "core/c.rs"),
            || rename(w, "src/b.rs", "lib/b.rs"),
        );
        assert_entry(w, "a.rs", "R:code:lib/b.rs,code:core/c.rs |");
    });
}

#[test]
fn a_new_entry_follows_a_move_that_its_side_never_saw() {
    support::for_each_standin(|w| {
        let add = || {
            w.write("new.rs", "// new\n");
            settle(w, &super::line("new.rs", "New", &["src/b.rs"]));
        };
        merge(w, add, || rename(w, "src/b.rs", "lib/b.rs"));
        assert_entry(w, "new.rs", "R:code:lib/b.rs |");
    });
}

#[test]
fn a_file_that_both_sides_changed_and_they_renamed_loses_neither_line() {
    for their_field in ["S:theirs", "A:theirs"] {
        support::for_each_standin(|w| {
            let ours = || {
                prepend(w, "src/b.rs");
                settle(w, "amend src/b.rs A:ours");
            };
            let theirs = || {
                git(w, "mv src/b.rs src/e.rs").exits(0);
                w.append("src/e.rs", "// theirs\n");
                let reply = format!("move src/b.rs src/e.rs\namend src/e.rs {their_field}");
                settle(w, &reply);
            };
            let order = begin_merge(w, ours, theirs);
            assert_aligned(w, &w.answer(&order, "keep src/e.rs"));
            if their_field == "S:theirs" {
                assert_entry(w, "src/e.rs", "A:ours | S:theirs");
            } else {
                order.says("theirs: src/e.rs[CG5T]: F:First src/b.rs | R:- | A:theirs");
                assert_entry(w, "src/e.rs", "A:ours");
            }
        });
    }
}

#[test]
fn a_relation_follows_their_move_in_an_entry_that_is_still_to_be_kept() {
    for reply in ["keep a.rs", "amend a.rs A:both"] {
        support::for_each_server(|w| {
            let ours = || {
                prepend(w, "a.rs");
                settle(w, "keep a.rs");
            };
            let theirs = || {
                w.append("a.rs", "// theirs\n");
                git(w, "mv src lib").exits(0);
                settle(w, "move src lib\nkeep a.rs");
            };
            let order = begin_merge(w, ours, theirs);
            assert_aligned(w, &w.answer(&order, reply));
            assert_entry(w, "a.rs", "R:code:lib/b.rs,code:lib/c.rs |");
        });
    }
}

#[test]
fn a_new_file_follows_the_folder_that_the_other_side_moved() {
    for is_ours in [true, false] {
        support::for_each_server(|w| {
            let move_folder = || {
                git(w, "mv src lib").exits(0);
                settle(w, "move src lib");
            };
            let add = || {
                w.write("src/n.rs", super::source("n"));
                settle(w, &super::line("src/n.rs", "New", &["src/b.rs"]));
            };
            let mut sides: [&dyn Fn(); 2] = [&move_folder, &add];
            sides.rotate_left(is_ours.into());
            merge(w, sides[0], sides[1]);
            assert_entry(w, "lib/n.rs", "F:New | R:code:lib/b.rs |");
            assert_eq!(w.entry("src/n.rs"), None);
        });
    }
}

#[test]
fn an_improvement_follows_a_rename_that_its_side_did_not_maintain() {
    for is_ours in [true, false] {
        support::for_each_standin(|w| {
            let rename = || {
                git(w, "mv src/b.rs src/e.rs").exits(0);
                // Without a change of its own to the Baseline, Git would find no conflict.
                w.append("src/c.rs", "// more\n");
                let order = w.run(["preset", "maintain", "src/c.rs"]);
                w.answer(&order, "keep src/c.rs").exits(0);
            };
            let better = || improve(w, "src/b.rs", "Better");
            let mut sides: [&dyn Fn(); 2] = [&rename, &better];
            sides.rotate_left(is_ours.into());
            merge(w, sides[0], sides[1]);
            assert_entry(w, "src/e.rs", "e.rs[CG5T]: F:Better");
            assert_entry(w, "a.rs", "R:code:src/e.rs,");
        });
    }
}
