//! Work that 4a1fa8f left half done is finished from its files, and no line has to be typed twice.
//!
//! The tests look only at the output and the index, so they hold however the state is stored today.

use super::{assert_written, run, scene, submit};
use crate::support::{Run, World, listed};

fn planted(name: &str) -> World {
    scene::planted("4a1fa8f", name)
}

#[track_caller]
fn assert_ends_aligned(w: &World, last: &Run) {
    last.exits(0).says("aligned: ");
    assert!(w.is_aligned(), "{last}");
}

/// The reply that `drafts.txt` was recorded with, for the order that `order.txt` leaves open.
const EVERY_KIND_OF_LINE: [&str; 8] = [
    "src/a.rs[CG5T]: F:Was drafted as changed | R:- | A:run | S:-",
    "remove src/b.rs",
    "amend src/c.rs S:Was amended",
    "move src/d.rs src/io/d.rs",
    "keep whitespace-only",
    "keep src/g.rs",
    "src/new.rs[CG5T]: F:Was drafted as new | R:- | A:run | S:-",
    "reviewed tests/t.rs",
];

#[track_caller]
fn assert_every_kind_is_applied(w: &World, last: &Run) {
    assert_ends_aligned(w, last);
    last.says("4 written, 2 kept, 1 moved, 1 removed, 1 reviewed");
    assert_written(w, "src/a.rs", "F:Was drafted as changed");
    assert_written(
        w,
        "src/c.rs",
        "F:Holds sample c | R:- | A:run | S:Was amended",
    );
    assert_written(w, "src/io/d.rs", "F:Holds sample d");
    assert_written(w, "src/e.rs", "R:code:src/io/d.rs");
    assert_written(w, "src/f.rs", "F:Holds sample f");
    assert_written(w, "src/g.rs", "F:Holds sample g");
    assert_written(w, "src/new.rs", "F:Was drafted as new");
    assert_eq!(w.entry("src/b.rs"), None);
    assert_eq!(w.entry("src/d.rs"), None);
}

#[test]
fn an_open_order_takes_every_kind_of_line() {
    for flags in ["--order 1", ""] {
        let w = planted("order");
        assert_every_kind_is_applied(&w, &submit(&w, flags, &EVERY_KIND_OF_LINE));
    }
}

#[test]
fn an_open_order_still_knows_which_bytes_it_listed() {
    let w = planted("order");
    w.append("src/a.rs", "// edited after the order\n");
    let order = submit(&w, "--order 1", &EVERY_KIND_OF_LINE);
    assert_eq!(listed(&order), ["src/a.rs"], "{order}");
    order.says("F:Was drafted as changed");
    assert_written(&w, "src/a.rs", "F:Holds sample a");
}

#[test]
fn waiting_drafts_of_every_kind_are_applied() {
    for command in ["submit --resume --order 1", "preset maintain"] {
        let w = planted("drafts");
        assert_eq!(run(&w, "status --json").json()["drafts"], 10);
        assert_every_kind_is_applied(&w, &run(&w, command));
    }
}

#[test]
fn drafts_that_fit_no_bytes_are_shown_and_not_applied() {
    let w = planted("shown");
    let order = w.maintain();
    order
        .exits(0)
        .says("src/a.rs[CG5T]: F:Was drafted for other bytes")
        .says("src/e.rs[CG5T]: F:Holds sample e | R:code:src/io/d.rs")
        .says("src/io/d.rs[CG5T]: F:Holds sample d");
    assert_eq!(listed(&order), ["src/a.rs", "src/e.rs", "src/io/d.rs"]);
    assert_written(&w, "src/a.rs", "F:Holds sample a");
    assert_eq!(w.entry("src/io/d.rs"), None);

    let reply = "keep src/a.rs\nkeep src/e.rs\namend src/io/d.rs S:Was amended";
    assert_ends_aligned(&w, &w.answer(&order, reply));
    assert_written(&w, "src/e.rs", "R:code:src/io/d.rs");
    assert_written(
        &w,
        "src/io/d.rs",
        "F:Holds sample d | R:- | A:run | S:Was amended",
    );
    assert_eq!(w.entry("src/d.rs"), None);
    assert!(w.unused().contains("F:Was drafted for other bytes"));
}

#[test]
fn a_draft_is_applied_once_its_bytes_are_back() {
    let w = planted("shown");
    w.write("src/a.rs", w.read("src/a.rs").replace("// again\n", ""));
    let order = w.maintain();
    assert_eq!(listed(&order), ["src/e.rs", "src/io/d.rs"], "{order}");
    w.finish(order);
    assert_written(&w, "src/a.rs", "F:Was drafted for other bytes");
}

