//! Reviews, optimization passes, stops and receipts, as later aoci has them.

use serde_json::json;

use super::{assert_needs_a_person, late_index};
use crate::support::{self, World, reply_to, sha256};

#[test]
fn any_agents_name_becomes_a_reviewer_that_aoci_takes() {
    for name in ["a", "_bot", "张三", ".", &"n".repeat(200)] {
        let (w, files) = late_index(1);
        w.set_env("AOCI_DRIVER_SESSION", name);
        // Alone, a review goes through Maintain. Beside an edit, it rides on the update.
        w.write("tests/first.rs", "x\n");
        w.finish(w.maintain());
        w.write("tests/second.rs", "x\n");
        w.append(&files[0], "// edited\n");
        w.finish(w.maintain());
        let update = w.tool_arguments("aoci_update_entry").pop().unwrap();
        assert!(
            update["observe_review"]["reviewed_by"].is_string(),
            "{update}"
        );
    }
}

#[test]
fn a_lock_file_or_an_asset_is_not_called_a_test() {
    let (w, _) = late_index(1);
    w.write("Cargo.lock", "version = 4\n");
    w.write("web/logo.svg", "<svg/>\n");
    let order = w.maintain();
    order.exits(0).says("Cargo.lock").says("web/logo.svg");
    order.never_says("test file").never_says("the test's");
    let entry = support::reply_line("Cargo.lock");
    w.cmd(["validate", "-"])
        .stdin(entry)
        .run()
        .exits(1)
        .never_says("test file");
    w.finish(order);
}

#[test]
fn an_approval_is_told_by_its_code_when_the_command_line_reviews() {
    let (w, _) = late_index(1);
    // More than a tool call may confirm.
    for number in 0..25 {
        w.write(format!("tests/t{number}.rs"), "x\n");
    }
    w.set_env("AOCI_STANDIN_HUMAN_APPROVAL", "1");
    let order = w.maintain();
    let refused = w.next(&order).file(reply_to(&order)).args(["--json"]).run();
    assert_eq!(
        refused.exits(1).json()["status"],
        "approval_required",
        "{refused}"
    );
    refused.says("'scope' 'approve'");
}

#[test]
fn a_pass_that_replaces_an_open_one_says_how_much_was_dropped() {
    let (w, files) = late_index(17);
    w.run(["preset", "optimize"]).exits(0);
    let order = w.run(["preset", "optimize", &files[0]]);
    assert_eq!(support::listed(order.exits(0)), files[..1]);
    order.says("17 entries");
}

#[test]
fn a_stop_of_maintain_is_passed_on_and_nothing_is_ordered() {
    support::for_each_standin(|w| {
        w.aligned_index(1);
        w.write("src/new.rs", "x\n");
        w.set_env("AOCI_STANDIN_UNSPELLABLE_ROOT", "1");
        assert_needs_a_person(w.maintain().says("Rename or move the folder."));
    });
}

#[test]
fn a_stop_of_an_update_is_passed_on_and_the_line_is_kept() {
    let (w, _) = late_index(1);
    w.write("src/new.rs", "x\n");
    let order = w.maintain();
    w.set_env("AOCI_STANDIN_UNSPELLABLE_ROOT", "1");
    assert_needs_a_person(
        w.answer(&order, reply_to(&order))
            .says("Rename or move the folder."),
    );

    w.unset_env("AOCI_STANDIN_UNSPELLABLE_ROOT");
    w.maintain().exits(0);
    assert!(w.is_aligned());
}

/// Leaves `root-overview.json`, as a client does that dies after `step` of that write.
fn interrupt_root_overview(w: &World, step: &str) {
    let overview = json!({
        "project": "A sample",
        "global_invariants": "Nothing is global.",
        "root_sha256": sha256(w.read("aoci.txt")),
    });
    let call = json!({"name": "aoci_update_entry", "arguments": {"root_overview": overview}});
    let mut pipe = w.pipe_with([("AOCI_STANDIN_DIE_IN_WRITE", step)]);
    assert_eq!(pipe.try_request("tools/call", call), None);
    assert!(w.exists(".aoci/transactions/root-overview.json"));
}

#[test]
fn an_interrupted_root_overview_is_finished_by_maintenance() {
    for step in ["receipt", "volume", "baseline"] {
        let (w, _) = late_index(1);
        interrupt_root_overview(&w, step);
        let verdict = w.run(["verify"]);
        verdict.exits(1).never_says("needs a person");
        assert!(
            verdict
                .next()
                .is_some_and(|next| next.contains("preset maintain")),
            "{verdict}"
        );
        w.finish(w.next(&verdict).run());
        assert!(w.read("aoci.txt").contains("Nothing is global."));
    }
}
