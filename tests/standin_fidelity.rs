//! The same scenarios against the stand-in and a real aoci, with no driver between.
//!
//! A scenario for every server asserts only what all versions of aoci do, or asks the server
//! which generation it is. Those for the stand-in alone pin what was read in aoci's source.

use crate::support::{
    self, Pipe, Reply, Server, World, entry_for, for_each_server, for_each_standin,
};
use serde_json::{Value, json};

fn items(list: &Value) -> &[Value] {
    list.as_array()
        .unwrap_or_else(|| panic!("not a list: {list}"))
}

/// The value of `key` in each object of a list.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    items(list)
        .iter()
        .map(|item| item[key].as_str().unwrap_or_default())
        .collect()
}

fn maintain(pipe: &mut Pipe) -> Value {
    pipe.call("aoci_maintain", json!({})).json()
}

fn update(pipe: &mut Pipe, request: &Value) -> Value {
    pipe.call("aoci_update_entry", request.clone()).json()
}

fn check(w: &World) -> Value {
    w.aoci_cli(["check", "--json"]).json()
}

/// The request that answers a whole code batch with valid lines.
fn answer(plan: &Value) -> Value {
    let entries = items(&plan["candidates"]).iter().map(|candidate| {
        json!({
            "path": candidate["path"],
            "source_sha256": candidate["source_sha256"],
            "candidate_id": candidate["candidate_id"],
            "new_entry": entry_for(candidate["path"].as_str().unwrap()),
        })
    });
    json!({"code_batch_id": plan["code_plan"]["batch_id"], "entries": entries.collect::<Vec<_>>()})
}

#[track_caller]
fn assert_stopped(reply: &Value, cause: &str) {
    assert_eq!(reply["status"], "stopped", "{reply}");
    assert!(
        reply["findings"][0]["cause"]
            .as_str()
            .unwrap()
            .contains(cause),
        "{reply}"
    );
}

fn is_late(pipe: &mut Pipe) -> bool {
    let tools = pipe.request("tools/list", json!({}));
    items(&tools["tools"]).iter().any(|tool| {
        tool.pointer("/inputSchema/properties/root_overview")
            .is_some()
    })
}

/// A chunked index, read to its end.
struct Chain {
    receipts: Vec<Value>,
    body: String,
}

impl Chain {
    fn read(pipe: &mut Pipe) -> Self {
        let (mut chain, mut arguments) = (
            Self {
                receipts: Vec::new(),
                body: String::new(),
            },
            json!({}),
        );
        while chain
            .receipts
            .last()
            .is_none_or(|receipt| receipt["completed"] == false)
        {
            let reply = pipe.call("aoci_overview", arguments);
            let (_, bytes) = reply
                .text
                .split_once("\n<<<AOCI_OVERVIEW_CHUNK_BODY/v1>>>\n")
                .unwrap();
            assert_eq!(reply.json()["chunk_sha256"], support::sha256(bytes));
            chain.body += bytes;
            chain.receipts.push(reply.json());
            arguments = json!({"cursor": reply.json()["next_cursor"]});
        }
        chain
    }

    fn prove(&self, pipe: &mut Pipe, mistakes: usize) -> Reply {
        pipe.call(
            "aoci_overview",
            support::proof(&self.receipts, &self.body, mistakes),
        )
    }
}

