//! Everyday slips and odd surroundings get the right result, or their cause.

use serde_json::{Value, json};

use super::*;
use crate::support::{self, Server, World, for_each_server};

#[test]
fn a_damaged_reader_record_is_loaded_again() {
    for_each_server(|w| {
        w.aligned_index(30);
        w.set_env("AOCI_DRIVER_MAX_BYTES", "4000");
        for (pointer, value) in [
            ("/load/read", json!([])),
            ("/load/pages", json!([])),
            ("/load/pages/1/bytes/end", json!(u32::MAX)),
            ("/load/pages/1/bytes/start", json!(u32::MAX)),
        ] {
            let first = w.run(["preset", "overview"]);
            let loads = w.dsh_home.join("state/aoci/driver");
            let folder = loads.read_dir_utf8().unwrap().next().unwrap().unwrap();
            let path = folder.path().join("agent.json");
            let mut record: Value = serde_json::from_str(&w.read(&path)).unwrap();
            *record.pointer_mut(pointer).unwrap() = value;
            w.write(&path, record.to_string());
            let refused = w.next(&first).run();
            let pages = w.read_all(w.next(refused.exits(1)).run());
            attest(w, &pages, &support::answer_challenge(&pages)).exits(0);
        }
    });
}

#[test]
fn a_tilde_is_the_home_folder() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    w.set_env("DSH_HOME", "~/.dsh");
    w.run(["preset", "overview"]).exits(0);
    w.run(["preset", "overview", "--state-dir", "~/state"])
        .exits(0);
    assert!(w.home.join(".dsh/state/aoci").exists() && w.home.join("state").exists());
    assert!(!w.exists("~"));
}

#[cfg(unix)]
#[test]
fn a_launcher_may_print_before_it_runs_aoci() {
    for print in [
        "echo 'Using aoci 9.9.9 {cached}'",
        r"printf '\033]0;aoci {cached}\007'",
        r"printf '\357\273\277\033[0m'",
    ] {
        for_each_server(|w| {
            let files = w.aligned_index(1);
            let script = format!("#!/bin/sh\n{print}\nexec '{}' \"$@\"\n", w.aoci);
            // Through a copy, because a file that this process has open for writing cannot be run.
            let text = w.scratch("text", script);
            let launcher = w.root.join("aoci");
            let install = ["-m", "755", text.as_str(), launcher.as_str()];
            w.program("install", install).run().exits(0);
            w.set_env("AOCI_BIN", launcher);
            w.run(["verify"]).exits(0);
            w.run(["status"]).never_says("9.9.9").says("0.");
            w.append(&files[0], "// edited\n");
            w.run(["verify"]).exits(1).says(&files[0]);
            w.finish(w.maintain());
        });
    }
}

#[test]
fn since_no_commit_verifies_the_whole_index() {
    for_each_server(|w| {
        let files = w.aligned_index(1);
        let nothing = ["0".repeat(40), "0".repeat(64), String::new()];
        w.run(["verify", "--since", &nothing[0]]).exits(0);
        w.append(&files[0], "// edited\n");
        w.commit("Leave it stale");
        for since in &nothing {
            for command in ["verify", "check"] {
                w.run([command, "--since", since]).exits(1).says(&files[0]);
            }
            w.run(["refresh", "--since", since]).says(&files[0]);
        }
    });
}

#[cfg(unix)]
#[test]
fn a_checkout_that_git_distrusts_gets_gits_own_words() {
    for_each_server(|w| {
        w.aligned_index(1);
        // Git's switch for its own tests, which spares us a second user.
        w.set_env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
        w.set_env(
            "AOCI_DRIVER_ENV_PASSTHROUGH",
            "GIT_TEST_ASSUME_DIFFERENT_OWNER",
        );
        for command in [
            "verify --since HEAD",
            "status",
            "refresh",
            "preset maintain",
        ] {
            w.run(command.split(' ')).exits(3).says("safe.directory");
        }
    });
}

#[test]
fn entries_says_why_a_path_has_none() {
    for_each_server(|w| {
        w.write("tests/fs.rs", "fn first() {}\n");
        w.write(".gitignore", "*.log\n");
        let files = w.aligned_index(2);
        w.git(["mv", "src/m00", "src/moved"]);
        w.write("build.log", "x\n");
        let old = w.run(["entries", "src/m00"]);
        old.exits(0).says("2 entries").says("not in the work tree");
        old.says(support::reply_line(&files[0]));
        for (path, why) in [
            ("tests/fs.rs", "only observed"),
            ("src/moved/f0000.rs", "still to write"),
            ("src/moved", "nothing has an entry"),
            ("build.log", "out of the index's scope"),
            (
                "src/m00/f000.rs",
                "no such file or table; did you mean src/m00/",
            ),
        ] {
            w.run(["entries", path]).exits(1).says(why);
        }
    });
}

#[test]
fn init_and_the_order_count_alike_and_pictures_are_named_first() {
    for_each_server(|w| {
        w.source_files(3);
        w.write("empty.py", "");
        (0..5).for_each(|n| w.write(format!("art/p{n}.dat"), b"\x89PNG\r\n\x1a\n\0\0"));
        let mut run = w.run(["init"]);
        if w.server == Server::Real {
            run.says("not scanned yet").says("art/p4.dat: binary");
            assert!(!w.exists(BASELINE));
            run = w.next(w.next(&run).run().exits(0)).run();
        }
        let (_, count) = run.exits(0).first_line().split_once(": ").unwrap();
        let count: usize = count.split(' ').next().unwrap().parse().unwrap();
        let order = w.run(["preset", "maintain", "--json"]).json();
        let ordered = order["items"].as_array().unwrap().len();
        assert_eq!(json!(count - ordered), order["later"], "{run}{order}");
        w.finish(w.maintain());
        w.run(["verify"]).says(format!("{count} entries"));
        assert_eq!(w.entry("art/p0.dat"), None);
    });
}

#[test]
fn an_unknown_key_in_the_settings_is_named() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let settings = json!({"readonly": true, "mcp": {"toolCallTimeoutMS": 5}});
    w.write(w.dsh_home.join("aoci-driver.json"), settings.to_string());
    for command in ["status", "preset maintain", "doctor"] {
        let run = w.run(command.split(' '));
        run.says("readonly: did you mean readOnly?");
        run.says("did you mean toolCallTimeoutMs?");
    }
}

#[test]
fn from_files_advises_an_install_only_without_aoci() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let read = || w.run(["preset", "overview", "--from-files"]);
    read().exits(0).says("unverified").never_says("install");
    w.unset_env("AOCI_BIN");
    read().exits(0).says("install-aoci");
}

#[test]
fn lines_that_end_in_a_carriage_return_alone_are_read() {
    for_each_server(|w| {
        let order = order_for(w, &["a.go", "b.go"]);
        let reply = line("a.go", "Locks rows") + &line("b.go", "Frees rows");
        assert_aligned(w, &pipe(w, &order, reply.replace('\n', "\r")));
        assert_eq!(w.entry("a.go").unwrap(), line("a.go", "Locks rows").trim());
        let pages = load(w);
        let answers = support::answer_challenge(&pages).replace('\n', "\r");
        attest(w, &pages, &answers).says("attested: level 4");
    });
}
