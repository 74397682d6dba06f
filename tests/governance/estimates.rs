//! `status` and `refresh`, which start no aoci.

use crate::support::{self, Server, World};

#[test]
fn status_names_what_verify_names() {
    support::for_each_server(|w| {
        w.drifted("src/新 file.rs");
        w.write(".gitignore", "ignored.rs\n");
        for name in [
            "ignored.rs",
            "node_modules/x/a.js",
            "testdata/a.json",
            "empty.txt",
            "new/deep/a.rs",
        ] {
            w.write(name, if name == "empty.txt" { "" } else { "x\n" });
        }
        let named = |command: &str| {
            let findings = w.run([command, "--json"]).json()["findings"].take();
            findings
                .as_array()
                .unwrap()
                .iter()
                .map(|item| format!("{} {}", item["kind"], item["target"]))
                .collect::<Vec<_>>()
        };
        let verdict = named("verify");
        w.clear_calls();
        assert_eq!(named("status"), verdict);
        w.run(["status"])
            .exits(0)
            .says("an estimate: verify decides")
            .says("entries: 4")
            .says("state: ");
        w.run(["status", "--exit-code"]).exits(1);
        w.run(["refresh"]).exits(0);
        assert!(w.calls().is_empty());
    });
}

#[test]
fn the_plan_labels_each_change() {
    support::for_each_server(|w| {
        let files = w.drifted("src/新 file.rs");
        w.commit("Some of it");
        w.write("src/moved.rs", w.read(&files[2]));
        w.remove(&files[2]);
        w.append(&files[3], "// edited\n");
        let plan = w.run(["refresh"]);
        let lines: Vec<_> = plan
            .exits(0)
            .says("the last commit that touched the Baseline")
            .stdout
            .lines()
            .collect();
        let expected = [
            "changed: src/m00/f0000.rs (committed)",
            "changed: src/m00/f0003.rs (uncommitted)",
            "new: src/新 file.rs (committed)",
            "renamed: src/m00/f0002.rs -> src/moved.rs (untracked)",
            "deleted: src/m00/f0001.rs (committed)",
            "observed: tests/fs.rs (committed)",
        ];
        assert_eq!(lines[2..8], expected);
        w.run(["refresh", "--since", "HEAD"])
            .says("changed: src/m00/f0000.rs (earlier)");
    });
}

#[test]
fn an_aligned_tree_has_no_work_and_a_lost_head_is_told() {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    w.commit("To be dropped");
    w.run(["verify"]).exits(0);
    assert_eq!(
        w.run(["refresh"])
            .exits(0)
            .says("the maintained HEAD")
            .first_line(),
        "nothing to maintain"
    );
    w.run(["status", "--exit-code"]).exits(0);
    w.git(["reset", "--quiet", "--hard", "HEAD~1"]);
    w.run(["refresh"]).exits(0).says("is not in this history");
}
