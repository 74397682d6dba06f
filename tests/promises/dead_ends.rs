//! Following `next:` ends, either aligned or at a task for a person.

use serde_json::json;

use super::*;
use crate::support::{self, Server, World, for_each_server, for_each_standin};

#[test]
fn a_file_that_is_deleted_during_a_build_becomes_an_orphan() {
    // The first is in the share that is out, and the last is not lent yet.
    for gone in [0, 2] {
        for_each_server(|w| {
            let files = w.aligned_index(3);
            files.iter().for_each(|path| w.append(path, "// edited\n"));
            let share = w.run(["claim", "--size", "1"]);
            w.remove(&files[gone]);
            assert_aligned(w, &follow(w, share));
            assert_eq!(w.entry(&files[gone]), None);
        });
    }
}

#[test]
fn a_new_file_that_is_deleted_during_a_build_is_dropped() {
    for_each_server(|w| {
        let files = w.source_files(3);
        w.init();
        let share = w.run(["claim", "--size", "1"]);
        w.remove(&files[0]);
        w.remove(&files[2]);
        assert_aligned(w, &follow(w, share));
    });
}

#[test]
fn a_file_that_git_comes_to_ignore_during_a_build_ends_it_all_the_same() {
    for_each_server(|w| {
        let files = w.source_files(3);
        w.init();
        let share = w.run(["claim", "--size", "1"]);
        w.write(".git/info/exclude", format!("{}\n", files[2]));
        assert_aligned(w, &follow(w, share));
    });
}

#[test]
fn an_exclusion_that_needs_approval_is_rolled_back() {
    for_each_server(|w| {
        let files = w.aligned_index(3);
        w.set_env("AOCI_STANDIN_HUMAN_APPROVAL", "1");
        let refused = w.run(["scope", "exclude", &files[0]]);
        assert_needs_a_person(refused.says("Nothing was excluded"));
        w.run(["status", "--exit-code"]).exits(0);
        w.append(&files[1], "// edited\n");
        w.finish(w.maintain());

        let waiting = w.run(["scope", "exclude", "--await-approval", &files[0]]);
        assert_needs_a_person(&waiting);
        assert!(w.read(CONFIG).contains(&files[0]));
    });
}

#[test]
fn a_reply_among_the_sources_is_not_ordered() {
    for start in ["preset maintain", "claim"] {
        for_each_server(|w| {
            w.aligned_index(1);
            w.write("a.go", "package a\n");
            let order = w.run(start.split(' '));
            let reply = line("a.go", "Locks rows");
            w.write("reply.txt", &reply);
            let submit = order.next().unwrap().replace("FILE", "./reply.txt");
            let told = w.shell_line(&submit).run();
            told.says("reply.txt is a saved reply")
                .says(".aoci/driver/");
            let moved = w.next(&told).run();
            let (_, place) = moved.exits(0).stdout.split_once(" -> ").unwrap();
            assert_eq!(w.read(place.lines().next().unwrap()), reply);
            assert_aligned(w, &follow(w, moved));
            assert_eq!(w.entry("reply.txt"), None);
        });
    }
}

#[test]
fn a_reply_among_the_sources_is_known_in_any_form() {
    let entry = line("a.go", "Locks rows");
    for reply in [
        format!("\u{feff}{}", entry.replace('\n', "\r\n")),
        json!([entry.trim()]).to_string(),
        json!({"entries": [{"new_entry": entry.trim()}]}).to_string(),
        format!("Here is my reply:\n\n```\n{entry}```\n\nThat is all.\n"),
    ] {
        let w = World::new(Server::Rc21);
        order_for(&w, &["a.go"]);
        w.write("reply.txt", reply);
        w.run(["submit", "reply.txt"])
            .says("reply.txt is a saved reply");
    }
}

#[test]
fn a_document_that_quotes_an_entry_is_no_reply() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let prose = "# Entries\nEach file has one.\nThis is an example:\n";
    w.write("entries.md", prose.to_owned() + &line("a.go", "Locks rows"));
    w.write("list.json", r#"["keep", "remove"]"#);
    assert_eq!(support::listed(&w.maintain()), ["entries.md", "list.json"]);
}

// Other systems refuse to make such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_named_as_unindexable() {
    use std::os::unix::ffi::OsStrExt;

    for_each_server(|w| {
        w.aligned_index(1);
        let name = std::ffi::OsStr::from_bytes(b"caf\xe9.go");
        std::fs::write(w.repo.as_std_path().join(name), "package a\n").unwrap();
        w.write("a.go", "package a\n");
        let end = follow(w, w.maintain());
        assert_needs_a_person(end.says("cannot index 1 file").says("UTF-8"));
        assert_entry(w, "a.go", "Holds");
        w.run(["status", "--exit-code"]).exits(1).says("caf");
        assert_needs_a_person(&follow(w, w.run(["claim"])));
    });
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_bwrap_a_read_only_mount_has_no_next_step() {
    for_each_server(|w| {
        w.aligned_index(1);
        w.write("a.go", "package a\n");
        for has_state in [false, true] {
            if has_state {
                w.maintain().exits(0);
            }
            for command in ["preset maintain", "claim", "submit --resume"] {
                let run = w.cmd(command.split(' ')).confined(false).run();
                assert!(run.exit != 0 && run.next().is_none(), "{run}");
            }
        }
    });
}

#[test]
fn a_fault_that_keeps_coming_is_left_to_a_person() {
    for_each_standin(|w| {
        let order = order_for(w, &["a.go"]);
        w.set_env("AOCI_STANDIN_DIE", "aoci_update_entry");
        assert_needs_a_person(&follow(w, order));
        w.unset_env("AOCI_STANDIN_DIE");
        assert_aligned(w, &w.maintain());
    });
}

#[test]
fn a_refusal_is_not_sorted_by_the_name_of_its_file() {
    for name in [
        "human_approval.rs",
        "human_approval_required",
        "whole_index_budget_exceeded.rs",
    ] {
        for_each_standin(|w| {
            let order = order_for(w, &[name]);
            // The source changes after the driver has looked at it, so that aoci is the one to refuse.
            let gate = w.root.join("go");
            let submit = w.next(&order).file(line(name, "Asks a person"));
            let running = submit.env("AOCI_STANDIN_WAIT_FOR", &gate).spawn();
            w.wait_for_call("aoci_update_entry");
            w.append(name, "// edited\n");
            w.write(&gate, "");
            let again = running.wait();
            again.exits(0).never_says("needs a person");
            w.finish(again);
        });
    }
}

#[test]
fn a_load_after_a_compaction_can_be_repeated() {
    for_each_server(|w| {
        w.aligned_index(8);
        let reload = || w.read_all(w.run(["preset", "overview", "--after-compaction"]));
        reload();
        reload()[0].exits(0);
        let pages = reload();
        attest(w, &pages, &support::answer_challenge(&pages)).exits(0);
    });
}

#[test]
fn the_attest_after_a_slow_load_carries_its_time() {
    for_each_standin(|w| {
        w.aligned_index(3);
        w.set_env("AOCI_STANDIN_DELAY", "aoci_overview");
        w.set_env("AOCI_STANDIN_DELAY_MS", "600");
        w.set_env("AOCI_DRIVER_TIME_BUDGET", "1");
        let pages = load(w);
        pages.last().unwrap().says("shell timeout");
        attest(w, &pages, &support::answer_challenge(&pages)).says("attested: level 4");
    });
}
