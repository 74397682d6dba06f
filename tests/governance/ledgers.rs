//! The records that dsh-aoci also reads, and the commands that show them.

use serde_json::{Value, json};

use crate::support::{self, Server, World};

const PROJECTS: &str = "state/aoci/evidence/projects.json";
const EVENTS: &str = "state/aoci/audit/aoci-events.jsonl";

fn indexed() -> World {
    let w = World::new(Server::Rc21);
    w.aligned_index(2);
    w
}

fn projects(w: &World) -> Value {
    serde_json::from_str(&w.read(w.dsh_home.join(PROJECTS))).unwrap()
}

#[test]
fn a_record_is_whole_and_keeps_fields_that_we_do_not_know() {
    let w = indexed();
    w.run(["verify"]).exits(0);
    let mut all = projects(&w);
    let record = all.pointer_mut("/projects/0").unwrap();
    for key in [
        "/slug",
        "/root",
        "/lastHead",
        "/index/baseline/established",
        "/index/aligned",
        "/database/enabled",
    ] {
        assert!(record.pointer(key).is_some(), "{key}: {record}");
    }
    record["index"]["later"] = 7.into();
    w.write(w.dsh_home.join(PROJECTS), all.to_string());
    w.run(["verify"]).exits(0);
    assert_eq!(projects(&w)["projects"][0]["index"]["later"], 7);
    w.run(["projects", "unbind"]).exits(0);
    w.run(["projects", "list"]).says("0 projects");
}

#[test]
fn like_named_repositories_share_no_record_and_no_history() {
    let w = indexed();
    for name in ["a/repo", "仓库", "项目"] {
        let clone = w.root.join(name);
        w.git(["clone", "--quiet", w.repo.as_str(), clone.as_str()]);
        w.cmd(["verify"]).cwd(&clone).run().exits(0);
    }
    w.run(["check"]).exits(0);
    w.run(["init"]).exits(0);
    let all = projects(&w);
    let slugs: std::collections::BTreeSet<_> = all["projects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|p| p["slug"].as_str())
        .collect();
    assert_eq!(slugs.len(), 4);
    w.run(["runs"])
        .exits(0)
        .says("check  completed")
        .never_says("verify");
}

#[test]
fn concurrent_drivers_lose_no_line_and_a_damaged_one_is_skipped() {
    let w = indexed();
    w.write(w.dsh_home.join(EVENTS), "{\"ts\": half a line");
    let running: Vec<_> = (0..12).map(|_| w.cmd(["check"]).spawn()).collect();
    assert!(running.into_iter().all(|run| run.wait().exit == 0));
    assert_eq!(
        w.run(["audit"])
            .exits(0)
            .stdout
            .matches("  check  ok")
            .count(),
        12
    );
}

#[test]
fn a_log_is_bounded() {
    let w = indexed();
    let line =
        json!({"ts": "2026-01-01T00:00:00.000Z", "detail": "x".repeat(1000)}).to_string() + "\n";
    w.write(w.dsh_home.join(EVENTS), line.repeat(3000));
    w.run(["check"]).exits(0);
    let log = w.read(w.dsh_home.join(EVENTS));
    assert!(log.len() <= 2 << 20 && log.starts_with(&line) && log.contains("\"check\""));
}

#[test]
fn queries_and_the_panel_report_what_aoci_says() {
    support::for_each_server(|w| {
        let files = w.aligned_index(2);
        w.append(&files[0], "// edited\n");
        w.answer(
            &w.maintain(),
            support::reply_line(&files[0]).replace("R:-", &format!("R:code:{}", files[1])),
        )
        .exits(0);
        w.run(["query", "relations"])
            .exits(0)
            .says(format!("code:{} -> code:{}", files[0], files[1]));
        w.run(["query", "lineage"]).exits(0).says(&files[1]);
        w.aoci_cli(
            "database source add --source-id main --engine postgresql --database-name app"
                .split(' '),
        )
        .exits(0);
        w.run(["query", "db"])
            .exits(1)
            .says("needs a person to set AOCI_DB_MAIN_DSN");
        w.cmd(["query", "db"])
            .env("AOCI_DB_MAIN_DSN", "unused")
            .run()
            .exits(0)
            .says("ready");
        w.cmd(["panel"])
            .env("AOCI_STANDIN_NO_UI", "1")
            .run()
            .exits(1)
            .says("this aoci has no panel");
    });
    indexed().run(["panel"]).exits(0).says("panel: http://");
}