/// No commit has the entry or the review of the first edit, and only the journal knows the move.
#[test]
fn the_journal_gives_back_an_entry_a_review_and_a_move() {
    let w = planted("journal");
    for path in ["src/e.rs", "tests/t.rs"] {
        w.write(path, w.read(path).replace("// second\n", ""));
    }
    assert_ends_aligned(&w, w.maintain().says("carried"));
    assert_written(
        &w,
        "src/e.rs",
        "F:Was written for the first edit | R:code:src/io/d.rs",
    );
}

#[test]
fn rescued_entries_are_written_again() {
    let w = planted("rescued");
    assert_ends_aligned(&w, &w.maintain());
    assert_written(&w, "src/a.rs", "F:Was rescued as changed");
    assert_written(&w, "src/new.rs", "F:Was rescued as new");
}

#[test]
fn a_rescued_entry_for_other_bytes_is_shown_and_not_applied() {
    let w = planted("rescued");
    w.append("src/a.rs", "// edited after the rescue\n");
    let order = w.maintain();
    assert_eq!(listed(&order), ["src/a.rs"], "{order}");
    order.says("F:Was rescued as changed");
    assert_written(&w, "src/a.rs", "F:Holds sample a");
}

#[test]
fn a_saved_request_closes_its_write() {
    for command in ["submit --resume --order 1", "preset maintain"] {
        let w = planted("request");
        run(&w, "verify").exits(1);
        assert_ends_aligned(&w, &run(&w, command));
        assert_written(&w, "src/a.rs", "F:Was in flight as changed");
        assert_written(&w, "src/new.rs", "F:Was in flight as new");
        assert_eq!(w.tool_arguments("aoci_update_entry").len(), 1);
    }
}

#[test]
fn a_saved_request_still_has_the_copy_of_its_source() {
    let w = planted("request");
    let source = w.read("src/new.rs");
    w.append("src/new.rs", "// edited\n");
    let stuck = w.maintain();
    let mut lines = stuck.exits(1).stdout.lines();
    let copy = lines.find_map(|line| line.strip_prefix("src/new.rs: as it was, in "));
    assert_eq!(w.read(copy.unwrap()), source);
}

#[test]
fn a_correction_wins_over_the_saved_request() {
    let w = planted("correction");
    assert_ends_aligned(&w, &w.maintain());
    assert_written(&w, "src/a.rs", "F:Was in flight as changed");
    assert_written(&w, "src/new.rs", "F:Was corrected");
}

#[track_caller]
fn assert_shows_both_sides(order: &Run) {
    assert_eq!(listed(order), ["src/g.rs", "src/io/d.rs"], "{order}");
    order
        .says("src/io/d.rs[CG5T]: F:Our d | R:- | A:run | S:Their d")
        .says("F:Our g")
        .says("S:Their g");
}

const REPLY_TO_THE_MERGE: [&str; 2] = [
    "src/io/d.rs[CG5T]: F:Our d | R:- | A:run | S:Their d",
    "amend src/g.rs S:Their g",
];

#[track_caller]
fn assert_merged(w: &World, last: &Run) {
    assert_ends_aligned(w, last);
    assert_written(w, "src/a.rs", "F:Was written by them");
    assert_written(w, "src/c.rs", "S:Was improved by them");
    assert_written(w, "src/io/d.rs", "F:Our d | R:- | A:run | S:Their d");
    assert_written(w, "src/e.rs", "R:code:src/io/d.rs");
    assert_written(
        w,
        "src/g.rs",
        "F:Our g | R:code:src/f.rs | A:run | S:Their g",
    );
    assert_written(w, "src/new.rs", "F:Was added by them");
    assert_eq!(w.entry("src/b.rs"), None);
    assert_eq!(w.entry("src/d.rs"), None);
    w.next(last).run().exits(0);
    run(w, "status --rev HEAD --exit-code").exits(0);
}

#[test]
fn the_order_of_an_open_merge_is_answered_and_staged() {
    let w = planted("merge");
    assert_merged(&w, &submit(&w, "--order 2", &REPLY_TO_THE_MERGE));
}

#[test]
fn an_open_merge_goes_on_with_the_lines_of_both_sides() {
    for (scene, command) in [
        ("merge", "merge"),
        ("merge", "preset maintain"),
        ("merge-cut", "merge"),
        ("merge-cut", "preset maintain"),
    ] {
        let w = planted(scene);
        let order = run(&w, command);
        assert_shows_both_sides(&order);
        assert_merged(&w, &w.answer(&order, REPLY_TO_THE_MERGE.join("\n")));
    }
}
