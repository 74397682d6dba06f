//! What reaches the index is what its author meant, for the bytes that the author saw.

use super::*;
use crate::support::{self, Server, World, for_each_server, for_each_standin};

#[test]
fn both_halves_of_a_wrapped_entry_are_refused() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go", "b.go"]);
        let first = "a.go[CG5T]: F:Locks rows | R:- | A:- | S:Callers must never";
        for rest in [
            "remove a row while it is locked",
            "keep a lock",
            "    unlock twice",
            "reviewed",
            "remove config.yaml",
            "remove b.go",
            "keep src/m00/f0000.rs",
            "keep a.go",
            "move a.txt b.txt",
        ] {
            let reply = format!("{first}\n{rest}\n{}", line("b.go", "Stands alone"));
            let refused = pipe(w, &order, reply);
            refused.exits(1).says("refused: 2 lines; 1 saved");
            assert!(w.unused().contains(&format!("{first}\n{}", rest.trim())));
            w.run(["submit", "--resume", "--partial"]).exits(0);
            assert_eq!(w.entry("a.go"), None);
        }
        assert_entry(w, "b.go", "Stands alone");
    });
}

#[test]
fn an_entry_that_is_wrapped_anywhere_is_never_taken_in_part() {
    let w = World::new(Server::Rc21);
    order_for(&w, &["a.go"]);
    let whole = "a.go[CG5T]: F:Locks rows | R:- | A:Lock | S:Never keep or remove a row, see a.go";
    for (at, _) in whole.match_indices(' ') {
        let wrapped = format!("{}\n{}\n", &whole[..at], &whole[at + 1..]);
        let run = w.cmd(["submit", "-"]).stdin(&wrapped).run();
        assert_eq!(w.entry("a.go"), None, "{wrapped}{run}");
        run.exits(1).never_says("saved");
    }
}

#[test]
fn decoration_after_an_entry_is_not_stored() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go"]);
        let start = "a.go[CG5T]: F:Locks rows | R:- | A:- | S:";
        for end in ["-,", "-<br>", "- |", "-;", "-.", "Hold it,", "Hold it<br>"] {
            let refused = pipe(w, &order, format!("{start}{end}\n"));
            refused.exits(1).says("ends in");
            assert_eq!(w.entry("a.go"), None);
        }
        let meant = format!("{start}-1 means that `Lock` timed out");
        assert_aligned(w, &pipe(w, &order, &meant));
        assert_eq!(w.entry("a.go"), Some(meant));
    });
}

#[test]
fn an_entry_with_full_width_punctuation_is_not_prose() {
    for_each_server(|w| {
        order_for(w, &["a.go", "b.go"]);
        for bad in [
            "a.go[CG5T]：F：封装请求 ｜ R：- ｜ A：- ｜ S：-",
            "a.go【CG5T】: F:封装请求 | R:- | A:- | S:-",
            "a.go[CG5T]: F:封装请求 ｜ R:- ｜ A:- ｜ S:-",
        ] {
            let reply = format!("{}{bad}\n", line("b.go", "Stands alone"));
            let run = w.cmd(["validate", "-"]).stdin(reply).run();
            run.exits(1).says("refused: 1 of 2 lines").says("line 2");
        }
    });
}

#[test]
fn a_no_break_space_between_fields_is_named() {
    let w = World::new(Server::Rc21);
    let order = order_for(&w, &["a.go"]);
    let pasted = line("a.go", "Locks rows").replace(' ', "\u{a0}");
    pipe(&w, &order, pasted).exits(1).says("no-break space");
}

#[test]
fn text_that_a_pipe_has_destroyed_is_refused() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go"]);
        for shell in ["posix", "powershell"] {
            w.set_env("AOCI_DRIVER_SHELL", shell);
            for purpose in ["?? HTTP ??", "Wraps the cafÃ© API", "Wraps \u{fffd} calls"] {
                let refused = pipe(w, &order, line("a.go", purpose));
                assert!(refused.exit != 0 && w.entry("a.go").is_none(), "{refused}");
            }
            pipe(w, &order, line("a.go", "?? HTTP ??"))
                .says("pipe")
                .says("PowerShell");
        }
        assert_aligned(w, &pipe(w, &order, line("a.go", "封装 HTTP 请求")));
        assert_entry(w, "a.go", "F:封装 HTTP 请求 |");
    });
}

#[test]
fn an_operator_of_two_question_marks_is_text() {
    for_each_server(|w| {
        w.aligned_index(1);
        w.write("a.ts", "export const port = given ?? 80\n");
        let done = pipe(w, &w.maintain(), line("a.ts", "Defaults the port with ??"));
        assert_aligned(w, &done);
    });
}

#[test]
fn question_marks_in_code_and_in_a_query_pass_powershells_pipe() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go"]);
        w.set_env("AOCI_DRIVER_SHELL", "powershell");
        let purpose = "Serves /users?id=1 with `a ?? b`, or else a ? b : c";
        assert_aligned(w, &pipe(w, &order, line("a.go", purpose)));
        assert_entry(w, "a.go", purpose);
    });
}

