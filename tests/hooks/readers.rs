//! A hook knows what the same agent has done in its shell.

use super::{Session, indexed};
use crate::support::{Run, World, answer_challenge};

const LOAD: [&str; 4] = ["preset", "overview", "--max-bytes", "8000"];

fn attest(w: &World, pages: &[Run]) {
    let attest = w.cmd(["attest", "-", "--mastery", "90", "--confidence", "90"]);
    attest.stdin(answer_challenge(pages)).run().exits(0);
}

#[test]
fn no_entry_comes_between_the_first_page_and_attest() {
    let (w, files) = indexed(80);
    for variable in [
        "DSH_SESSION_ID",
        "PI_SESSION_ID",
        "CLAUDE_CODE_SESSION_ID",
        "CODEX_THREAD_ID",
    ] {
        let agent = Session::new(&w, variable);
        let child = agent.with("agent_id", format!("{variable}'s child"));
        w.set_env(variable, variable);
        let first = w.run(LOAD);
        assert_eq!(agent.uses(&files[0]), [true, false, false, true]);
        assert_eq!(child.read(&files[0]), "");
        assert_ne!(Session::new(&w, &variable[1..]).read(&files[0]), "");
        let pages = w.read_all(first);
        assert!(pages.len() > 1);
        assert_eq!(agent.read(&files[0]), "");

        w.git(["checkout", "--", &files[0]]);
        attest(&w, &pages);
        assert_ne!(agent.read(&files[0]), "");
        // It has the whole index now, and its subagent has not.
        assert_eq!(agent.prompt(&files[1]), "");
        assert_ne!(child.prompt(&files[1]), "");
        agent.start("compact");
        assert_ne!(agent.prompt(&files[1]), "");
        w.unset_env(variable);
    }
}

#[test]
fn a_challenge_ends_with_the_context_that_had_its_pages() {
    let (w, files) = indexed(3);
    let agent = Session::new(&w, "ann");
    w.set_env("DSH_SESSION_ID", "ann");
    w.run(LOAD).exits(0);
    assert_eq!(agent.read(&files[0]), "");
    agent.start("compact");
    assert_eq!(agent.uses(&files[0]), [false, true, true, true]);
}

#[test]
fn the_load_is_found_wherever_the_shell_kept_it() {
    let (w, files) = indexed(3);
    let unwritable = w.scratch("a-file", "");
    for (variable, value) in [("DSH_HOME", unwritable.as_str()), ("DSH_PROFILE", "web")] {
        let agent = Session::new(&w, variable);
        let load = w.cmd(LOAD).env("DSH_SESSION_ID", variable);
        load.env(variable, value).run().exits(0);
        assert_eq!(agent.read(&files[0]), "");
    }
    assert!(w.exists(".aoci/driver/driver"));
    assert_ne!(Session::new(&w, "other").read(&files[0]), "");

    w.set_env("AOCI_DRIVER_SESSION", "chosen");
    w.run(LOAD).exits(0);
    assert_eq!(Session::new(&w, "the host's").read(&files[0]), "");
}

#[test]
fn a_load_from_the_files_has_no_challenge_to_wait_for() {
    let (w, files) = indexed(3);
    let load = ["preset", "overview", "--from-files", "--session", "ann"];
    w.read_all(w.run(load));
    let uses = Session::new(&w, "ann").uses(&files[0]);
    assert_eq!(uses, [true, false, true, true]);
}

#[test]
fn subagents_that_share_a_conversations_name_get_their_own_shares() {
    let (w, _) = indexed(0);
    w.source_files(4);
    w.set_env("CLAUDE_CODE_SESSION_ID", "ann");
    let claim = || crate::support::listed(w.run(["claim", "--size", "2"]).exits(0));
    assert_ne!(claim(), claim());
}
