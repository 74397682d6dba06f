//! A build by several agents.

use std::collections::BTreeSet;

use super::lines;
use crate::support::{self, Run, Server, World, listed, reply_line, reply_to};

fn scanned(w: &World, count: usize) -> Vec<String> {
    let files = w.source_files(count);
    w.init();
    files
}

fn claim(w: &World, more: &str) -> Run {
    w.run(["claim"].into_iter().chain(more.split_whitespace()))
}

#[test]
fn shares_are_disjoint_and_later_claims_start_no_aoci() {
    support::for_each_server(|w| {
        let files = scanned(w, 12);
        let first = claim(w, "--size 5");
        w.clear_calls();
        let [second, third, none] =
            ["--size 5", "--size 5 --session ann", ""].map(|more| claim(w, more));
        assert!(w.calls().is_empty());
        assert_eq!([&first, &second, &third].map(listed).concat(), files);
        assert!(
            second
                .says("#E Scale")
                .next()
                .unwrap()
                .ends_with("submit FILE --order 2 --session c2")
        );
        assert_eq!(
            (none.exits(0).first_line(), none.next()),
            ("no share is left: other agents hold 12 files", None)
        );

        w.answer(&first, reply_to(&first))
            .exits(0)
            .says("5 written; no share is left");
        w.run(["status"])
            .says("build: 5 written, 0 drafted, 7 claimed, 0 free")
            .says("aoci-driver claim");
        claim(w, "--release --session ann")
            .exits(0)
            .says("released 2 files");
        let more = w.answer(&second, reply_to(&second));
        assert_eq!(listed(more.exits(0).never_says("#E Scale")), files[10..]);
        assert_eq!(w.finish(more).first_line(), "aligned: 2 written");
        w.run(["status"]).never_says("build:");
        claim(w, "").exits(0).says("aligned: nothing to write");
    });
}

#[test]
fn an_expired_lease_is_lent_again_and_its_late_reply_still_counts() {
    support::for_each_server(|w| {
        let files = scanned(w, 3);
        let slow = claim(w, "--lease 1");
        std::thread::sleep(std::time::Duration::from_millis(1100));
        let quick = claim(w, "");
        assert_eq!(listed(&quick), files);
        let rest = w.answer(&quick, reply_line(&files[0]).replace("A:run", "A:quick"));
        assert_eq!(listed(rest.exits(0)), files[1..]);
        assert_eq!(
            w.finish(w.answer(&slow, lines(&files))).first_line(),
            "aligned: 2 written"
        );
        assert!(
            w.entry(&files[0]).unwrap().contains("A:quick")
                && w.unused().contains(&reply_line(&files[0]))
        );
        w.answer(&rest, reply_to(&rest))
            .exits(0)
            .says("the build has ended");
    });
}

#[test]
fn a_submit_does_not_wait_for_the_writer_who_then_takes_its_drafts() {
    let w = World::new(Server::Rc21);
    scanned(&w, 6);
    let [first, second] = [(); 2].map(|()| claim(&w, "--size 2"));
    w.clear_calls();
    let gate = w.root.join("gate");
    let writer = w
        .next(&first)
        .file(reply_to(&first))
        .env("AOCI_STANDIN_WAIT_FOR", gate.as_str())
        .spawn();
    w.wait_for_call("aoci_update_entry");
    let third = w.answer(&second, reply_to(&second));
    assert_eq!(
        third.exits(0).first_line(),
        "2 saved; 2 entries to write, 0 unclaimed"
    );
    w.answer(&third, reply_to(&third))
        .exits(0)
        .says("2 saved; no share is left")
        .says("writes the drafts");
    w.run(["status"])
        .says("build: 0 written, 6 drafted, 0 claimed, 0 free");
    w.write(&gate, "");
    assert_eq!(writer.wait().exits(0).first_line(), "aligned: 6 written");
    assert_eq!(w.cli_calls(), ["mcp", "check --json"]);
}

