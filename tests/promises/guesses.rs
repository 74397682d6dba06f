//! The driver knows or asks. It never guesses what a change, a line or a file means.

use serde_json::json;

use super::*;
use crate::support::{self, Server, World, for_each_server};

#[test]
fn a_change_of_whitespace_within_or_between_lines_gets_its_diff() {
    let changes = [
        ("split.js", "split(/, /)\n", "split(/,/)\n"),
        ("return.js", "return [1]\n", "return\n[1]\n"),
        ("macro.c", "#define SQ(x) x\n", "#define SQ (x) x\n"),
        ("Makefile", "OUT = build\n", "OUT = build \n"),
        ("text.rs", "\"a\n  b\"\n", "\"a\nb\"\n"),
        ("folded.yml", "a: >\n  b\n  c\n", "a: >\n  b\n\n  c\n"),
        ("kept.yml", "a: |+\n  b\n", "a: |+\n  b\n\n"),
        ("table.tsv", "a\t\tb\n", "a\tb\t\n"),
        ("clean.sh", "rm -rf /tmp/x/out\n", "rm -rf /tmp/x /out\n"),
    ];
    let head = "# A line that makes the file longer than its diff\n".repeat(3);
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    for (path, old, _) in changes {
        w.write(path, head.clone() + old);
    }
    assert_aligned(w, &follow(w, w.maintain()));
    for (path, _, new) in changes {
        w.write(path, head.clone() + new);
    }

    let order = w.run(["preset", "maintain", "--json"]).json();
    let items = order["items"].as_array().unwrap();
    assert_eq!(items.len(), changes.len());
    for item in items {
        assert_eq!(item["whitespace_only"], false, "{item}");
        assert!(!item["diff"].as_array().unwrap().is_empty(), "{item}");
    }
}

#[test]
fn only_reviewed_all_reviews_every_observed_file() {
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    w.write("tests/a_test.go", "// a\n");
    w.write("tests/b_test.go", "// b\n");
    let order = w.maintain();
    for heading in ["Reviewed:", "reviewed", "- `reviewed`"] {
        let refused = pipe(w, &order, format!("{heading}\nreviewed tests/a_test.go\n"));
        refused.exits(1).says("reviewed PATH, or reviewed all");
        refused.says("observed: tests/b_test.go");
    }
    pipe(w, &order, "Reviewed all but the second\n").exits(1);
    assert!(!w.is_aligned());
    assert_aligned(w, pipe(w, &order, "reviewed all\n").says("2 reviewed"));
}

#[test]
fn valid_text_is_never_refused() {
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    w.write("a.scala", "def todo = ??? // mends cafÃ© and \u{fffd}\n");
    let order = w.maintain();
    let texts = [
        "Checks the Ø±0.1 mm tolerance",
        "Scales by ×½",
        r"Writes only below C:\logs\",
        r"Each line ends in \r\n",
        "Splits on ,",
        "Joins with |",
        "Emits <br>",
        "Wraps it in <p>text</p>",
        "Fits a rack of 19\"",
        "Matches src/**",
        "Returns a char**",
        "Escapes `",
        "-> is the only arrow",
        "Leaves ??? for later",
        "Mends cafÃ©",
        "Drops each \u{fffd}",
    ];
    for text in texts {
        let entry = format!("a.scala[CG5T]: F:{text}. | R:- | A:- | S:{text}");
        let run = w.cmd(["validate", "-"]).stdin(&entry).run();
        run.exits(0).says("valid: 1 line");
    }
    let entry =
        r"a.scala[CG5T]: F:Checks the Ø±0.1 mm tolerance | R:- | A:- | S:Writes to C:\logs\";
    assert_aligned(w, &pipe(w, &order, entry));
    assert_eq!(w.entry("a.scala").as_deref(), Some(entry));
}

