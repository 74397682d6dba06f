//! Onboarding.

use crate::support::{self, Server, World};

#[test]
fn init_leads_to_an_aligned_index_and_can_be_repeated() {
    support::for_each_server(|w| {
        w.source_files(3);
        let init = w.cmd(["init", w.repo.as_str()]).cwd(&w.root).run();
        assert!(
            init.exits(0)
                .first_line()
                .starts_with("initialised and scanned: "),
            "{init}"
        );
        init.says(" entries to write, from ")
            .says("aoci created AGENTS.md")
            .never_says("claim");
        w.finish(w.next(&init).run());
        let baseline = w.read(".aoci/baseline.json");
        let again = w.run(["init", "--locale", "zh-CN"]);
        again
            .exits(0)
            .says("set up already")
            .says("were not applied");
        assert!(again.next().unwrap().ends_with("preset overview"));
        assert_eq!(w.read(".aoci/baseline.json"), baseline);
        w.run(["projects", "list"]).says(w.repo.as_str());
    });
}

#[test]
fn flags_reach_aoci_under_its_own_names() {
    let w = World::new(Server::Rc21);
    w.source_files(101);
    let unscanned = w
        .run("init --locale zh-cn --scope full --agent claude --skip-scan --db primary".split(' '));
    unscanned
        .exits(0)
        .says("database: no database source is declared");
    assert_eq!(
        w.cli_calls()[1..],
        ["init --locale zh-CN --scope-profile full --agent claude"]
    );
    w.next(&unscanned)
        .run()
        .exits(0)
        .says("scanned: ")
        .says("aoci-driver claim");
    w.run(["init", "absent"])
        .exits(2)
        .says("absent is not a folder");
}

#[test]
fn names_that_cannot_be_indexed_are_settled_before_the_first_scan() {
    support::for_servers(&[Server::Rc21, Server::Real], |w| {
        w.write("#notes.md", "x\n");
        let stopped = w.run(["init"]);
        stopped.exits(1).says("not scanned yet").says("#notes.md: ");
        assert!(!w.exists(".aoci/baseline.json"));
        w.finish(w.next(&stopped).run());
    });
}

#[test]
fn a_deleted_baseline_is_restored_and_not_scanned_again() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        w.remove(".aoci/baseline.json");
        assert!(
            w.run(["init"])
                .exits(1)
                .next()
                .unwrap()
                .starts_with("git checkout")
        );
    });
}

#[cfg(unix)]
#[test]
#[ignore = "needs a real aoci in AOCI_DRIVER_TEST_AOCI"]
fn with_aoci_a_tracked_link_is_explained() {
    support::for_servers(&[Server::Real], |w| {
        w.write("a.go", "x\n");
        std::os::unix::fs::symlink("a.go", w.path("b.go")).unwrap();
        w.commit("Add a link");
        w.run(["init"]).exits(1).says("Git tracks a link");
    });
}

#[test]
fn a_plain_folder_gets_an_index_too() {
    support::for_each_server(|w| {
        w.remove(".git");
        w.source_files(2);
        w.run(["init"]).exits(2).says("not in a repository");
        w.finish(w.run(["init", "."]));
    });
}
