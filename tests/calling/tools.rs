//! `call`, `steps` and `tools`.

use serde_json::json;

use super::indexed;
use crate::support;

#[test]
fn a_no_from_aoci_exits_1() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        w.run(["call", "search", r#"{"keyword":"f0001"}"#])
            .exits(0)
            .says("aoci_search: ok")
            .says("f0001.rs");
        w.run(["call", "remove_entry", r#"{"path":"code:absent.rs"}"#])
            .exits(1)
            .says("tool error");
        w.append(&files[0], "// edited\n");
        let update =
            json!({"entries": [w.unbound_entry(&files[0], "f0000.rs[CG5T]: F:no fields")]});
        w.run(["call", "update_entry", &update.to_string()])
            .exits(1)
            .says("aoci_update_entry: refused");
        w.remove(".aoci/baseline.json");
        assert_eq!(
            w.run(["call", "maintain", "--json"]).exits(1).json()["status"],
            "blocked"
        );
    });
}

#[test]
fn a_wrong_name_suggests_the_nearest() {
    support::for_each_server(|w| {
        w.aligned_index(1);
        w.run(["call", "serch"]).exits(2).says("aoci_search");
        w.run(["call", "search", r#"{"keywrod":"x"}"#])
            .exits(2)
            .says("keyword");
        w.run(["tools"]).exits(0).says("9 tools");
        w.run(["tools", "search"]).exits(0).says("tag_filter");
    });
}

#[test]
fn arguments_come_from_anywhere_and_as_people_save_them() {
    let w = indexed();
    for bytes in support::as_saved("{\n\"keyword\": \"运行\"\n}") {
        let file = w.scratch("arguments.json", &bytes);
        w.run(["call", "search", &format!("@{file}")]).exits(0);
        w.run(["call", "search", "--args-file", file.as_str()])
            .exits(0);
        w.cmd(["call", "search", "-"]).stdin(bytes).run().exits(0);
    }
    assert_eq!(
        w.tool_arguments("aoci_search"),
        vec![json!({"keyword": "运行"}); 12]
    );
}

#[test]
fn bad_arguments_are_refused_before_aoci_starts() {
    let w = indexed();
    insta::assert_snapshot!(w.run(["call", "search", "{keyword:retry}"]));
    w.cmd(["call", "search", "-"])
        .stdin(b"{\"keyword\": \"\xd6\xd0\"}")
        .run()
        .exits(2)
        .says("not UTF-8");
    w.cmd(["call", "search", "-"])
        .stdin(vec![b' '; 17 << 20])
        .run()
        .exits(2)
        .says("limit of 16 MiB");
    w.run(["call", "search", "@absent.json"])
        .exits(2)
        .says("cannot read absent.json");
    let error = w.run(["call", "--json"]).exits(2).json();
    assert_eq!(
        (&error["ok"], &error["status"], &error["next"]),
        (&false.into(), &"bad_usage".into(), &json!(null))
    );
    assert!(w.calls().is_empty());
}

#[test]
fn steps_share_a_server_use_earlier_replies_and_follow_cursors() {
    support::for_each_server(|w| {
        let files = w.aligned_index(100);
        w.set_config("overview_delivery.chunk_tokens", "4000");
        w.append(&files[7], "// edited\n");
        let steps = json!([
            {"tool": "overview", "follow": true},
            {"tool": "maintain", "id": "work"},
            {"tool": "update_entry", "args": {"code_batch_id": {"$from": "work.code_plan.batch_id"}, "entries": [{
                "path": files[7],
                "source_sha256": {"$from": "work.candidates.0.source_sha256"},
                "candidate_id": {"$from": "2.candidates.0.candidate_id"},
                "new_entry": support::entry_for(&files[7]),
            }]}},
        ]);
        w.cmd(["steps", "-", "--max-bytes", "0"])
            .stdin(steps.to_string())
            .run()
            .exits(0)
            .says("f0099.rs");
        assert!(w.is_aligned() && w.cli_calls().iter().filter(|call| *call == "mcp").count() <= 1);
    });
}

#[test]
fn steps_stop_at_the_first_failure() {
    let w = indexed();
    let steps = json!([{"tool": "rules"}, {"tool": "remove_entry", "args": {"path": "code:x"}}, {"tool": "header"}]);
    w.cmd(["steps", "-"])
        .stdin(steps.to_string())
        .run()
        .exits(1)
        .says("stopped at step 2 of 3");
    assert_eq!(w.tool_calls(), ["aoci_rules", "aoci_remove_entry"]);
    w.clear_calls();
    w.cmd(["steps", "-", "--read-only"])
        .stdin(steps.to_string())
        .run()
        .exits(1)
        .says("readOnly");
    w.run(["call", "update_entry", "{}", "--read-only"])
        .exits(1)
        .says("readOnly");
    assert!(w.tool_calls().is_empty());
}
