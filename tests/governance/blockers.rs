//! Every blocked state has its own cause, and its way out leads to an aligned index or to a person.

use crate::support::{self, Run, Server, World};

/// Follows the way out of `verify`, doing any authoring, until it passes.
#[track_caller]
fn escapes(w: &World, exit: i32, cause: &str) {
    let mut run = w.run(["verify"]);
    run.exits(exit).says(cause);
    for _ in 0..4 {
        w.author_all(w.next(&run).run()).last().unwrap().exits(0);
        run = w.run(["verify"]);
        if run.exit == 0 {
            return;
        }
    }
    panic!("still not aligned:\n{run}");
}

#[track_caller]
fn needs_a_person(run: &Run, exit: i32, cause: &str) {
    run.exits(exit).says(cause).says("needs a person");
    assert!(run.next().is_none(), "{run}");
}

#[test]
fn not_initialised() {
    support::for_each_server(|w| {
        w.source_files(1);
        escapes(w, 3, "has no AOCI index");
    });
}

#[test]
fn not_scanned() {
    support::for_each_server(|w| {
        w.source_files(1);
        w.init_unscanned();
        escapes(w, 1, "has not been scanned");
    });
}

#[test]
fn stale_missing_orphaned_observed_and_uncurated() {
    support::for_each_server(|w| {
        w.drifted("src/新 file.rs");
        w.write("empty.txt", "");
        escapes(w, 1, "preset maintain");
    });
}

#[test]
fn a_scope_change() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        w.write("docs/a.md", "x\n");
        w.aoci_cli(
            "scope rule add no-docs --action exclude --pattern docs/** --reason test".split(' '),
        )
        .exits(0);
        escapes(w, 1, "is not the one that .aoci/baseline.json records");
    });
}

#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_taking_an_indexed_file_out() {
    support::for_servers(&[Server::Real], |w| {
        let files = w.aligned_index(2);
        needs_a_person(&w.run(["scope", "exclude", &files[0]]), 1, "scope change");
    });
}

#[test]
fn an_index_over_its_budget() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.write("a.rs", "x\n");
        w.init_unscanned();
        w.aoci_cli(
            "scope budget set --target-tokens 10 --warning-tokens 20 --max-tokens 30".split(' '),
        )
        .exits(0);
        w.aoci_cli(["scan"]);
        needs_a_person(&w.run(["verify"]), 1, "over its budget");
    });
}

#[test]
fn a_hand_edit_is_saved_before_the_restore() {
    support::for_each_server(|w| {
        w.aligned_index(2);
        w.write(
            "aoci.code.txt",
            w.read("aoci.code.txt").replacen("A:run", "A:by_hand", 1),
        );
        escapes(w, 1, "aoci.code.txt was changed outside aoci");
        assert!(w.read(".aoci/driver/lines.jsonl").contains("A:by_hand"));
    });
}

#[test]
fn a_merge_of_two_maintained_branches() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        for (at, (branch, start)) in [("theirs", "main"), ("ours", "main")]
            .into_iter()
            .enumerate()
        {
            w.git(["checkout", "--quiet", "-b", branch, start]);
            w.append(&files[at], "// edited\n");
            w.finish(w.answer(
                &w.maintain(),
                support::reply_line(&files[at]).replace("A:run", &format!("A:{branch}")),
            ));
            w.commit(branch);
        }
        w.program("git", ["merge", "theirs"]).run().exits(1);
        escapes(w, 3, "conflict markers");
        assert!(
            w.entry(&files[0]).unwrap().contains("A:theirs")
                && w.entry(&files[1]).unwrap().contains("A:ours")
        );
    });
}

#[test]
fn a_damaged_or_deleted_baseline_and_junk_in_the_manifest() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        w.write(
            ".aoci/baseline.json",
            format!(
                "<<<<<<< ours\n{}=======\n>>>>>>> theirs\n",
                w.read(".aoci/baseline.json")
            ),
        );
        escapes(w, 3, "baseline.json has conflict markers");
        w.remove(".aoci/baseline.json");
        escapes(w, 1, "baseline.json was deleted");
        w.write("aoci.txt", "junk\n");
        escapes(w, 3, "aoci.txt is not valid");
    });
}

#[test]
fn an_interrupted_write() {
    support::for_each_standin(|w| {
        w.source_files(2);
        w.init();
        let order = w.maintain();
        w.next(&order)
            .file(support::reply_to(&order))
            .env("AOCI_STANDIN_DIE_IN_WRITE", "volume")
            .run()
            .exits(3);
        let request = w.read(".aoci/driver/request.json");
        w.remove(".aoci/driver/request.json");
        needs_a_person(&w.run(["verify"]), 1, "another client's write");
        w.write(".aoci/driver/request.json", request);
        w.run(["status"]).says("recovery: pending");
        escapes(w, 1, "a write of entries was interrupted");
    });
}

#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_a_legacy_index() {
    support::for_servers(&[Server::Real], |w| {
        w.write("a.go", "x\n");
        w.write(
            "aoci.txt",
            format!("==={}/===\na.go[CG5T]: F:x | R:- | A:- | S:-\n", w.repo),
        );
        needs_a_person(&w.run(["verify"]), 3, "legacy index");
    });
}
