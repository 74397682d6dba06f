//! `preset maintain PATH…`: a backlog never blocks a task.

use crate::support::{self, Run, Server, World, listed, reply_line, reply_to};

/// An index of eight files and two tests, of which all but the first three files and one test have drift.
fn backlog(w: &World) -> Vec<String> {
    w.write("tests/mine.rs", "fn mine() {}\n");
    w.write("tests/other.rs", "fn other() {}\n");
    let files = w.aligned_index(8);
    for file in &files[3..7] {
        w.append(file, "// old drift\n");
    }
    w.remove(&files[7]);
    w.write("old/new.rs", "pub fn old() {}\n");
    w.append("tests/other.rs", "// old drift\n");
    w.commit("Leave a backlog");
    files
}

fn select(w: &World, paths: &[&str]) -> Run {
    w.run(["preset", "maintain"].iter().chain(paths))
}

#[track_caller]
fn assert_done(run: &Run, first_line: &str) {
    assert_eq!(run.exits(0).first_line(), first_line, "{run}");
    assert_eq!(run.never_says("aligned").next(), None);
}

#[test]
fn only_the_named_files_are_ordered_and_they_are_written_at_once() {
    support::for_each_server(|w| {
        let files = backlog(w);
        w.append(&files[0], "// mine\n");
        w.remove(&files[1]);
        w.write("lib/mine.rs", "pub fn mine() {}\n");

        let order = select(w, &[&files[0], &files[1], "lib"]);
        assert_eq!(
            listed(order.exits(0)),
            ["lib/mine.rs", &files[0], &files[1]]
        );
        order.says("This order leaves out 7 other files with drift.");
        assert_done(
            &w.answer(&order, reply_to(&order)),
            "done: 1 written, 1 kept, 1 removed; 7 other files have drift",
        );
        assert!(w.entry("lib/mine.rs").is_some() && w.entry(&files[1]).is_none());
        assert!(w.entry(&files[7]).is_some() && w.entry("old/new.rs").is_none());

        let again = select(w, &[&files[0], &files[1], "lib"]);
        assert_done(&again, "done: nothing to write; 7 other files have drift");
        assert_eq!(listed(&w.maintain()).len(), 7);
    });
}

#[test]
fn a_review_waits_for_the_backlog_and_acknowledges_nobody_elses_test() {
    support::for_each_server(|w| {
        let files = backlog(w);
        w.append(&files[0], "// mine\n");
        w.append("tests/mine.rs", "// mine\n");

        let order = select(w, &[&files[0], "tests/mine.rs"]);
        let done = w.answer(&order, format!("keep {}\nreviewed all", files[0]));
        assert_done(&done, "done: 1 kept; 7 other files have drift");
        done.says("The review of 1 observed file is saved");
        assert_done(
            &select(w, &["tests/mine.rs"]),
            "done: nothing to write; 7 other files have drift",
        );

        let rest = w.maintain();
        let paths = listed(&rest);
        assert!(paths.contains(&"tests/other.rs".into()), "{rest}");
        assert!(!paths.contains(&"tests/mine.rs".into()), "{rest}");
        w.finish(rest);
    });
}

#[test]
fn a_file_that_moved_in_keeps_its_entry() {
    support::for_each_server(|w| {
        let files = backlog(w);
        w.write("lib/moved.rs", w.read(&files[0]));
        w.remove(&files[0]);
        let order = select(w, &["lib"]);
        assert_eq!(listed(order.says("moved: ")), ["lib/moved.rs"]);
        assert_done(
            &w.answer(&order, reply_to(&order)),
            "done: 1 moved; 7 other files have drift",
        );
        assert!(w.entry("lib/moved.rs").unwrap().contains("f0000.rs adds"));
    });
}

#[test]
fn a_reply_in_parts_stays_within_its_files() {
    support::for_each_standin(|w| {
        backlog(w);
        w.write("lib/a.rs", "pub fn a() {}\n");
        w.write("lib/b.rs", "pub fn b() {}\n");
        let rest = w.answer(&select(w, &["lib"]), reply_line("lib/a.rs"));
        assert_eq!(listed(rest.exits(0)), ["lib/b.rs"]);
        assert!(w.entry("lib/a.rs").is_some());

        w.answer(&rest, reply_line("old/new.rs")).exits(1);
        let done = w.next(&rest).file(reply_line("lib/b.rs")).args(["--json"]);
        let done = done.run().exits(0).json();
        assert_eq!(done["status"], "written");
        assert_eq!(done["other_files"], 7);
    });
}

#[test]
fn with_no_other_drift_the_index_ends_aligned() {
    support::for_each_server(|w| {
        w.write("tests/mine.rs", "fn mine() {}\n");
        let files = w.aligned_index(2);
        w.append(&files[0], "// mine\n");
        w.append("tests/mine.rs", "// mine\n");
        let order = select(w, &["src", "tests"]);
        let done = w.answer(&order, reply_to(&order));
        assert_eq!(done.exits(0).first_line(), "aligned: 1 kept, 1 reviewed");
        assert!(w.is_aligned());
    });
}

#[test]
fn a_file_that_cannot_be_indexed_stops_only_whoever_names_it() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(2);
    w.write("#draft.rs", "pub fn draft() {}\n");
    w.append(&files[0], "// mine\n");
    let order = select(&w, &[&files[0]]);
    assert_done(
        &w.answer(&order, reply_to(&order)),
        "done: 1 kept; 1 other file has drift",
    );
    select(&w, &["#draft.rs"]).exits(1).says("cannot index");
}

#[test]
fn paths_are_read_from_the_working_folder_and_a_mistyped_one_is_refused() {
    let w = World::new(Server::Rc21);
    let files = backlog(&w);
    w.append(&files[0], "// mine\n");
    let order = w
        .cmd(["preset", "maintain", "f0000.rs"])
        .cwd(w.path("src/m00"));
    assert_eq!(listed(order.run().exits(0)), files[..1]);
    select(&w, &["src/m00/f000.rs"])
        .exits(2)
        .says("src/m00/f000.rs is not a file or folder here");
}

#[test]
fn an_aoci_without_unbound_updates_keeps_the_line_and_says_the_way_on() {
    let w = World::new(Server::Late);
    let files = backlog(&w);
    w.set_env("AOCI_STANDIN_NO_UNBOUND", "1");
    w.append(&files[0], "// mine\n");
    let order = select(&w, &[&files[0]]);
    let stop = w.answer(&order, reply_to(&order));
    stop.exits(1).says("only in whole batches");
    let rest = w.next(&stop).run();
    assert!(!listed(&rest).contains(&files[0]), "{rest}");
    w.finish(rest);
}
