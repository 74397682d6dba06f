//! `search` and `entries`, and an index that Git could not merge.

use super::{TASK, paths, project};
use crate::support::{Server, World};

#[test]
fn search_takes_words_in_any_order_and_case() {
    let w = project();
    for words in [
        &["rename retries"][..],
        &["RETRIES", "bounds"],
        &["second src/RETRY"],
        &["src\\retry.rs", "second"],
    ] {
        let run = w.cmd(["search"]).args(words).run();
        assert_eq!(paths(&run), ["src/retry.rs"]);
    }
    assert_eq!(paths(&w.run(["search", "令牌", "密码"])), ["src/login.rs"]);
    w.run(["search", "retries", "basket"])
        .exits(0)
        .says("no entry matches");
}

#[test]
fn search_filters_by_tag_and_says_when_it_shows_only_some() {
    let w = World::new(Server::Rc21);
    w.aligned_index(40);
    let all = w.run(["search", "--tag", "C>=5"]);
    assert_eq!(
        paths(all.says("found 40 entries; these are the first 30")).len(),
        30
    );
    w.run(["search", "sample", "--tag", "C>=6"])
        .says("no entry matches");
    w.run(["search", "sample", "--scope", "database"])
        .says("no entry matches");
}

#[test]
fn both_mark_stale_entries() {
    let w = project();
    w.append("web/cart/view.js", "// edited\n");
    let runs = [["search", "draws"], ["entries", "web"]].map(|command| w.run(command).to_string());
    insta::assert_snapshot!(runs.concat());
}

#[test]
fn without_a_baseline_entries_are_unknown_and_not_stale() {
    let w = project();
    w.remove(".aoci/baseline.json");
    for command in [["brief", TASK], ["search", "retries"], ["entries", "src"]] {
        let run = w.run(command);
        run.exits(0).says("\nunknown: ").never_says("stale: ");
        assert!(run.next().unwrap().ends_with(" verify"), "{run}");
        let json = w.cmd(command).args(["--json"]).run().json();
        assert_eq!(json["entries"][0]["unknown"], true);
    }
    for budget in (140..260).step_by(10) {
        let run = w.run(["brief", TASK, "--budget", &budget.to_string()]);
        assert!(run.exits(0).stdout.len() <= budget * 3, "{run}");
    }
}

#[test]
fn call_still_reaches_aocis_own_search() {
    let w = project();
    let run = w.run(["call", "search", r#"{"keyword": "basket"}"#]);
    run.exits(0).says("Draws a basket");
    assert_eq!(w.tool_calls(), ["aoci_search"]);
}

#[test]
fn conflict_markers_lead_to_merge() {
    // The first pair conflicts in the Volume, and the second only in the Baseline.
    for replies in [
        ["amend README.md F:Ours", "amend README.md F:Theirs"],
        ["keep README.md"; 2],
    ] {
        let w = project();
        for (branch, reply) in ["ours", "theirs"].into_iter().zip(replies) {
            w.git(["checkout", "--quiet", "-b", branch, "main"]);
            w.append("README.md", branch);
            w.answer(&w.maintain(), reply).says("aligned");
            w.commit(branch);
        }
        w.program("git", ["merge", "ours"]).run().exits(1);
        for command in [["brief", TASK], ["search", "retries"], ["entries", "src"]] {
            let run = w.run(command);
            run.exits(1)
                .says("has conflict markers")
                .never_says("]: F:");
            assert!(run.next().unwrap().ends_with(" merge"), "{run}");
        }
    }
}
