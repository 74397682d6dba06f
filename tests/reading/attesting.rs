//! The one graded attempt.

use serde_json::json;

use super::{attest, large, load, overviews};
use crate::support::{self, Server, World, answer_challenge};

const ATTEST: [&str; 6] = ["attest", "-", "--mastery", "90", "--confidence", "90"];

#[test]
fn unread_pages_and_malformed_answers_cost_no_attempt() {
    let w = World::new(Server::Rc21);
    large(&w);
    let first = w.run(["preset", "overview", "--session", "ann"]);
    w.set_env("DSH_SESSION_ID", "ann");
    w.clear_calls();
    assert!(
        w.cmd(ATTEST)
            .stdin("1 a[CG5T]: x")
            .run()
            .exits(1)
            .says("left to read")
            .next()
            .unwrap()
            .ends_with("page 2")
    );
    let pages = w.read_all(first);
    let answers = answer_challenge(&pages);
    w.cmd(ATTEST)
        .stdin(answers.split_once('\n').unwrap().1)
        .run()
        .exits(2)
        .says("no answer for");
    w.cmd(ATTEST)
        .stdin(format!("{answers}oops\n"))
        .run()
        .exits(2)
        .says("line 11 is not");
    w.cmd(ATTEST)
        .args(["--truncated"])
        .stdin(&answers)
        .run()
        .exits(2)
        .says("need --coverage");
    w.cmd(["attest", "-"])
        .stdin(&answers)
        .run()
        .exits(2)
        .says("--mastery is missing");
    assert_eq!(overviews(&w), 0);
    attest(&w, &pages).exits(0);
}

#[test]
fn a_named_agent_has_one_attempt_and_no_next_step_after_failing() {
    support::for_each_server(|w| {
        w.aligned_index(4);
        w.set_env("PI_SESSION_ID", "pi");
        let pages = load(w, "");
        let failed = w
            .cmd(ATTEST)
            .stdin(answer_challenge(&pages).replace("CG5T", "ZZ1L"))
            .run();
        assert_eq!(failed.exits(1).says("attestation failed").next(), None);
        attest(w, &pages).exits(1).says("graded earlier");
        load(w, "")
            .last()
            .unwrap()
            .says("attempt on this index is spent");
        attest(w, &load(w, "--after-compaction"))
            .exits(0)
            .says("level 4, challenge 4/4");
    });
}

#[test]
fn a_drifted_tree_is_attested_and_out_of_date() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        w.append(&files[0], "// edited\n");
        let attested = attest(w, &load(w, ""));
        assert!(
            attested
                .exits(0)
                .first_line()
                .starts_with("attested, index out of date: level 3")
        );
        assert!(
            attested
                .says("model_full_cognition_reliable is false")
                .next()
                .unwrap()
                .ends_with("preset maintain")
        );
    });
}

#[test]
fn an_index_that_changed_since_the_load_costs_no_attempt() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(3);
    let pages = load(&w, "--session ann");
    w.remove(&files[0]);
    w.align();
    let changed = attest(&w, &pages);
    changed.exits(1).says("the index changed since you read it");
    attest(&w, &w.read_all(w.next(&changed).run())).exits(0);
}

#[test]
fn answers_are_taken_as_people_save_them_and_as_the_plugins_json() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(1);
    let text = answer_challenge(&load(&w, ""));
    let purpose = text.trim().split_once("]: ").unwrap().1;
    let sheet = json!({"answers": [{"ordinal": 1, "object_identity": files[0], "tag": "CG5T", "core_f": purpose}]});
    for bytes in support::as_saved(&text)
        .into_iter()
        .chain(support::as_saved(&sheet.to_string()))
    {
        load(&w, "");
        w.cmd(ATTEST)
            .stdin(bytes)
            .run()
            .exits(0)
            .says("challenge 1/1");
    }
}

#[test]
fn the_agents_own_assessment_is_passed_on() {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    let answers = answer_challenge(&load(&w, ""));
    let flags = "attest - --mastery 61 --confidence 42 --coverage 80 --truncated --unseen docs --uncertain tired";
    w.cmd(flags.split(' '))
        .stdin(answers)
        .run()
        .exits(1)
        .says("cut page");
    let sent =
        w.tool_arguments("aoci_overview").pop().unwrap()["model_cognition_attestation"].take();
    let numbers = [
        "system_mastery_percent",
        "confidence_percent",
        "coverage_percent",
    ]
    .map(|key| sent[key].as_f64());
    assert_eq!(numbers, [61.0, 42.0, 80.0].map(Some));
    assert_eq!(
        [&sent["unseen_sections"], &sent["uncertainty_reasons"]],
        [&json!(["docs"]), &json!(["tired"])]
    );
}
