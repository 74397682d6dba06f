//! Nothing that someone wrote is deleted or dropped.

use std::time::{Duration, SystemTime};

use super::*;
use crate::support::{Server, World, for_each_server};

#[test]
fn only_our_own_files_are_swept() {
    for_each_server(|w| {
        w.write(".gitignore", "/tmp\n/driver\n/cache\n/*.jsonl\n");
        w.aligned_index(1);
        let theirs = [
            "tmp/notes/mine.txt",
            "tmp/mine.txt",
            "tmp/repo/repo-notes.txt",
            "tmp/notes/notes-2024.txt",
            "driver/usb/agent.json",
            "driver/main.c",
        ];
        let ours = "tmp/repo/repo-page-1700000000000.txt";
        let month_ago = SystemTime::now() - Duration::from_secs(31 * 86_400);
        for path in theirs.iter().chain([&ours]) {
            w.write(path, "mine\n");
            let file = std::fs::File::options().write(true).open(w.path(path));
            file.unwrap().set_modified(month_ago).unwrap();
        }
        w.set_env("AOCI_DRIVER_STATE_DIR", ".");
        w.run(["preset", "overview"]).exits(0);
        assert!(!w.exists(ours));
        w.run(["clean", "--all"]).exits(0);
        for path in theirs {
            assert_eq!(w.read(path), "mine\n");
        }
    });
}

const HIDDEN: &str = "lib/hidden.rs";

fn index_with_lib(w: &World) -> Vec<String> {
    w.write(HIDDEN, "pub fn hidden() {}\n");
    w.aligned_index(2)
}

#[test]
fn a_file_that_a_sparse_checkout_hides_is_no_orphan() {
    for_each_server(|w| {
        let files = index_with_lib(w);
        w.git(["sparse-checkout", "set", "--cone", "src", ".aoci"]);
        w.run(["status", "--exit-code"]).exits(0).says("sparse");
        assert_needs_a_person(w.run(["verify"]).says("sparse checkout"));
        assert_needs_a_person(w.maintain().says("sparse checkout"));

        w.append(&files[0], "// edited\n");
        let order = w.maintain();
        order.exits(0).never_says("remove PATH");
        w.answer(&order, format!("remove {HIDDEN}")).exits(1);
        let end = w.answer(&order, line(&files[0], "Edited here"));
        assert_needs_a_person(end.says("sparse checkout"));
        assert_entry(w, &files[0], "Edited here");

        w.git(["sparse-checkout", "disable"]);
        assert_aligned(w, &w.maintain());
        assert_entry(w, HIDDEN, "Holds");
    });
}

#[test]
fn an_order_from_before_the_checkout_was_narrowed_removes_nothing() {
    for_each_server(|w| {
        index_with_lib(w);
        w.remove(HIDDEN);
        let order = w.maintain();
        w.git(["checkout", "--", HIDDEN]);
        w.git(["sparse-checkout", "set", "--cone", "src", ".aoci"]);
        let end = follow(w, w.answer(&order, format!("remove {HIDDEN}")));
        assert_needs_a_person(end.says("sparse checkout"));
        assert_entry(w, HIDDEN, "Holds");
    });
}

#[test]
fn a_sparse_checkout_without_aocis_folder_is_named_before_aoci_starts() {
    for_each_server(|w| {
        w.aligned_index(2);
        w.git(["sparse-checkout", "set", "--cone", "src"]);
        let mut last = None;
        for command in [
            "status",
            "init",
            "claim",
            "preset overview",
            "preset maintain",
            "verify",
        ] {
            let run = w.run(command.split(' '));
            run.exits(1).says("a sparse checkout hides .aoci");
            assert!(!w.exists(CONFIG), "{run}");
            last = Some(run);
        }
        assert_eq!(w.git(["status", "--porcelain"]), "");
        w.next(&last.unwrap()).run().exits(0);
        w.run(["verify"]).exits(0);
    });
}

#[test]
fn a_piped_reply_that_cannot_be_decoded_is_saved() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go", "b.go"]);
        let good = line("a.go", "Locks rows");
        let reply = [
            good.as_bytes(),
            b"b.go[CG5T]: F:Caf\xe9 | R:- | A:- | S:-\n",
        ]
        .concat();
        let refused = pipe(w, &order, &reply);
        refused.exits(2).says("line 2");
        let (_, place) = refused.stderr.split_once("kept in ").unwrap();
        let place = place.lines().next().unwrap().trim_end_matches('.');
        assert_eq!(std::fs::read(w.path(place)).unwrap(), reply);
    });
}

#[test]
fn a_piped_reply_is_saved_whatever_stops_it() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let submit = |flags: &[&str], reply: &str| {
        let run = w.cmd(["submit", "-"]).args(flags).stdin(reply).run();
        run.exits(2).says(".aoci/driver/unused.txt");
        assert!(w.unused().contains(reply.trim_end()), "{run}");
    };
    submit(&[], &line("a.go", "Answers no order"));
    submit(&["--order", "9"], &line("a.go", "Answers a lost order"));
    submit(&[], "[\"a.go[CG5T]: F:Cut short");
}

#[test]
fn a_restart_that_fails_leaves_the_pass_open() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        w.run(["preset", "optimize"]).exits(0);
        let source = w.read(&files[0]);
        w.append(&files[0], "// edited\n");
        w.run(["preset", "optimize", "--restart"]).exits(1);
        w.run(["status"]).says("pass: open, 0 reviewed, 3 left");
        w.write(&files[0], source);
        assert_aligned(w, &follow(w, w.run(["preset", "optimize"])));
    });
}

#[test]
fn a_restart_whose_server_dies_leaves_the_pass_open() {
    let w = World::new(Server::Rc21);
    w.aligned_index(3);
    w.run(["preset", "optimize"]).exits(0);
    let restart = w.cmd(["preset", "optimize", "--restart"]);
    let died = restart.env("AOCI_STANDIN_DIE", "aoci_maintain").run();
    died.exits(3);
    w.run(["status"]).says("pass: open, 0 reviewed, 3 left");
}