#[test]
fn a_refused_line_goes_back_and_holds_up_no_other() {
    support::for_each_server(|w| {
        let files = scanned(w, 4);
        let share = claim(w, "");
        let refusal = w.answer(
            &share,
            reply_line(&files[0]).replace("CG5T", "QG5T") + "\n" + &lines(&files[1..2]),
        );
        refusal
            .exits(1)
            .says("line 1, src/m00/f0000.rs: tag: A is Q");
        assert!(w.entry(&files[1]).is_some());
        // A draft that passed the driver and that aoci refuses.
        let digest = support::sha256(w.read(&files[2]));
        let line = support::entry_for(&files[2]).replace("CG5T", "QG5T");
        let draft = serde_json::json!({
            "format": 2, "path": files[2], "digest": digest,
            "kind": {"new": line}, "origin": {"typed": 1}, "state": "waiting",
        });
        w.append(".aoci/driver/lines.jsonl", format!("{draft}\n"));
        let back = w.answer(&refusal, lines(&files[..1]) + &lines(&files[3..]));
        assert_eq!(
            listed(back.exits(0).says("draft, refused: src/m00/f0002.rs[QG5T]")),
            files[2..3]
        );
        w.finish(back);
    });
}

#[test]
fn whole_batches_serve_where_unbound_updates_are_refused() {
    support::for_each_standin(|w| {
        scanned(w, 70);
        w.set_env("AOCI_STANDIN_NO_UNBOUND", "1");
        w.finish(claim(w, "--size 15"));
        let updates = w.tool_arguments("aoci_update_entry");
        assert_eq!(
            updates
                .iter()
                .filter(|update| update.get("code_batch_id").is_none())
                .count(),
            1
        );
    });
}

#[test]
fn edits_and_other_work_during_a_build_are_caught_by_the_closing_proof() {
    support::for_each_server(|w| {
        let files = scanned(w, 4);
        let share = claim(w, "--size 2");
        w.append(&files[0], "// edited\n");
        w.remove(&files[3]);
        w.write("src/added.rs", "x\n");
        w.write("tests/added.rs", "x\n");
        w.finish(share);
    });
}

#[test]
fn a_scope_change_stops_the_drafts() {
    support::for_each_server(|w| {
        scanned(w, 2);
        let share = claim(w, "");
        w.aoci_cli(
            "scope rule add no-docs --action exclude --pattern docs/** --reason test".split(' '),
        )
        .exits(0);
        assert!(
            w.answer(&share, reply_to(&share))
                .exits(1)
                .next()
                .unwrap()
                .contains("scope activate")
        );
        w.run(["status"]).says("drafts: 2 waiting");
    });
}

#[test]
fn eight_agents_write_each_file_once() {
    support::for_each_server(|w| {
        w.set_env("AOCI_DRIVER_TIME_BUDGET", "0");
        let files = scanned(w, 160);
        let runs: Vec<Run> = std::thread::scope(|scope| {
            let agents: Vec<_> = (0..8)
                .map(|_| scope.spawn(|| w.author_all(claim(w, "--size 7"))))
                .collect();
            agents
                .into_iter()
                .flat_map(|agent| agent.join().unwrap())
                .collect()
        });
        assert!(runs.iter().all(|run| run.exit == 0), "{runs:?}");
        let lent: Vec<_> = runs.iter().flat_map(listed).collect();
        assert_eq!(
            (lent.len(), lent.iter().collect::<BTreeSet<_>>()),
            (160, files.iter().collect())
        );
        let proofs = runs.iter().filter(|run| {
            run.first_line().starts_with("aligned") && !run.stdout.contains("nothing")
        });
        assert!(proofs.count() == 1 && w.is_aligned());
    });
}

#[test]
fn a_build_closes_with_the_proof_that_governance_asks_for() {
    for (governance, verifies) in [("standard", false), ("strict", true)] {
        let w = World::new(Server::Rc21);
        scanned(&w, 2);
        w.set_env("AOCI_DRIVER_GOVERNANCE", governance);
        w.finish(claim(&w, "--size 2"));
        let has_verified = w.cli_calls().iter().any(|call| call.starts_with("verify"));
        assert_eq!(has_verified, verifies, "{governance}");
    }
}