#[test]
fn fields_that_run_together_and_placeholders_are_refused() {
    let w = &World::new(Server::Rc21);
    let path = &w.aligned_index(1)[0];
    w.append(path, "// edited\n");
    w.maintain();
    let check = |reply: String| w.cmd(["validate", "-"]).stdin(reply).run();
    for (fields, cause) in [
        ("F:读取账本。S:不要重复调用", "S: inside F"),
        ("F:读取账本。S：不要重复调用", "S: inside F"),
        ("F:读取账本S:不要重复调用", "S: inside F"),
        ("F:Reads the ledger.S:Never twice", "S: inside F"),
        ("F: Reads the ledger S: Never twice", "S: inside F"),
        ("F:…", "placeholder"),
        ("S:...", "placeholder"),
        ("F:TEXT", "placeholder"),
    ] {
        check(format!("amend {path} {fields}")).exits(1).says(cause);
    }
    check(line(path, "…")).exits(1).says("placeholder");
    for fields in [
        "S:Tries plan A: retry",
        "S:先用方案A：重试",
        "S:Needs CORS:on",
    ] {
        check(format!("amend {path} {fields}")).exits(0);
    }
}

#[test]
fn an_entry_with_an_empty_s_is_whole_whatever_follows() {
    let w = &World::new(Server::Rc21);
    let order = order_for(w, &["a.go"]);
    let done = pipe(w, &order, line("a.go", "Locks rows") + "That is all.\n");
    assert_aligned(w, done.says("ignored as prose"));
}

#[test]
fn every_way_of_writing_refuses_lost_characters() {
    let w = &World::new(Server::Rc21);
    order_for(w, &["a.go"]);
    let item = |purpose: &str| w.unbound_entry("a.go", line("a.go", purpose).trim());
    for (shell, purpose) in [
        ("posix", "?? HTTP ??"),
        ("posix", "Wraps the cafÃ© API"),
        ("powershell", "????"),
        ("powershell", "Doesn?t lock"),
        ("powershell", "Allows ?0.1 mm"),
    ] {
        w.set_env("AOCI_DRIVER_SHELL", shell);
        let batch = json!({"entries": [item(purpose)]});
        let steps = json!([{"tool": "update_entry", "args": batch}]);
        for (command, input) in [
            ("call update_entry -", &item(purpose)),
            ("call update_entry --args-file -", &batch),
            ("steps -", &steps),
            ("--tool aoci_update_entry --args-file -", &batch),
            ("--steps -", &steps),
        ] {
            let run = w.cmd(command.split(' ')).stdin(input.to_string()).run();
            run.exits(2).says("pipe");
            assert_eq!(w.entry("a.go"), None, "{command}");
        }
    }
    let one_character = "a.go[CG5T]: F:Locks rows | R:- | A:- | S:?";
    let refused = w.cmd(["submit", "-"]).stdin(one_character).run();
    refused.exits(2).says("pipe");

    let whole = json!({"entries": [item("封装请求")]}).to_string();
    w.cmd(["call", "update_entry", "-"])
        .stdin(whole)
        .run()
        .exits(0);
    assert_entry(w, "a.go", "封装请求");
}

#[test]
fn only_submitted_text_is_a_reply() {
    let w = &World::new(Server::Rc21);
    let order = order_for(w, &["a.go"]);
    w.write("TODO.md", "- remove src/old_api.py\n");
    w.write("example.txt", line("b.go", "Was never submitted"));
    w.write("piped.txt", line("a.go", "Locks rows"));
    let rest = pipe(w, &order, w.read("piped.txt") + "\r\n");
    assert_eq!(support::listed(&rest), ["TODO.md", "example.txt"]);
    rest.says("piped.txt is a saved reply. Move it, or `git add` it");
    assert_aligned(w, &follow(w, rest));
    assert!(w.exists("TODO.md") && w.entry("TODO.md").is_some() && !w.exists("piped.txt"));
}

/// Agent `a` has saved a new entry for the returned file, and its batch waits for a second file.
fn with_a_waiting_line(w: &World) -> Vec<String> {
    let files = w.aligned_index(2);
    for path in &files {
        w.append(path, "// edited\n");
    }
    for agent in ["a", "b"] {
        w.run(["preset", "maintain", "--session", agent]).exits(0);
    }
    submit_as(w, "a", line(&files[0], "Written by a")).says("1 saved");
    files
}

fn submit_as(w: &World, agent: &str, reply: String) -> Run {
    w.cmd(["submit", "-", "--session", agent])
        .stdin(reply)
        .run()
}

