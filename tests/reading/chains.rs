//! Chains that are slow, damaged or refused.

use super::{attest, large, load, overviews};
use crate::support::{self, Server, World};

fn slow(server: Server) -> World {
    let w = World::new(server);
    large(&w);
    w.set_env("AOCI_STANDIN_DELAY", "aoci_overview");
    w.set_env("AOCI_STANDIN_DELAY_MS", "1100");
    w.set_env("AOCI_DRIVER_TIME_BUDGET", "1");
    w
}

#[test]
fn a_chain_resumes_from_its_saved_cursor() {
    let w = slow(Server::Rc21);
    let runs = load(&w, "");
    runs[0].says("fetched 1 of 3 chunks");
    assert_eq!(overviews(&w), 3);
    let last = runs.last().unwrap().says("give attest a shell timeout");
    assert!(last.next().unwrap().ends_with("--time-budget 0"), "{last}");

    // An agent that leaves the flag out is told again.
    let answers = w.scratch("answers.txt", support::answer_challenge(&runs));
    let waiting = w.run([
        "attest",
        answers.as_str(),
        "--mastery",
        "90",
        "--confidence",
        "90",
    ]);
    waiting
        .exits(0)
        .says("the proof has to be sent in one call");
    w.next(&waiting).run().exits(0).says("level 4");
}

#[test]
fn a_chain_that_cannot_be_resumed_asks_for_a_longer_timeout() {
    let w = slow(Server::Late);
    let runs = load(&w, "");
    assert!(
        runs[0]
            .says("shell timeout of")
            .next()
            .unwrap()
            .ends_with("--time-budget 0")
    );
    attest(&w, &runs).exits(0).says("level 4");
}

#[test]
fn an_index_that_changes_between_chunks_is_fetched_anew() {
    let w = slow(Server::Rc21);
    let paused = w.run(["preset", "overview"]);
    w.remove("src/m00/f0000.rs");
    w.align();
    w.unset_env("AOCI_STANDIN_DELAY_MS");
    w.set_env("AOCI_DRIVER_TIME_BUDGET", "0");
    let pages = w.read_all(w.next(&paused).run());
    pages[0].says("of 179");
    attest(&w, &pages).exits(0).says("level 4");
}

#[test]
fn a_wrong_digest_hands_nothing_over() {
    for (fault, value, cause) in [
        ("BAD_CHUNK", "2", "chunk 2 does not have"),
        ("BAD_BODY", "1", "do not add up"),
    ] {
        let w = World::new(Server::Rc21);
        large(&w);
        let run = w
            .cmd(["preset", "overview"])
            .env(&format!("AOCI_STANDIN_{fault}"), value)
            .run();
        run.exits(3).says(cause).never_says("f0000.rs");
        attest(&w, &load(&w, "")).exits(0);
    }
}

#[test]
fn each_refusal_has_its_cause() {
    support::for_each_server(|w| {
        w.run(["preset", "overview"])
            .exits(1)
            .says("has no AOCI index")
            .says(" init");
        w.aligned_index(2);
        w.write(".aoci/transactions/stray.json", "{}");
        w.run(["preset", "overview"])
            .exits(1)
            .says("recovery is pending")
            .says("stray.json");
        w.remove(".aoci/transactions/stray.json");
        w.append("aoci.code.txt", "<<<<<<< ours\n=======\n>>>>>>> theirs\n");
        assert!(
            w.run(["preset", "overview"])
                .exits(1)
                .says("conflict markers")
                .next()
                .is_some()
        );
    });
    let w = World::new(Server::Late);
    w.aligned_index(2);
    w.cmd(["preset", "overview"])
        .env("AOCI_STANDIN_CAPACITY_STOP", "1")
        .run()
        .exits(1)
        .says("capacity_stop");
    assert_eq!(overviews(&w), 1);
}
