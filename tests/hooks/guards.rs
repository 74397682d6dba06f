//! A hook can do no harm.

use serde_json::json;

use super::{Session, failure, indexed};
use crate::support::{self, Server, World};

#[track_caller]
fn assert_silent(run: support::Run) {
    assert!(
        run.exits(0).stdout.is_empty() && run.stderr.is_empty(),
        "{run}"
    );
}

#[test]
fn any_input_ends_in_silence_and_doctor_knows_why() {
    let (w, _) = indexed(1);
    let (deep, huge) = (
        format!("{{\"tool_input\":{}", "[".repeat(100_000)),
        " ".repeat(17 << 20),
    );
    for (input, cause) in [
        (&b""[..], "is not valid JSON"),
        (b"\xff\x00", "is not UTF-8"),
        (b"null", "has the wrong shape"),
        (br#"{"hook_event_name": "Stop"}"#, "session_id"),
        (deep.as_bytes(), "recursion limit"),
        (huge.as_bytes(), "larger than the limit"),
    ] {
        assert_silent(w.cmd(["hook"]).stdin(input).run());
        assert!(failure(&w).contains(cause), "{}", failure(&w));
    }
    w.run(["doctor"])
        .exits(0)
        .says("warn hook: last failed at 20");
}

#[test]
fn an_event_is_read_as_powershell_pipes_it() {
    let (w, _) = indexed(1);
    let agent = Session::new(&w, "ann");
    let event = agent.event("SessionStart", json!({"source": "clear"}));
    for bytes in support::as_saved(&format!("{event:#}")) {
        w.cmd(["hook"]).stdin(bytes).run().exits(0).says("overview");
    }
}

#[test]
fn wrong_arguments_and_settings_exit_0() {
    let (w, files) = indexed(1);
    for line in [
        "hook --newer",
        "hook Stop",
        "hook --json --time-budget soon",
        "--newer hook",
        "--repo . hook --out-dir",
        "hook --max-bytes 1",
    ] {
        w.write(w.dsh_home.join("aoci-driver/hook-failure.json"), "");
        assert_silent(w.run(line.split(' ')));
        assert_ne!(failure(&w), "", "{line}");
    }
    w.run(["hook", "--help"]).exits(0).says("Usage:");
    for line in [
        "serch hook",
        "search hook --newer",
        "--json search hook --newer",
    ] {
        w.run(line.split(' ')).exits(2);
    }

    w.write(w.dsh_home.join("aoci-driver.json"), "{");
    assert_eq!(Session::new(&w, "ann").uses(&files[0]), [false; 4]);
    assert!(failure(&w).contains("aoci-driver.json is not valid JSON"));
}

#[test]
fn outside_an_indexed_repository_nothing_is_said_or_written() {
    let w = World::new(Server::Rc21);
    let files = w.source_files(1);
    let agent = Session::new(&w, "ann");
    for folder in [&w.repo, &w.home, &w.root.join("gone")] {
        let agent = agent.with("cwd", folder.as_str());
        assert_eq!(agent.uses(&files[0]), [false; 4]);
    }
    assert_eq!(agent.send("PreToolUse", json!({})), "");
    assert!(!w.exists(".aoci") && w.dsh_home.read_dir().unwrap().next().is_none());
}

#[test]
fn aoci_is_never_started() {
    let (w, files) = indexed(2);
    w.clear_calls();
    assert_eq!(Session::new(&w, "ann").uses(&files[0]), [true; 4]);
    assert!(w.calls().is_empty());
    w.run(["status"]).exits(0);
    assert!(!w.calls().is_empty(), "the log would have shown a start");
}

#[test]
fn a_damaged_index_or_record_costs_only_text() {
    let (w, files) = indexed(2);
    assert_eq!(Session::new(&w, "ann").uses(&files[0]), [true; 4]);
    for file in walkdir::WalkDir::new(&w.dsh_home).into_iter().flatten() {
        if file.file_type().is_file() {
            std::fs::write(file.path(), "{").unwrap();
        }
    }
    assert_eq!(Session::new(&w, "ann").uses(&files[0]), [true; 4]);

    let volume = w.read("aoci.code.txt");
    w.write("aoci.code.txt", format!("{volume}<<<<<<< ours\n"));
    let uses = Session::new(&w, "bob").uses(&files[1]);
    assert_eq!(uses, [true, false, false, false]);

    let deep = format!("==={}/{}===\n", w.repo, "a/".repeat(10_000));
    w.write("aoci.code.txt", volume + &deep + "x.rs[CG5T]: F:zebra\n");
    assert_eq!(Session::new(&w, "cat").prompt("zebra"), "");
    assert_eq!(failure(&w), "");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use camino::{Utf8Path, Utf8PathBuf};

    use super::*;

    /// A program that leaves a mark when it is run.
    fn tripwire(w: &World, path: &Utf8Path) -> Utf8PathBuf {
        let mark = w.root.join("ran");
        w.write(path, format!("#!/bin/sh\necho \"$0 $*\" >>'{mark}'\n"));
        w.program("chmod", ["+x", path.as_str()]).run().exits(0);
        mark
    }

    /// Moves a file or folder out of the repository, and leaves a link to it.
    fn link_out(w: &World, path: &str) -> Utf8PathBuf {
        let outside = w.root.join("outside");
        std::fs::rename(w.path(path), &outside).unwrap();
        symlink(&outside, w.path(path)).unwrap();
        outside
    }

    fn contents(folder: &Utf8Path) -> Vec<(String, Vec<u8>)> {
        let files = walkdir::WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter();
        let read = |path: &std::path::Path| std::fs::read(path).unwrap_or_default();
        let pair = |file: walkdir::DirEntry| (file.path().display().to_string(), read(file.path()));
        files.flatten().map(pair).collect()
    }

    #[test]
    fn work_that_blocks_is_given_up() {
        let (w, _) = indexed(1);
        w.set_env("AOCI_DRIVER_TIME_BUDGET", "1");
        // Git waits for ever to open this.
        w.remove(".git/index");
        w.program("mkfifo", [".git/index"]).run().exits(0);
        assert_eq!(Session::new(&w, "ann").prompt("sample"), "");
        let kept = w.read(w.dsh_home.join("aoci-driver/hook-failure.json"));
        let cause = format!("UserPromptSubmit in {}: it gave up after 1 s", w.repo);
        assert!(kept.contains(&cause), "{kept}");

        let mut command = w.cmd(["hook"]).into_command();
        let mut waiting = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
        let _never_closed = waiting.stdin.take();
        assert!(waiting.wait().unwrap().success());
    }

    #[test]
    fn no_link_is_read_through() {
        for (path, expected) in [
            ("aoci.txt", [false; 4]),
            (".git", [false; 4]),
            ("aoci.code.txt", [true, false, false, false]),
        ] {
            let (w, files) = indexed(1);
            link_out(&w, path);
            assert_eq!(Session::new(&w, "ann").uses(&files[0]), expected, "{path}");
        }
        for path in ["src/m00/f0000.rs", "src/m00"] {
            let (w, files) = indexed(1);
            w.append(&files[0], "// zebra\n");
            w.align();
            assert_ne!(Session::new(&w, "ann").prompt("zebra"), "");
            link_out(&w, path);
            let agent = Session::new(&w, "bob");
            assert_eq!([agent.prompt("zebra"), agent.read(&files[0])], ["", ""]);
            agent.edit(&files[0]);
            assert_eq!(agent.stop(), "");
        }
    }

    #[test]
    fn the_agents_record_is_not_read_through_a_link() {
        let (w, files) = indexed(1);
        let load = w.cmd(["preset", "overview", "--session", "ann"]);
        load.env("DSH_HOME", w.scratch("a-file", "")).run().exits(0);
        assert_eq!(Session::new(&w, "ann").read(&files[0]), "");
        link_out(&w, ".aoci/driver/driver");
        assert_ne!(Session::new(&w, "ann").read(&files[0]), "");
    }

    #[test]
    fn no_link_is_written_through() {
        for path in [".aoci", ".aoci/driver", ".aoci/driver/brief.cache", "state"] {
            let (w, files) = indexed(2);
            Session::new(&w, "ann").prompt("sample");
            w.write("state/mine.log", "");
            w.set_env("AOCI_DRIVER_STATE_DIR", w.path("state"));
            w.write(".aoci/driver/brief.cache", "to be replaced");
            let outside = link_out(&w, path);
            let before = contents(&outside);
            assert!(Session::new(&w, "bob").uses(&files[0])[1], "{path}");
            assert_eq!(contents(&outside), before, "{path}");
        }
    }

    #[test]
    fn no_program_that_the_repository_names_is_run() {
        let (w, files) = indexed(2);
        w.write(".gitattributes", "* filter=trap diff=trap\n");
        w.align();
        w.commit("Name a filter");
        let program = w.path(".git/trap");
        let mark = tripwire(&w, &program);
        for name in ["git", "aoci", "post-index-change", "reference-transaction"] {
            tripwire(&w, &w.path("node_modules/.bin").join(name));
        }
        let folder = w.path("node_modules/.bin");
        for key in "core.fsmonitor core.pager pager.ls-files filter.trap.clean filter.trap.smudge \
                    filter.trap.process diff.external diff.trap.command diff.trap.textconv gpg.program \
                    core.sshCommand core.alternateRefsCommand credential.helper"
            .split_whitespace()
        {
            w.git(["config", key, program.as_str()]);
        }
        w.git(["config", "core.hooksPath", folder.as_str()]);
        w.git(["config", "log.showSignature", "true"]);
        w.write(
            "aoci-driver.json",
            json!({"binaryPath": program}).to_string(),
        );
        let path = std::env::var("PATH").unwrap();
        w.set_env("PATH", format!("{folder}:node_modules/.bin:{path}"));
        w.unset_env("AOCI_BIN");

        assert_eq!(Session::new(&w, "ann").uses(&files[0]), [true; 4]);
        assert!(!mark.exists(), "{}", w.read(&mark));
        w.program("git", ["status"]).env("PATH", path).run();
        assert!(mark.exists(), "a plain Git would have run one");
    }

    #[test]
    fn no_git_is_run_from_the_work_tree_around_an_index() {
        let mut w = World::new(crate::support::Server::Rc21);
        let folder = w.path("node_modules/.bin");
        w.repo = w.path("inner");
        let files = w.aligned_index(1);
        let mark = tripwire(&w, &folder.join("git"));
        w.set_env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        );
        assert_eq!(Session::new(&w, "ann").uses(&files[0]), [true; 4]);
        assert!(!mark.exists(), "{}", w.read(&mark));
    }

    #[test]
    fn no_link_leads_a_hook_into_another_repository() {
        let (w, files) = indexed(1);
        let workspace = w.root.join("workspace");
        std::fs::create_dir(&workspace).unwrap();
        symlink(&w.repo, workspace.join("link")).unwrap();
        let agent = Session::new(&w, "ann").with("cwd", workspace.as_str());
        let file = workspace.join("link").join(&files[0]);
        assert_eq!(agent.uses(file.as_str()), [false; 4]);
        agent.edit(&file);
        agent.ran("cd link && make");
        assert_eq!(agent.stop(), "");

        // The agent's own folder may be reached through a link.
        let agent = Session::new(&w, "bob").with("cwd", workspace.join("link").as_str());
        assert_ne!(agent.read(file.as_str()), "");
    }

    #[test]
    fn no_git_is_run_from_the_agents_folder_or_from_another_repository() {
        let (w, files) = indexed(1);
        let workspace = w.root.join("workspace");
        let other = w.root.join("other");
        w.write(other.join("aoci.txt"), "");
        tripwire(&w, &other.join("bin/git"));
        let mark = tripwire(&w, &workspace.join("bin/git"));
        let path = std::env::var("PATH").unwrap();
        w.set_env("PATH", format!("{workspace}/bin:{other}/bin:{path}"));
        let agent = Session::new(&w, "ann").with("cwd", workspace.as_str());
        agent.edit(&files[0]);
        assert_ne!(agent.stop(), "");
        assert!(!mark.exists(), "{}", w.read(&mark));
    }

    #[test]
    fn a_partial_clone_fetches_nothing() {
        let (w, files) = indexed(2);
        w.append(&files[1], "// edited\n");
        w.align();
        w.commit("Edit a file");
        let program = w.path(".git/trap");
        let mark = tripwire(&w, &program);
        for (key, value) in [
            ("remote.origin.url", w.root.join("origin").as_str()),
            ("remote.origin.promisor", "true"),
            ("remote.origin.uploadpack", program.as_str()),
        ] {
            w.git(["config", key, value]);
        }
        let tree = w.git(["rev-parse", "HEAD~:src"]);
        w.remove(format!(".git/objects/{}/{}", &tree[..2], tree[2..].trim()));

        assert!(Session::new(&w, "ann").uses(&files[0])[1]);
        assert!(!mark.exists(), "{}", w.read(&mark));
        w.program("git", ["show", "HEAD"]).run();
        assert!(mark.exists(), "a plain Git would have fetched");
    }
}