/// Merges two branches that each rewrote one entry. With `changes_again` the other side's source then moves on.
fn merge(w: &World, changes_again: bool) -> (String, Run) {
    let files = w.aligned_index(2);
    let rewrite = |path: &str, purpose: &str| {
        w.append(path, "// edited\n");
        assert_aligned(w, &w.answer(&w.maintain(), line(path, purpose)));
        w.commit(purpose);
    };
    w.git(["checkout", "--quiet", "-b", "side"]);
    rewrite(&files[0], "Written on the side");
    w.git(["checkout", "--quiet", "main"]);
    rewrite(&files[1], "Written on main");
    w.program("git", ["merge", "side"]).run().exits(1);
    if changes_again {
        w.append(&files[0], "// and again\n");
        w.git(["add", &files[0]]);
    }
    let blocked = w.maintain();
    w.next(blocked.says("conflict markers")).run().exits(0);
    (files[0].clone(), w.maintain())
}

#[test]
fn a_merged_line_is_applied_to_the_bytes_that_it_was_written_for() {
    for_each_server(|w| {
        let (path, run) = merge(w, false);
        assert_aligned(w, &run);
        assert_entry(w, &path, "Written on the side");
    });
}

#[test]
fn a_merged_line_for_older_bytes_is_shown_and_not_applied() {
    for_each_server(|w| {
        let (path, order) = merge(w, true);
        order.exits(0).says("Written on the side");
        assert_entry(w, &path, "Holds the sample logic");
        assert!(!w.is_aligned());
    });
}

#[test]
fn a_merged_line_is_not_bound_to_the_digest_that_the_other_side_kept() {
    for_each_server(|w| {
        let files = w.aligned_index(2);
        let path = &files[0];
        w.git(["checkout", "--quiet", "-b", "side"]);
        let pass = w.run(["preset", "optimize", path]);
        assert_aligned(w, &w.answer(&pass, line(path, "Written on the side")));
        w.commit("Reword");
        w.git(["checkout", "--quiet", "main"]);
        files.iter().for_each(|path| w.append(path, "// edited\n"));
        let reply = format!("keep {path}\n{}", line(&files[1], "Written on main"));
        assert_aligned(w, &w.answer(&w.maintain(), reply));
        w.commit("Edit and keep");
        w.program("git", ["merge", "side"]).run().exits(1);
        w.next(w.maintain().exits(1)).run().exits(0);
        w.maintain().says("theirs: ").says("Written on the side");
        assert_entry(w, path, "Holds the sample logic");
    });
}

#[test]
fn a_correction_wins_over_a_saved_request() {
    for (fault, moment) in [
        ("DIE", "aoci_update_entry"),
        ("DIE_IN_WRITE", "receipt"),
        ("DIE_IN_WRITE", "volume"),
        ("DIE_IN_WRITE", "baseline"),
        ("DIE_AFTER", "aoci_update_entry"),
    ] {
        for_each_standin(|w| {
            let order = order_for(w, &["a.go"]);
            let first = w.next(&order).file(line("a.go", "First try"));
            let died = first.env(&format!("AOCI_STANDIN_{fault}"), moment).run();
            died.exits(3);
            w.age_aocis_lock();
            assert_aligned(w, &w.answer(&order, line("a.go", "Corrected")));
            assert_entry(w, "a.go", "Corrected");
        });
    }
}

#[test]
fn index_text_is_never_redacted() {
    for_each_server(|w| {
        w.set_env("AOCI_DB_MAIN_DSN", "postgres://app:password@db/x");
        w.set_env("AOCI_DRIVER_ENV_PASSTHROUGH", "HTTPS_PROXY");
        let purpose = "Reads the password and HTTPS_PROXY";
        let entry = |path: &str| line(path.rsplit('/').next().unwrap(), purpose);
        let path = &w.aligned_index_with(2, |path| entry(path).trim_end().into())[0];
        let pages = load(w);
        pages[0].says(purpose);
        attest(w, &pages, &support::answer_challenge(&pages)).says("attested: level 4");
        w.run(["entries", path]).says(purpose);
        w.run(["entries", path, "--json"]).says(purpose);
        w.run(["search", "password"]).says(purpose);
        w.append(path, "// edited\n");
        let order = w.maintain();
        order.says(purpose);
        assert_aligned(w, &w.answer(&order, format!("keep {path}")));
        assert_entry(w, path, purpose);
    });
}

#[test]
fn a_diagnostic_is_redacted() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    w.set_env("AOCI_DB_MAIN_DSN", "postgres://app:hunter2-long@db/x");
    let run = w.run(["submit", "hunter2-long.txt"]);
    assert!(run.exits(2).stderr.contains("[redacted].txt"), "{run}");
}
