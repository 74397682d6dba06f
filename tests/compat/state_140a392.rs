//! Work that 140a392 left half done is finished from its files, with nothing typed or fetched twice.

use serde_json::Value;

use super::{assert_written, fixture, run, scene, submit};
use crate::support::{self, Run, World, listed, reply_line};

fn planted(name: &str) -> World {
    scene::planted("140a392", name)
}

#[track_caller]
fn assert_attests(w: &World, pages: &[Run]) {
    let attest = w.next(pages.last().unwrap());
    let verdict = attest.file(support::answer_challenge(pages)).n(90).run();
    verdict.exits(0).says("level 4");
}

/// The batch id in the planted order.
fn batch_id(w: &World) -> Value {
    let order: Value = serde_json::from_str(&w.read(".aoci/driver/orders/1.json")).unwrap();
    order["bindings"]["code_batch"].clone()
}

#[test]
fn a_half_read_load_goes_on_to_level_4() {
    let w = planted("load");
    let pages = w.read_all(run(&w, "page 2 --max-bytes 2000"));
    pages[0].exits(0).says("page 2 of 4");
    assert_eq!(w.tool_calls(), [""; 0]);
    assert_attests(&w, &pages);
}

#[test]
fn a_half_fetched_chain_goes_on_from_its_cursor() {
    let w = planted("chain");
    let pages = w.read_all(run(&w, "preset overview"));
    let calls = w.tool_arguments("aoci_overview");
    assert!(
        calls.len() == 1 && calls[0]["cursor"].is_string(),
        "{calls:?}"
    );
    assert_attests(&w, &pages);
}

#[test]
fn a_saved_result_is_paged_to_its_end() {
    let w = planted("result");
    let scene = fixture("140a392/result");
    let id = &scene.split_once(r#""id":"#).unwrap().1[..13];
    let pages = w.read_all(run(&w, &format!("page 2 --result {id} --max-bytes 2000")));
    pages[0].exits(0).says("page 2 of");
    pages.last().unwrap().exits(0).says("F:Holds sample c");
    assert_eq!(w.tool_calls(), [""; 0]);
}

#[test]
fn an_order_without_a_batch_is_answered() {
    let w = planted("order");
    let new = reply_line("src/new.rs");
    let reply = [&new, "keep src/a.rs", "remove src/b.rs", "reviewed all"];
    submit(&w, "--order 1", &reply).exits(0).says("aligned: ");
    assert_written(&w, "src/new.rs", "that new.rs adds");
    assert_written(&w, "src/a.rs", "F:Holds sample a");
    assert!(w.entry("src/b.rs").is_none() && w.is_aligned());
}

#[test]
fn the_latest_order_is_answered_under_its_batch_id() {
    let w = planted("batch");
    let batch = batch_id(&w);
    submit(&w, "", &[&reply_line("src/x.rs"), &reply_line("src/y.rs")])
        .exits(0)
        .says("aligned: 2 written");
    let updates = w.tool_arguments("aoci_update_entry");
    assert_eq!(updates[0]["code_batch_id"], batch);
    assert!(w.is_aligned());
}

#[test]
fn drafts_for_new_changed_orphaned_and_observed_files_are_applied() {
    let w = planted("drafts");
    run(&w, "submit --resume --order 1")
        .exits(0)
        .says("aligned: ");
    assert_written(&w, "src/a.rs", "F:Was drafted as changed");
    assert_written(&w, "src/new.rs", "F:Was drafted as new");
    assert!(w.entry("src/b.rs").is_none() && w.is_aligned());
}

#[test]
fn a_draft_of_a_review_goes_in_with_the_rest_of_its_pass() {
    let w = planted("review");
    submit(&w, "--order 1", &["keep src/b.rs"])
        .exits(0)
        .says("aligned: ");
    assert_written(&w, "src/a.rs", "F:Was drafted in a review");
    run(&w, "status").never_says("optimization pass");
}

#[test]
fn a_refused_draft_comes_back_with_its_fault() {
    let w = planted("faults");
    let order = w.maintain();
    order.exits(0).says("F:Was refused").says("tag=QG5T");
    assert_eq!(listed(&order), ["src/x.rs"]);
    assert_eq!(w.tool_arguments("aoci_update_entry").len(), 0);
    w.finish(order);
    assert_written(&w, "src/y.rs", "F:Was drafted beside a refused line");
}

#[test]
fn a_claimed_share_stays_its_holders_and_is_answered() {
    let w = planted("claims");
    let other = run(&w, "claim --session bob");
    assert_eq!(listed(other.exits(0)), ["src/z.rs"]);
    let (x, y) = (reply_line("src/x.rs"), reply_line("src/y.rs"));
    submit(&w, "--session ann", &[&x, &y])
        .exits(0)
        .says("2 written; no share is left");
    w.finish(other);
}

#[test]
fn an_interrupted_write_is_replayed_as_it_was_sent() {
    let w = planted("request");
    let request: Value = serde_json::from_str(&w.read(".aoci/driver/request.json")).unwrap();
    run(&w, "submit --resume --order 1")
        .exits(0)
        .says("aligned");
    let updates = w.tool_arguments("aoci_update_entry");
    assert_eq!(updates, [request["arguments"].clone()]);
    assert_written(&w, "src/x.rs", "F:Was in flight");
    assert!(w.is_aligned());
    // A request that was still saved would be sent again.
    w.maintain().exits(0).says("aligned");
    assert_eq!(w.tool_arguments("aoci_update_entry").len(), 1);
}

#[test]
fn an_interrupted_write_still_has_the_copy_of_its_source() {
    let w = planted("request");
    let source = w.read("src/x.rs");
    w.append("src/x.rs", "// edited\n");
    let stuck = w.maintain();
    let mut lines = stuck.exits(1).stdout.lines();
    let copy = lines.find_map(|line| line.strip_prefix("src/x.rs: as it was, in "));
    assert_eq!(w.read(copy.unwrap()), source);
}

#[test]
fn a_rescued_entry_is_written_again() {
    let w = planted("rescued");
    w.maintain().exits(0).says("aligned: 1 written");
    assert_written(&w, "src/a.rs", "F:Was rescued");
}

#[test]
fn the_ledgers_are_shown_and_added_to() {
    let w = planted("ledgers");
    let head = w.git(["rev-parse", "HEAD"]);
    run(&w, "projects")
        .exits(0)
        .says(w.repo.as_str())
        .says(&head[..12]);
    assert_eq!(
        run(&w, "status --json").json()["maintained_head"],
        head.trim()
    );
    run(&w, "audit")
        .exits(0)
        .says("check  failed  not aligned: 1 stale")
        .says("maintain  ok  aligned: 1 kept");
    let runs = run(&w, "runs --json").json();
    let runs = runs["runs"].as_array().unwrap();
    let kinds: Vec<_> = runs.iter().map(|run| &run["kind"]).collect();
    assert_eq!(kinds, ["bind", "verify", "check", "maintain", "audit"]);
}
