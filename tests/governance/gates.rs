//! `verify` and `check`.

use crate::support::{self, Server, World};

#[test]
fn each_file_is_named_once() {
    support::for_each_server(|w| {
        w.drifted("src/新 file.rs");
        insta::assert_snapshot!(w.run(["verify"]));
        assert_eq!(
            w.run(["check", "--format", "json"]).exits(1).json()["findings"]
                .as_array()
                .unwrap()
                .len(),
            4
        );
    });
}

#[test]
fn github_and_junit_carry_the_same_findings() {
    let w = World::new(Server::Rc21);
    w.drifted("src/新 file.rs");
    w.write("a&b, 100%.rs", "x\n");
    let summary = w.scratch("summary.md", "before\n");
    insta::assert_snapshot!(
        w.cmd(["verify", "--format", "github"])
            .env("GITHUB_STEP_SUMMARY", &summary)
            .run()
    );
    assert!(w.read(&summary).starts_with("before\n") && w.read(&summary).contains("f0000"));
    insta::assert_snapshot!(w.run(["verify", "--format", "junit"]));
}

#[test]
fn only_an_unfiltered_verify_says_aligned_and_records_head() {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    let maintained = || w.run(["status", "--json"]).json()["maintained_head"].take();
    for command in ["check", "verify --only code", "verify --since HEAD"] {
        assert!(
            w.run(command.split(' '))
                .exits(0)
                .first_line()
                .starts_with("passed")
        );
    }
    assert!(maintained().is_null());
    w.clear_calls();
    assert_eq!(
        w.run(["verify"]).first_line(),
        "aligned: 2 entries, by aoci verify"
    );
    assert_eq!(w.cli_calls(), ["verify --json"]);
    assert_eq!(maintained(), w.git(["rev-parse", "HEAD"]).trim());
    w.run(["verify", "--governance", "strict"])
        .exits(0)
        .says("verify and check");
    w.cmd(["verify", "--governance", "strict"])
        .env("AOCI_STANDIN_DIE", "check")
        .run()
        .exits(3);
}

#[test]
fn since_fails_only_for_what_the_change_touches() {
    support::for_each_server(|w| {
        let files = w.aligned_index(3);
        w.append(&files[0], "// someone else's\n");
        let base = w.commit("Drift");
        w.run(["verify", "--since", &base])
            .exits(0)
            .says("left out as untouched");
        w.append(&files[1], "// mine\n");
        w.commit("Mine");
        w.run(["verify", "--since", &base])
            .exits(1)
            .says(&files[1])
            .never_says(&files[0]);
        w.append("aoci.code.txt", "# by hand\n");
        w.run(["verify", "--since", "HEAD"])
            .exits(1)
            .says("changed outside aoci");
    });
}

#[test]
fn only_code_passes_a_clone_without_database_evidence() {
    support::for_each_standin(|w| {
        w.aligned_index(1);
        w.database(&[("users", &["id"])]);
        w.finish(w.maintain());
        w.remove(".aoci/database/evidence");
        w.run(["verify"])
            .exits(1)
            .says("no snapshot of the database source primary");
        w.run(["verify", "--only", "code"])
            .exits(0)
            .says("left out by --only code");
    });
}

#[test]
fn entries_that_break_a_clone_are_named_there_and_here() {
    support::for_each_server(|w| {
        w.aligned_index(2);
        w.write("notes.md", "x\n");
        w.align();
        w.git([
            "commit",
            "--quiet",
            "--all",
            "--message",
            "Index an untracked file",
        ]);
        w.run(["verify"]).exits(0).says("untracked: notes.md");
        let clone = w.root.join("clone");
        w.git(["clone", "--quiet", w.repo.as_str(), clone.as_str()]);
        w.cmd(["verify"])
            .cwd(&clone)
            .run()
            .exits(1)
            .says("orphan: notes.md (untracked: it was never committed");
    });
}

fn shallow_detached_clone(w: &World) -> camino::Utf8PathBuf {
    w.aligned_index(2);
    w.commit("Another");
    let clone = w.root.join("clone");
    w.git([
        "clone",
        "--quiet",
        "--depth",
        "1",
        "--no-local",
        w.repo.as_str(),
        clone.as_str(),
    ]);
    w.git(["-C", clone.as_str(), "checkout", "--quiet", "--detach"]);
    clone
}

#[test]
fn a_shallow_detached_clone_is_verified() {
    support::for_each_server(|w| {
        let clone = shallow_detached_clone(w);
        w.cmd(["verify"]).cwd(&clone).run().exits(0).says("aligned");
        w.cmd(["verify", "--since", "HEAD~1"])
            .cwd(&clone)
            .run()
            .exits(2)
            .says("shallow");
    });
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_bwrap_a_read_only_clone_is_verified() {
    support::for_each_server(|w| {
        let verify = w.cmd(["verify"]).cwd(shallow_detached_clone(w));
        verify.confined(false).run().exits(0).says("aligned");
    });
}