#[test]
fn nine_tools_refuse_unknown_arguments() {
    for_each_server(|w| {
        let mut pipe = w.pipe();
        let tools = pipe.request("tools/list", json!({}));
        insta::assert_snapshot!(each(&tools["tools"], "name").join(" "), @"aoci_get_entries aoci_header aoci_maintain aoci_overview aoci_remove_entry aoci_report aoci_rules aoci_search aoci_update_entry");
        let refusal = pipe.call("aoci_search", json!({"word": "x"}));
        assert!(refusal.is_error);
        insta::assert_snapshot!(refusal.text, @r#"validating "arguments": validating root: unexpected additional properties ["word"]"#);
        let unknown = pipe
            .try_request("tools/call", json!({"name": "aoci_nothing"}))
            .unwrap();
        assert_eq!(unknown["error"]["code"], -32602);
    });
}

#[test]
fn a_repository_needs_init_and_then_scan() {
    for_each_server(|w| {
        w.source_files(1);
        assert_eq!(
            w.aoci_cli(["verify", "--json"]).exits(3).json()["error_code"],
            "config"
        );
        let mut pipe = w.pipe();
        assert!(
            pipe.call("aoci_overview", json!({}))
                .text
                .starts_with("[not_initialized] ")
        );
        let stopped = maintain(&mut pipe);
        assert!(
            stopped["findings"][0]
                .as_str()
                .unwrap()
                .starts_with("[not_initialized] ")
        );
        assert_eq!(stopped.get("governance"), None);

        w.init_unscanned();
        assert_eq!(
            each(&check(w)["findings"], "code"),
            ["baseline_missing", "scope_change_required"]
        );
        w.aoci_cli(["scan"]).exits(0);
        w.aoci_cli(["scan"]).exits(3);
        assert_eq!(each(&check(w)["findings"], "code"), ["code_missing"]);
    });
}

#[test]
fn an_update_on_record_fits_only_the_index_that_it_met_or_left() {
    for_each_server(|w| {
        let paths = w.source_files(2);
        w.init();
        w.commit("No entries yet");
        let mut pipe = w.pipe();
        let mut send = |path: &str, padding: &str| {
            let entry = w.unbound_entry(path, &(entry_for(path) + padding));
            update(&mut pipe, &json!({"entries": [entry]}))
        };
        for _ in 0..2 {
            assert_eq!(send(&paths[0], "")["applied"], 1);
            assert_eq!(send(&paths[0], "")["metrics"]["duplicate_applies"], 1);
            w.git(["checkout", "."]);
        }
        assert_eq!(send(&paths[1], "")["applied"], 1);
        assert_stopped(&send(&paths[0], ""), "replay-prevention receipt postimage");
        assert_eq!(send(&paths[0], "\n \t")["applied"], 1);
        assert_eq!(w.entry(&paths[0]), Some(entry_for(&paths[0])));

        w.git(["checkout", "."]);
        w.append("aoci.meta.txt", "#A note\n");
        assert_stopped(&send(&paths[0], ""), "The guarded meta cognition asset");
        assert_eq!(send(&paths[0], "\n\t")["applied"], 1);
    });
}

#[test]
fn a_batch_applies_whole_and_once() {
    for_each_server(|w| {
        let paths = w.source_files(3);
        w.write("README.md", "A sample.\n");
        w.init();
        let plan = maintain(&mut w.pipe());
        assert_eq!(
            [&plan["status"], &plan["result"]],
            ["repair_required", "authoring_required"]
        );
        assert!(
            plan["authoring_meta"]
                .as_str()
                .unwrap()
                .starts_with("#AOCI-META-VOLUME: 1\n")
        );
        let (request, mut pipe) = (answer(&plan), w.pipe());
        assert_eq!(answer(&maintain(&mut pipe)), request);

        let mut part = request.clone();
        part["entries"].as_array_mut().unwrap().pop();
        assert_stopped(&update(&mut pipe, &part), "code_candidate_batch_incomplete");
        let applied = update(&mut pipe, &request);
        assert_eq!(
            json!([applied["status"], applied["applied"], applied["aligned"]]),
            json!(["applied", 4, true])
        );
        let again = update(&mut pipe, &request);
        assert_eq!(
            [&again["applied"], &again["metrics"]["duplicate_applies"]],
            [0, 1]
        );

        let lines: Vec<String> = paths.iter().map(|path| entry_for(path)).collect();
        let volume = w
            .scrub(w.read("aoci.code.txt"))
            .replace("/<repository>", "[REPO]");
        let (readme, sources) = (entry_for("README.md"), lines.join("\n"));
        assert_eq!(
            volume,
            format!(
                "#AOCI-CODE-VOLUME: 1\n\n===[REPO]/===\n{readme}\n\n===[REPO]/src/m00/===\n{sources}\n"
            )
        );
        let baseline: Value = serde_json::from_str(&w.read(".aoci/baseline.json")).unwrap();
        let digest = support::sha256("A sample.\n");
        let record = &baseline["files"]["README.md"];
        assert_eq!(
            [&record["sha256"], &record["normalized_sha256"]],
            [&digest, &digest]
        );
        assert!(record.get("role").is_none_or(|role| role == "index"));
    });
}

#[test]
fn bad_lines_come_back_as_findings_and_nothing_is_written() {
    for_each_server(|w| {
        let paths = w.source_files(7);
        w.init();
        let mut pipe = w.pipe();
        let mut request = answer(&maintain(&mut pipe));
        let lines = [
            format!("f0000.rs[CG5T]: F:{} | R:- | A:- | S:-", "x".repeat(161)),
            "f0001.rs[YG5T]: F:Runs | R:- | A:- | S:-".into(),
            "other.rs[CG5T]: F:Runs | R:- | A:- | S:-".into(),
            "f0003.rs[CG5T]: F:Runs | R:bare.rs | A:- | S:-".into(),
            format!("f0004.rs[CG2T]: F:Runs | R:- | A:- | S:{}", "x".repeat(51)),
            "f0005.rs[CG5T]: F:Runs | R:- | A:a,b,c,d,e,f,g | S:-".into(),
        ];
        for (at, line) in lines.into_iter().enumerate() {
            request["entries"][at]["new_entry"] = line.into();
        }
        let reply = update(&mut pipe, &request);
        assert_eq!(reply["status"], "repair_required");
        let findings = items(&reply["findings"]).iter().map(|finding| {
            format!(
                "{} {} {}\n",
                finding["candidate_index"], finding["field"], finding["rule_code"]
            )
        });
        insta::assert_snapshot!(findings.collect::<String>(), @r#"
        1 "F" "fras_f_too_long"
        2 "tag" "object_tag_dictionary_violation"
        3 "canonical_object_identity" "impact_object_identity_invalid"
        4 "R" "impact_candidate_relation_not_canonical"
        5 "S" "fras_s_too_long"
        6 "A" "fras_a_too_many_items"
        "#);
        assert_eq!(w.entry(&paths[6]), None);

        let line = format!(
            "f0000.rs[CG2T]: F:Runs | R:code:{} | A:- | S:-",
            "x".repeat(148)
        );
        let finding = &update(
            &mut pipe,
            &json!({"entries": [w.unbound_entry(&paths[0], &line)]}),
        )["findings"][0];
        assert_eq!(
            [
                &finding["rule_code"],
                &finding["expected"],
                &finding["actual"]
            ],
            [
                "entry_field_budget_exceeded",
                "max_tokens=50",
                "actual_tokens=51"
            ]
        );
    });
}

#[test]
fn an_edit_or_another_write_overtakes_a_batch() {
    for_each_server(|w| {
        let paths = w.source_files(3);
        w.init();
        let mut pipe = w.pipe();
        let request = answer(&maintain(&mut pipe));
        w.append(&paths[0], "// edited\n");
        assert_stopped(&update(&mut pipe, &request), &paths[0]);

        let request = answer(&maintain(&mut pipe));
        let unbound = update(
            &mut pipe,
            &w.unbound_entry(&paths[1], &entry_for(&paths[1])),
        );
        assert_eq!(
            json!([unbound["status"], unbound["aligned"]]),
            json!(["applied", false])
        );
        assert_stopped(&update(&mut pipe, &request), "code_candidate_plan_stale");
    });
}

#[test]
fn drift_is_listed_and_can_be_settled() {
    for_each_server(|w| {
        w.write("tests/run.rs", "// test\n");
        let paths = w.aligned_index(3);
        w.append(&paths[0], "// edited\n");
        w.remove(&paths[1]);
        w.write(&paths[2], w.read(&paths[2]).replace('\n', "\r\n"));
        w.write("src/new.rs", "// new\n");
        w.append("tests/run.rs", "// edited\n");
        let report = w.aoci_cli(["verify", "--json"]).exits(1).json();
        let findings = items(&report["governance"]["findings"])
            .iter()
            .map(|finding| format!("{finding}\n"));
        insta::assert_snapshot!(findings.collect::<String>(), @r#"
        {"code":"code_missing","domain":"code","target":"src/new.rs"}
        {"code":"code_stale","domain":"code","target":"src/m00/f0000.rs"}
        {"code":"code_unbaselined","domain":"code","target":"src/new.rs"}
        {"code":"code_orphan","domain":"code","target":"src/m00/f0001.rs"}
        {"code":"observed_pending","domain":"code"}
        "#);
        assert_eq!(
            report["governance"]["code_drift"]["observed_changed"],
            json!(["tests/run.rs"])
        );

        let mut pipe = w.pipe();
        let plan = maintain(&mut pipe);
        assert_eq!(
            plan["orphan_remove_candidates"],
            json!(["code:src/m00/f0001.rs"])
        );
        assert_eq!(
            plan["result"],
            if is_late(&mut pipe) {
                "authoring_required"
            } else {
                "blocked"
            }
        );
        let refusal = pipe.call(
            "aoci_remove_entry",
            json!({"path": "code:src/m00/f0000.rs"}),
        );
        assert!(
            refusal
                .text
                .starts_with("[bad_args] remove_target_not_proven_orphan")
        );
        w.align();
        assert_eq!(w.entry(&paths[1]), None);
        w.aoci_cli(["scope", "acknowledge", "--reviewed-by", "tests"])
            .exits(2);
    });
}

#[test]
fn damaged_files_block() {
    for_each_server(|w| {
        w.aligned_index(2);
        let mut pipe = w.pipe();
        w.append("aoci.code.txt", "=======\n");
        assert_eq!(
            each(&check(w)["findings"], "code"),
            ["code_volume_unbaselined"]
        );
        assert_eq!(
            pipe.call("aoci_overview", json!({}))
                .field("governance_aligned"),
            "false"
        );
        w.git(["checkout", "aoci.code.txt"]);

        for path in [".aoci/baseline.json", "aoci.txt"] {
            w.write(path, "<<<<<<< ours\n");
            assert_eq!(
                w.aoci_cli(["verify", "--json"]).exits(2).json()["ok"],
                false
            );
            assert!(pipe.call("aoci_overview", json!({})).is_error);
            w.git(["checkout", path]);
        }

        w.write(".aoci/transactions/stray.json", "{}");
        let blocked = pipe.call("aoci_overview", json!({})).json();
        assert_eq!(
            [&blocked["delivery_mode"], &blocked["fallback_reason"]],
            ["blocked", "recovery_pending"]
        );
    });
}

#[test]
fn a_scope_rule_waits_for_activation() {
    for_each_server(|w| {
        let paths = w.aligned_index(2);
        let candidates = w.scratch(
            "candidates.json",
            r#"{"version":"managed-scope-candidate-set/v1","entries":[],"dispositions":[]}"#,
        );
        let exclude = |id: &str, path: &str| {
            w.aoci_cli([
                "scope",
                "rule",
                "add",
                id,
                "--action",
                "exclude",
                "--pattern",
                path,
                "--reason",
                "made",
            ])
            .exits(0);
            assert_eq!(
                each(&check(w)["findings"], "code"),
                ["scope_change_required"]
            );
            let preview = w.aoci_cli([
                "scope",
                "preview",
                "--candidate-file",
                candidates.as_str(),
                "--json",
            ]);
            let preview = w.scratch("preview.json", &preview.exits(0).stdout);
            w.aoci_cli(["scope", "apply", "--preview-file", preview.as_str()])
        };
        w.write("made.rs", "// generated\n");
        exclude("new-file", "made.rs").exits(0);
        assert!(w.is_aligned());
        exclude("old-file", &paths[0])
            .exits(2)
            .says("cognition_coverage_reduction_requires_independent_review");
    });
}

#[test]
fn a_small_index_comes_whole_and_can_be_searched() {
    for_each_server(|w| {
        let paths = w.aligned_index(3);
        let mut pipe = w.pipe();
        let reply = pipe.call("aoci_overview", json!({}));
        let (start, end) = (
            reply.text.find("<<<AOCI").unwrap(),
            reply.text.find("cognition_level_message").unwrap(),
        );
        assert_eq!(
            reply.field("body_sha256"),
            support::sha256(&reply.text[start..end])
        );
        assert_eq!(
            ["delivery_mode", "entry_count", "challenge_ordinals"].map(|key| reply.field(key)),
            ["full", "3", "1,2,3"]
        );
        assert_eq!(
            pipe.call("aoci_overview", json!({"scope": "database"}))
                .field("delivery_mode"),
            "scope_absent"
        );

        let line = format!(
            "[volume_id=code object_ref=code:{}] {}\n",
            paths[1],
            entry_for(&paths[1])
        );
        let found = pipe.call("aoci_search", json!({"keyword": "F0001"})).text;
        assert!(
            found.starts_with(&format!("Search results (1):\n{line}")),
            "{found}"
        );
        let found = pipe
            .call("aoci_get_entries", json!({"paths": [paths[1], "none.rs"]}))
            .text;
        let absent = "Not indexed: volume_id=code object_ref=code:none.rs\n";
        assert!(
            found.starts_with(&format!("AOCI Entries (1):\n{line}{absent}")),
            "{found}"
        );
        assert!(
            pipe.call("aoci_header", json!({}))
                .text
                .contains(&w.read("aoci.meta.txt"))
        );
    });
}

#[test]
fn a_chain_rejoins_and_its_challenge_is_graded() {
    for_each_server(|w| {
        let paths = w.aligned_index(200);
        w.set_config("overview_delivery.chunk_tokens", "4000");
        let mut pipe = w.pipe();
        let chain = Chain::read(&mut pipe);
        assert_eq!(chain.receipts.len(), 3);
        assert_eq!(
            chain.receipts[0]["body_sha256"],
            support::sha256(&chain.body)
        );
        assert_eq!(chain.receipts[2]["last_entry_ordinal"], 200);
        let verdict = |reply: Reply| {
            ["cognition_level", "model_attestation", "challenge_passed"]
                .map(|key| reply.field(key))
                .join(" ")
        };
        assert_eq!(verdict(chain.prove(&mut pipe, 2)), "4 pass 8/10");
        assert_eq!(
            verdict(Chain::read(&mut pipe).prove(&mut pipe, 3)),
            "2 partial 7/10"
        );
        w.append(&paths[0], "// edited\n");
        assert_eq!(
            verdict(Chain::read(&mut pipe).prove(&mut pipe, 0)),
            "3 pass 10/10"
        );
    });
}

#[test]
fn cursors_and_proofs_outlive_their_process_only_before_late_versions() {
    for_each_server(|w| {
        w.aligned_index(200);
        let chain = Chain::read(&mut w.pipe());
        let mut pipe = w.pipe();
        let is_late = is_late(&mut pipe);
        let cursor = &chain.receipts[0]["next_cursor"];
        let resumed = w.pipe().call("aoci_overview", json!({"cursor": cursor}));
        assert_eq!(
            resumed.is_error,
            cursor.as_str().unwrap().starts_with("v2:"),
            "{}",
            resumed.text
        );

        assert_eq!(
            chain.prove(&mut pipe, 0).field("cognition_level"),
            if is_late { "1" } else { "3" }
        );
        pipe.call("aoci_overview", json!({}));
        let proof = chain.prove(&mut pipe, 0);
        let expected = if is_late {
            ["1", "false"]
        } else {
            ["4", "true"]
        };
        assert_eq!(
            ["cognition_level", "server_delivery_complete"].map(|key| proof.field(key)),
            expected
        );
    });
}

#[test]
fn an_optimization_pass_closes_with_unchanged_lines() {
    for_each_server(|w| {
        w.aligned_index(3);
        w.set_config("code_cognition_batch_entries", "2");
        let mut pipe = w.pipe();
        let progress = [0, 1].map(|_| {
            let plan = pipe
                .call("aoci_maintain", json!({"intent": "cognition_optimization"}))
                .json();
            assert_eq!(plan["result"], "aligned");
            let status = &update(&mut pipe, &answer(&plan))["optimization"];
            json!([
                status["total_targets"],
                status["no_change"],
                status["remaining"],
                status["state"] == "complete"
            ])
        });
        assert_eq!(progress, [json!([3, 2, 1, false]), json!([3, 3, 0, true])]);
        assert!(
            w.read(".aoci/drafts/code-cognition/optimization-active.json")
                .contains(r#""completed": true"#)
        );
    });
}

#[test]
fn only_the_identical_batch_closes_an_interrupted_write() {
    for step in ["receipt", "volume", "baseline"] {
        for_each_standin(|w| {
            w.source_files(2);
            w.init();
            let request = answer(&maintain(&mut w.pipe()));
            let call = json!({"name": "aoci_update_entry", "arguments": request});
            assert_eq!(
                w.pipe_with([("AOCI_STANDIN_DIE_IN_WRITE", step)])
                    .try_request("tools/call", call),
                None
            );
            assert!(each(&check(w)["findings"], "code").contains(&"recovery_pending"));

            let (mut pipe, mut other) = (w.pipe(), request.clone());
            other["entries"][0]["new_entry"] = "f0000.rs[CG5T]: F:Differs | R:- | A:- | S:-".into();
            assert_eq!(update(&mut pipe, &other)["status"], "stopped");
            assert_eq!(update(&mut pipe, &request)["aligned"], true);
        });
    }
}

#[test]
fn released_versions_sample_their_lists_and_skip_unreadable_files() {
    for_each_standin(|w| {
        w.source_files(8);
        w.write("empty.txt", "");
        w.init();
        let mut pipe = w.pipe();
        let plan = maintain(&mut pipe);
        assert_eq!(plan["code_plan"].get("candidates"), None);
        assert_eq!(
            plan["governance"]["list_truncation"],
            json!({"limit": 5, "totals": {"code_drift.missing": 8, "findings": 9}})
        );
        assert_eq!(update(&mut pipe, &answer(&plan))["aligned"], true);
        assert_eq!(
            check(w)["findings"],
            json!([{"code": "code_skipped", "domain": "code", "target": "empty.txt", "cause": "empty"}])
        );
    });
}

#[test]
fn late_versions_settle_orphans_and_tests_in_the_batch() {
    let w = World::new(Server::Late);
    w.write("tests/run.rs", "// test\n");
    let paths = w.aligned_index(2);
    w.append(&paths[0], "// edited\n");
    w.remove(&paths[1]);
    w.append("tests/run.rs", "// edited\n");
    let mut pipe = w.pipe();
    let plan = maintain(&mut pipe);
    let mut request = answer(&plan);
    request["removals"] = json!([{"path": plan["orphan_remove_candidates"][0]}]);
    request["observe_review"] =
        json!({"review_digest": plan["observe_review"]["review_digest"], "reviewed_by": "tests"});

    w.append("tests/run.rs", "// again\n");
    let stale = update(&mut pipe, &request);
    assert_eq!(
        each(&stale["findings"], "rule_code"),
        ["observe_review_stale"]
    );
    request["observe_review"]["review_digest"] =
        stale["observe_review_current"]["review_digest"].clone();
    assert_eq!(
        update(&mut pipe, &request)["terminal_proof"]["aligned"],
        true
    );
}

#[test]
fn late_versions_hide_work_in_siblings_and_send_the_contract_once() {
    let w = World::new(Server::Late);
    w.source_files(5);
    w.init();
    w.set_config("code_cognition_batch_entries", "2");
    let mut pipe = w.pipe();
    let first = maintain(&mut pipe);
    assert_eq!(
        each(&first["code_plan"]["siblings"], "state"),
        ["issued", "issued"]
    );
    assert_eq!(first["authoring_batch"]["remaining"], 0);
    assert_eq!(update(&mut pipe, &answer(&first))["aligned"], false);

    let second = maintain(&mut pipe);
    assert_eq!(
        [
            second.get("authoring_meta"),
            second["code_plan"].get("siblings")
        ],
        [None, None]
    );
    assert_eq!(
        second["instructions_ref"]["recall_input"],
        "include_instructions"
    );
}

#[test]
fn tables_are_authored_from_accepted_evidence() {
    for_each_standin(|w| {
        w.aligned_index(1);
        w.database(&[("users", &["id", "name"])]);
        let mut pipe = w.pipe();
        let plan = maintain(&mut pipe);
        let (batch, candidate) = (&plan["database_plan"], &plan["candidates"][0]);
        assert_eq!(
            each(
                &batch["candidates"][0]["evidence_bundle"]["table_evidence"]["columns"],
                "name"
            ),
            ["id", "name"]
        );
        let line = "users[EI7T]: F:Holds accounts | R:- | A:id | S:-";
        let entry = json!({"object_ref": candidate["object_ref"], "candidate_id": candidate["candidate_id"], "new_entry": line});
        assert_eq!(
            update(
                &mut pipe,
                &json!({"batch_id": batch["batch_id"], "entries": [entry]})
            )["aligned"],
            true
        );
        assert_eq!(w.entry("database://primary/public/users").unwrap(), line);

        w.remove(".aoci/database");
        assert_eq!(maintain(&mut pipe)["result"], "evidence_required");
    });
}

fn remove(pipe: &mut Pipe, path: &str) -> Reply {
    pipe.call("aoci_remove_entry", json!({"path": format!("code:{path}")}))
}

#[test]
fn before_0_2_a_second_removal_of_one_path_leaves_a_receipt() {
    for_each_server(|w| {
        w.aligned_index(1);
        let mut pipe = w.pipe();
        let mut replies = Vec::new();
        for source in ["first\n", "second\n"] {
            w.write("again.py", source);
            w.align();
            w.remove("again.py");
            replies.push(remove(&mut pipe, "again.py"));
            assert_eq!(w.entry("again.py"), None);
        }
        assert!(!replies[0].is_error, "{replies:?}");
        let digest = support::sha256("code:again.py");
        let receipt = format!(".aoci/transactions/remove-{digest}.json");
        if is_late(&mut pipe) {
            assert!(!replies[1].is_error && !w.exists(&receipt), "{replies:?}");
            return;
        }

        let retry = remove(&mut pipe, "again.py");
        for reply in [&replies[1], &retry] {
            let code = "[internal] remove_ledger_completion_failed";
            assert!(reply.is_error && reply.text.starts_with(code), "{reply:?}");
        }
        let left: Value = serde_json::from_str(&w.read(&receipt)).unwrap();
        assert_eq!(left["object_ref"], "code:again.py");
        assert_eq!(
            left["post_index_sha256"],
            support::sha256(w.read("aoci.code.txt"))
        );
        w.remove(&receipt);
        assert!(w.is_aligned());
    });
}

#[test]
fn an_early_aoci_removes_a_line_only_when_no_other_equals_it() {
    for_each_server(|w| {
        w.write("a/__init__.py", "A = 1\n");
        w.write("b/__init__.py", "B = 1\n");
        w.aligned_index(1);
        w.remove("a/__init__.py");
        let release = ("AOCI_STANDIN_VERSION", "0.1.0-rc20");
        let mut pipe = w.pipe_with((w.server == Server::Rc21).then_some(release));
        let first = remove(&mut pipe, "a/__init__.py");
        // A real aoci has the fault through 0.1.0-rc20.
        if w.server != Server::Real {
            assert_eq!(first.is_error, w.server == Server::Rc21, "{first:?}");
        }
        if first.is_error {
            let words = "[write_conflict] Could not construct the index without the Entry";
            assert!(first.text.starts_with(words), "{first:?}");
            let line = "__init__.py[CG5T]: F:Differs | R:- | A:- | S:-";
            let reworded = json!({"entries": [w.unbound_entry("b/__init__.py", line)]});
            assert_eq!(update(&mut pipe, &reworded)["status"], "applied");
            assert!(!remove(&mut pipe, "a/__init__.py").is_error);
        }
        assert!(w.is_aligned() && w.entry("b/__init__.py").is_some());
    });
}

fn edit_config(w: &World, edit: impl FnOnce(&mut Value)) {
    let mut config = serde_json::from_str(&w.read(".aoci/config.json")).unwrap();
    edit(&mut config);
    w.write(".aoci/config.json", config.to_string());
}

#[test]
fn a_built_in_rule_ranks_below_the_profile_and_a_users_above_it() {
    for_each_server(|w| {
        w.init_unscanned();
        let rule = |id: &str, source: &str, order: u32, action: &str, pattern: &str| {
            json!({
                "rule_id": id, "source": source, "order": order, "action": action, "pattern": pattern,
                "pattern_kind": "glob", "reason": "A sample", "created_by": "tests", "enabled": true,
            })
        };
        edit_config(w, |config| {
            config["managed_scope"]["rules"] = json!([
                rule("own-b", "user", 0, "index", "**/own.min.js"),
                rule("own-a", "user", 0, "exclude", "**/own.min.js"),
                rule("bundles", "builtin", 103, "observe", "**/*.min.js"),
            ]);
        });
        w.aoci_cli(["scan"]).exits(0);
        for path in [
            "fixtures/app.min.js",
            "fixtures/own.min.js",
            "web/app.min.js",
        ] {
            w.write(path, "x\n");
        }
        let drift = check(w)["governance"]["code_drift"].take();
        assert_eq!(drift["missing"], json!(["fixtures/own.min.js"]));
        assert_eq!(drift["observed_new"], json!(["web/app.min.js"]));
    });
}

#[test]
fn before_0_2_logs_are_barred_at_any_depth_and_newer_keys_are_dropped() {
    for_each_server(|w| {
        w.init_unscanned();
        edit_config(w, |config| config["sensitive_name_rules"] = "v2".into());
        let add = "scope rule add docs --action exclude --pattern docs/** --reason Prose";
        w.aoci_cli(add.split(' ')).exits(0);
        w.aoci_cli(["scan"]).exits(0);
        for path in ["logs/a.go", "internal/logs/b.go", "prod.env"] {
            w.write(path, "x\n");
        }
        let late = is_late(&mut w.pipe());
        let config = w.read(".aoci/config.json");
        assert_eq!(config.contains("sensitive_name_rules"), late);
        let indexed = if late {
            "internal/logs/b.go"
        } else {
            "prod.env"
        };
        assert_eq!(
            check(w)["governance"]["code_drift"]["missing"],
            json!([indexed])
        );
    });
}

#[test]
fn entries_over_their_band_block_until_one_write_mends_them_all() {
    for_each_server(|w| {
        w.write("a.rs", "x\n");
        w.write("b.rs", "x\n");
        w.init_unscanned();
        let relation = "x".repeat(200);
        w.append(
            "aoci.code.txt",
            format!("\n==={}/===\n", w.repo.as_str().replace('\\', "/")),
        );
        for name in ["a.rs", "b.rs"] {
            let line = format!("{name}[CG3T]: F:Runs | R:code:{relation} | A:- | S:-\n");
            w.append("aoci.code.txt", line);
        }
        w.aoci_cli(["scan"]).exits(0);
        let report = check(w);
        assert_eq!(
            each(&report["findings"], "code"),
            ["cognition_budget_exceeded"]
        );
        let violations = &report["governance"]["budget"]["violations"];
        assert_eq!(each(violations, "path"), ["code:a.rs", "code:b.rs"]);
        assert_eq!(violations[0]["max_tokens"], 50);

        let mut pipe = w.pipe();
        let [a, b] = ["a.rs", "b.rs"].map(|path| w.unbound_entry(path, &entry_for(path)));
        let one = update(&mut pipe, &json!({"entries": [a]}));
        assert_eq!(one["status"], "repair_required");
        let cause = "[candidate_invalid] entry_field_budget_exceeded path=code:b.rs";
        assert!(
            each(&one["findings"], "cause")[0].starts_with(cause),
            "{one}"
        );
        assert_eq!(
            update(&mut pipe, &json!({"entries": [a, b]}))["status"],
            "applied"
        );
        assert!(w.is_aligned());
    });
}

#[test]
fn late_versions_deal_each_process_its_own_sibling() {
    let w = World::new(Server::Late);
    let paths = w.source_files(5);
    w.init();
    w.set_config("code_cognition_batch_entries", "2");
    let mut pipe = w.pipe();
    let first = maintain(&mut pipe);
    assert_eq!(maintain(&mut pipe)["candidates"], first["candidates"]);
    let second = maintain(&mut w.pipe());
    assert_eq!(each(&second["candidates"], "path"), paths[2..4]);
    assert!(
        second["instructions"][0]
            .as_str()
            .unwrap()
            .contains("sibling")
    );

    assert_eq!(update(&mut pipe, &answer(&second))["status"], "applied");
    assert_eq!(update(&mut pipe, &answer(&first))["status"], "applied");
    let last = maintain(&mut pipe);
    assert_eq!(last["code_plan"].get("siblings"), None);
    assert_eq!(update(&mut pipe, &answer(&last))["aligned"], true);
}
