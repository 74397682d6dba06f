//! One journey from start to end for each job that the driver does.
//!
//! `.ci/run` takes these through a real aoci, which is too slow to start for every scenario. Each follows the printed
//! `next:` lines, and lets aoci judge the result.

use serde_json::json;

use crate::support::{
    answer_challenge, assert_aligned, assert_entry, entry_for, for_each_server, listed, reply_line,
    reply_to,
};

#[test]
fn a_repository_is_onboarded_and_its_index_built() {
    for_each_server(|w| {
        let files = w.source_files(5);
        w.commit("Add the sources");
        w.finish(w.run(["init"]));
        for path in &files {
            assert_eq!(w.entry(path), Some(entry_for(path)));
        }
    });
}

#[test]
fn an_index_is_loaded_and_attested() {
    for_each_server(|w| {
        w.aligned_index(40);
        let pages = w.read_all(w.run(["preset", "overview", "--max-bytes", "6000"]));
        assert!(pages.len() > 1, "{pages:?}");
        let attest = w.next(pages.last().unwrap());
        let result = attest.file(answer_challenge(&pages)).n(90).run();
        result.exits(0).says("attested: level 4");
    });
}

#[test]
fn one_reply_maintains_a_new_a_changed_a_deleted_and_a_test_file() {
    for_each_server(|w| {
        let files = w.drifted("src/new.rs");
        let order = w.maintain();
        let done = w.answer(&order, reply_to(&order));
        assert_aligned(w, done.says("1 written, 1 kept, 1 removed, 1 reviewed"));
        assert_entry(w, "src/new.rs", "that new.rs adds");
        assert_eq!(w.entry(&files[1]), None);
    });
}

#[test]
fn a_refactor_moves_entries_and_their_relations() {
    for_each_server(|w| {
        let files = w.aligned_index_with(3, |path| {
            entry_for(path).replace("R:-", "R:code:src/m00/f0000.rs")
        });
        w.git(["mv", &files[0], "src/core.rs"]);
        w.write(&files[1], w.read(&files[1]).trim_end());
        let reply = format!("move {} src/core.rs\nkeep whitespace-only", files[0]);
        assert_aligned(w, &w.answer(&w.maintain(), reply));
        assert_eq!(w.entry(&files[0]), None);
        for path in ["src/core.rs", &files[1], &files[2]] {
            assert_entry(w, path, "R:code:src/core.rs");
        }
    });
}

#[test]
fn a_merge_carries_both_sides_and_orders_only_what_both_changed() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        let shared = &files[0];
        let source = w.read(shared);
        for (branch, own, text) in [
            ("theirs", &files[1], format!("{source}// last\n")),
            ("ours", &files[2], format!("// first\n{source}")),
        ] {
            w.git(["switch", "--quiet", "--create", branch, "main"]);
            w.write(shared, text);
            w.append(own, "// edited\n");
            let reply = format!("keep {shared}\namend {own} F:Was written on {branch}");
            w.answer(&w.maintain(), reply).exits(0).says("aligned: ");
            w.commit(branch);
            // As in a colleague's clone, only Git knows what was written.
            w.remove(".aoci/driver");
        }
        w.program("git", ["merge", "theirs"]).run().exits(1);

        let order = w.run(["merge"]);
        assert_eq!(listed(&order), [shared.as_str()], "{order}");
        let done = w.answer(&order, format!("amend {shared} F:Was merged"));
        assert_aligned(w, &done);
        w.next(&done).run().exits(0);
        w.run(["status", "--rev", "HEAD", "--exit-code"]).exits(0);
        assert_entry(w, shared, "F:Was merged");
        assert_entry(w, &files[1], "F:Was written on theirs");
        assert_entry(w, &files[2], "F:Was written on ours");
    });
}

#[test]
fn two_agents_share_a_build() {
    for_each_server(|w| {
        let files = w.source_files(4);
        w.init();
        let ann = w.run(["claim", "--size", "2", "--session", "ann"]);
        let bob = w.run(["claim", "--size", "2", "--session", "bob"]);
        assert_eq!([listed(&ann), listed(&bob)].concat(), files);
        w.answer(&ann, reply_to(&ann)).exits(0);
        assert_aligned(w, &w.answer(&bob, reply_to(&bob)));
    });
}

#[test]
fn an_optimization_pass_rewrites_one_entry_and_keeps_another() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        let order = w.run(["preset", "optimize", &files[0], &files[1]]);
        let reply = format!("amend {} F:Was improved\nkeep {}", files[0], files[1]);
        assert_aligned(w, w.answer(&order, reply).says("1 written, 1 kept"));
        assert_entry(w, &files[0], "F:Was improved");
        w.run(["status"]).exits(0).never_says("optimization pass");
    });
}

#[test]
fn verify_fails_for_a_new_file_until_it_has_an_entry() {
    for_each_server(|w| {
        w.aligned_index(3);
        w.run(["verify"]).exits(0).says("aligned: 3 entries");
        w.write("src/new.rs", "pub fn new() {}\n");
        let failed = w.run(["verify"]);
        failed.exits(1).says("src/new.rs");
        let order = w.next(&failed).run();
        w.answer(&order, reply_line("src/new.rs")).exits(0);
        w.run(["verify"]).exits(0).says("aligned: 4 entries");
    });
}

#[test]
fn the_hooks_show_an_entry_and_send_the_agent_back_to_maintain_it() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        let send = |name: &str, mut event: serde_json::Value| {
            event["hook_event_name"] = name.into();
            event["session_id"] = "ann".into();
            event["cwd"] = w.repo.as_str().into();
            w.cmd(["hook"]).stdin(event.to_string()).run()
        };
        send("UserPromptSubmit", json!({"prompt": "go"})).exits(0);
        let read = json!({"tool_name": "Read", "tool_input": {"file_path": w.path(&files[0])}});
        send("PostToolUse", read).says(reply_line(&files[0]));

        w.append(&files[0], "// edited\n");
        let edit = json!({"tool_name": "Edit", "tool_input": {"file_path": w.path(&files[0])}});
        send("PostToolUse", edit).exits(0);
        let stop = send("Stop", json!({"stop_hook_active": false})).json();
        let reason = stop["reason"].as_str().unwrap();
        let (_, command) = reason.rsplit_once("\nnext: ").unwrap();
        w.finish(w.shell_line(command).run());
    });
}
