//! The mjs driver's command line, without its bugs.

use serde_json::json;

use super::indexed;
use crate::support::{self, Run};

fn saved_files(run: &Run) -> Vec<&str> {
    run.stdout
        .lines()
        .filter_map(|line| line.split_once(" (saved: ")?.1.strip_suffix(") ==="))
        .collect()
}

#[test]
fn a_preset_prints_and_saves_as_the_script_does() {
    support::for_each_server(|w| {
        w.aligned_index(2);
        let run = w.run(["--repo", w.repo.as_str(), "--preset", "read"]);
        let files = saved_files(run.exits(0));
        let tools = ["aoci_rules", "aoci_overview", "aoci_header"]
            .into_iter()
            .zip(&files);
        let expected: String = tools
            .map(|(tool, file)| format!("=== {tool} (saved: {file}) ===\n{}\n", w.read(file)))
            .collect();
        assert_eq!(run.stdout, expected);
        assert!(run.stderr.contains("preset read"));
    });
}

#[test]
fn every_way_of_giving_arguments_sends_them() {
    let w = indexed();
    let (text, file) = (
        r#"{"keyword":"x"}"#,
        w.scratch("a.json", "\u{feff}{\"keyword\":\"x\"}"),
    );
    w.run(["--tool", "aoci_search", text]).exits(0);
    w.run(["--tool", "aoci_search", "--args", text]).exits(0);
    w.run(["--tool", "aoci_search", "--args-file", file.as_str()])
        .exits(0);
    w.run(["aoci_search", &format!("@{file}")]).exits(0);
    assert_eq!(
        w.tool_arguments("aoci_search"),
        vec![json!({"keyword": "x"}); 4]
    );
}

#[test]
fn a_tool_error_exits_1_and_long_output_is_whole() {
    let w = indexed();
    w.run(["aoci_remove_entry", r#"{"path":"code:x"}"#])
        .exits(1);
    let long = w
        .cmd(["aoci_rules"])
        .env("AOCI_STANDIN_HUGE", "aoci_rules")
        .env("AOCI_STANDIN_HUGE_BYTES", "500000")
        .run();
    assert!(long.exits(0).stdout.len() > 500_000);
    w.run(["--clean"]).exits(2);
}

#[test]
fn a_repeated_tool_keeps_each_reply_and_clean_spares_other_files() {
    let w = indexed();
    let steps = w.scratch(
        "steps.json",
        json!([{"tool": "aoci_rules"}, {"tool": "aoci_rules"}]).to_string(),
    );
    let (dir, words) = (
        steps.parent().unwrap(),
        ["--steps", steps.as_str(), "--out-dir"],
    );
    w.cmd(words).args([dir.as_str()]).run().exits(0);
    assert_eq!(dir.read_dir().unwrap().count(), 3);
    w.cmd(words).args([dir.as_str(), "--clean"]).run().exits(0);
    assert!(dir.read_dir().unwrap().count() == 1 && steps.exists());
}