#[test]
fn keep_leaves_another_agents_waiting_line() {
    let w = &World::new(Server::Rc21);
    let files = with_a_waiting_line(w);
    let done = submit_as(w, "b", format!("keep {}\nkeep {}", files[0], files[1]));
    assert_aligned(w, done.says("F:Written by a"));
    assert_entry(w, &files[0], "Written by a");
}

#[test]
fn whoever_replaces_a_waiting_line_is_shown_it() {
    let w = &World::new(Server::Rc21);
    let files = with_a_waiting_line(w);
    submit_as(w, "b", line(&files[0], "Written by b")).says("F:Written by a");
    assert!(w.unused().contains("Written by a"));
}

#[test]
fn a_late_line_is_only_shown_when_the_later_edit_is_undone() {
    support::for_each_standin(|w| {
        let path = &w.aligned_index(1)[0];
        w.append(path, "// first\n");
        let ordered = w.read(path);
        let order = w.maintain();
        w.append(path, "// second\n");
        pipe(w, &order, line(path, "Describes the second edit"));

        w.write(path, ordered);
        let again = w.maintain();
        assert_eq!(support::listed(&again), [path.as_str()]);
        again.says("Describes the second edit");
        assert_aligned(w, &pipe(w, &again, format!("amend {path} A:first")));
        assert_entry(w, path, "Holds the sample logic");
        assert!(w.unused().contains("Describes the second edit"));
    });
}

#[test]
fn a_restore_brings_back_what_is_only_staged() {
    for is_deleted in [true, false] {
        let w = &World::new(Server::Rc21);
        let order = order_for(w, &["a.go"]);
        assert_aligned(w, &pipe(w, &order, line("a.go", "Is only staged")));
        w.git(["add", "--all"]);
        w.remove(".aoci/driver/lines.jsonl");
        if is_deleted {
            w.remove("aoci.code.txt");
        } else {
            w.write("aoci.code.txt", "damaged\n");
        }
        w.next(w.maintain().says("git checkout --")).run().exits(0);
        assert_entry(w, "a.go", "Is only staged");
        assert!(w.is_aligned());
    }
}

const SWAP: &str = "aoci.code.txt.aoci-cas.swap";
const INTENT: &str = "aoci.code.txt.aoci-cas.intent";

fn write_intent(w: &World, old: &str, new: &str) {
    let intent =
        json!({"expected_sha256": support::sha256(old), "new_sha256": support::sha256(new)});
    w.write(INTENT, intent.to_string());
}

#[test]
fn what_a_killed_aoci_leaves_is_moved_aside_and_never_ordered() {
    for_each_server(|w| {
        let path = &w.aligned_index(1)[0];
        for names in [
            &[".aoci-tmp-123456"][..],
            &[SWAP],
            &[SWAP, INTENT],
            &[INTENT],
            &[".aoci/baseline.json.aoci-cas.swap"],
        ] {
            let volume = w.read("aoci.code.txt");
            let unwritten = volume.clone() + &line("a.go", "Was on its way");
            for name in names {
                w.write(name, &unwritten);
            }
            if names.contains(&INTENT) {
                write_intent(w, &volume, &unwritten);
            }
            w.append(path, "// edited\n");
            w.run(["status"]).says("a killed aoci left");
            let order = w.maintain();
            assert_eq!(
                support::listed(order.says("a killed aoci")),
                [path.as_str()]
            );
            assert_aligned(
                w,
                &pipe(w, &order, format!("amend {path} A:n{}", w.read(path).len())),
            );
            assert!(names.iter().all(|name| !w.exists(name)));
        }
    });
}

#[test]
fn a_leftover_with_someone_elses_version_stays_for_a_person() {
    let w = &World::new(Server::Rc21);
    w.aligned_index(1);
    w.write(SWAP, "Another writer's version\n");
    write_intent(w, "old", &w.read("aoci.code.txt"));
    w.next(w.run(["verify"]).exits(1).says("a killed aoci left"))
        .run()
        .says(SWAP);
    assert_needs_a_person(w.maintain().says("compare the two"));
    assert!(w.exists(SWAP) && w.exists(INTENT));
    w.remove(SWAP);
    assert_aligned(w, &w.maintain());
}
