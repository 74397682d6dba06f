//! A send-back is for the agent's own work.

use serde_json::json;

use super::{Session, commands, failure, indexed, named, stale};
use crate::support::{Server, World};

#[test]
fn an_agent_that_ran_nothing_that_can_write_may_stop() {
    let (w, files) = indexed(2);
    let agent = Session::new(&w, "ann");
    agent.prompt("What does it do?");
    w.append(&files[0], "// by a person\n");
    w.remove(&files[1]);
    agent.read(&files[0]);
    agent.tool("Grep", json!({"pattern": "run"}));
    agent.tool("Agent", json!({"prompt": "Look around"}));
    agent.tool(
        "str_replace_editor",
        json!({"command": "view", "path": files[0]}),
    );
    agent.ran("git status && grep -rn run src 2>/dev/null | head");
    let edit = json!({"tool_name": "Edit", "tool_input": {"file_path": files[0]}});
    agent.send("PostToolUseFailure", edit);
    assert_eq!(agent.stop(), "");
}

#[test]
fn each_agent_owes_its_own_files() {
    let (w, files) = indexed(6);
    let ann = Session::new(&w, "ann");
    let bob = Session::new(&w, "bob");
    let cat = Session::new(&w, "cat");
    for agent in [&ann, &bob, &cat] {
        agent.prompt("go");
    }
    bob.edit(&files[0]);
    w.append(&files[1], "// generated\n");
    bob.ran("make");
    w.remove(&files[2]);
    bob.ran(&format!("rm {}", files[2]));
    w.append(&files[3], "// generated\n");
    ann.ran("make");
    ann.edit(&files[4]);
    cat.tool("run_code", json!({"code": "console.log(1)"}));
    w.append(&files[5], "// by a person\n");

    let bobs = [
        stale(&files[0]),
        stale(&files[1]),
        format!("orphan: {}", files[2]),
    ];
    assert_eq!(named(&bob.stop()), bobs);
    assert_eq!(named(&ann.stop()), [stale(&files[3]), stale(&files[4])]);
    assert_eq!(cat.stop(), "");
    assert_eq!(failure(&w), "");
}

#[test]
fn an_editing_tool_owes_only_the_files_that_it_names() {
    let (w, files) = indexed(3);
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    w.append(&files[0], "// by a person\n");
    w.remove(&files[1]);
    w.remove(&files[2]);
    w.write("src/new.rs", "pub fn new() {}\n");
    let patch = format!(
        "*** Add File: src/new.rs\n+x\n*** Delete File: {}\n",
        files[1]
    );
    agent.tool("apply_patch", json!({"input": patch}));
    let own = [
        "missing: src/new.rs".to_owned(),
        format!("orphan: {}", files[1]),
    ];
    assert_eq!(named(&agent.stop()), own);
}

#[test]
fn a_failed_command_and_an_unknown_tool_may_have_written() {
    let (w, files) = indexed(1);
    let agent = Session::new(&w, "ann");
    for (event, tool) in [
        ("PostToolUseFailure", "Bash"),
        ("PostToolUse", "mcp__editor__rename_symbol"),
        ("PostToolUse", "codemode"),
    ] {
        agent.prompt("go");
        w.append(&files[0], "// edited\n");
        agent.send(
            event,
            json!({"tool_name": tool, "tool_input": {"command": "make"}, "duration_ms": 3}),
        );
        assert_eq!(named(&agent.stop()), [stale(&files[0])], "{tool}");
    }
}

#[test]
fn a_script_that_deletes_or_moves_files_owes_them() {
    let (w, files) = indexed(51);
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    w.remove(&files[0]);
    std::fs::rename(w.path("src/m01"), w.path("lib")).unwrap();
    agent.ran("./tidy.sh");
    w.write("src/m00/new.rs", "pub fn new() {}\n");
    agent.tool("Write", json!({"file_path": "src/m00/new.rs"}));
    assert_eq!(
        named(&agent.stop()),
        [
            "missing: lib/f0050.rs",
            "missing: src/m00/new.rs",
            "orphan: src/m00/f0000.rs",
            "orphan: src/m01/f0050.rs"
        ]
    );
}

/// A branch `side` whose commit changes, deletes and adds a file, and does not maintain the index.
fn with_unmaintained_branch() -> (World, Vec<String>) {
    let (w, files) = indexed(4);
    w.git(["switch", "--create", "side"]);
    w.append(&files[0], "// theirs\n");
    w.remove(&files[1]);
    w.write("src/theirs.rs", "pub fn theirs() {}\n");
    w.commit("Their work");
    w.git(["switch", "-"]);
    (w, files)
}

#[test]
fn commits_that_were_only_checked_out_are_not_owed() {
    for checkout in [
        "switch side",
        "pull . side",
        "merge --no-ff --no-edit side",
        "reset --hard side",
    ] {
        for line in [format!("git {checkout}"), "./sync.sh && make".into()] {
            let (w, _) = with_unmaintained_branch();
            let agent = Session::new(&w, "ann");
            agent.prompt("go");
            w.git(checkout.split(' '));
            agent.ran(&line);
            assert_eq!(agent.stop(), "", "{checkout} in {line}");
        }
    }
}

#[test]
fn its_own_edits_stay_owed_through_a_commit_a_stash_and_a_pull() {
    let (w, files) = with_unmaintained_branch();
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    w.append(&files[2], "// generated\n");
    w.commit("My work");
    w.append(&files[3], "// generated\n");
    agent.ran("./generate.sh");
    agent.git("stash");
    agent.git("pull --rebase . side");
    agent.git("stash pop");
    assert_eq!(named(&agent.stop()), [stale(&files[2]), stale(&files[3])]);
}

#[test]
fn its_own_edits_stay_owed_through_an_interruption() {
    let notification = "<task-notification><summary>f0003.rs is done</summary></task-notification>";
    for prompt in ["continue", notification, ""] {
        let (w, files) = indexed(4);
        let agent = Session::new(&w, "ann");
        agent.prompt("go");
        agent.edit(&files[0]);
        w.append(&files[1], "// generated\n");
        agent.ran("make");
        // An interrupted turn has no Stop.
        w.append(&files[2], "// by a person\n");
        assert_eq!(agent.prompt(prompt), "");
        agent.ran("make test");
        assert_eq!(named(&agent.stop()), [stale(&files[0]), stale(&files[1])]);

        agent.prompt("go");
        agent.ran("make test");
        assert_eq!(agent.stop(), "", "the same bytes are asked for once");
    }
}

#[test]
fn a_background_command_is_owed_when_its_notification_comes() {
    let (w, files) = indexed(2);
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    agent.tool(
        "Bash",
        json!({"command": "make", "run_in_background": true}),
    );
    w.append(&files[0], "// generated\n");
    assert_eq!(named(&agent.stop()), [stale(&files[0])]);
    w.append(&files[1], "// generated\n");
    agent.prompt("<task-notification>done</task-notification>");
    assert_eq!(named(&agent.stop()), [stale(&files[1])]);
}

#[test]
fn the_top_session_answers_for_subagents_with_names_of_their_own() {
    let (w, files) = indexed(2);
    let top = Session::new(&w, "top");
    top.prompt("go");
    for (name, parent, file) in [
        ("child", "top", &files[0]),
        ("grandchild", "child", &files[1]),
    ] {
        let child = Session::new(&w, name)
            .with("agent_id", name)
            .with("parent_session_id", parent);
        child.prompt("go");
        child.edit(file);
        assert_eq!(child.stop(), "");
    }
    assert_eq!(named(&top.stop()), [stale(&files[0]), stale(&files[1])]);
}

#[test]
fn beside_older_drift_the_command_names_all_the_agents_files() {
    let (w, files) = indexed(150);
    w.append(&files[0], "// older\n");
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    for file in &files[1..] {
        w.append(file, "// generated\n");
    }
    agent.ran("make");
    let command = format!(
        "aoci-driver preset maintain {} src/m01 src/m02",
        files[1..50].join(" ")
    );
    assert_eq!(commands(&agent.stop()), [command]);
}

#[test]
fn a_command_with_too_many_files_to_print_runs_from_a_file() {
    let (w, _) = indexed(1);
    w.write("lib/older.rs", "pub fn older() {}\n");
    let agent = Session::new(&w, "ann").with("cwd", w.root.as_str());
    agent.prompt("go");
    let mut own = Vec::new();
    for number in 10..70 {
        let file = format!("lib/it's {}{number}.rs", "long_".repeat(15));
        w.write(&file, format!("pub fn run{number}() {{}}\n"));
        own.push(file);
    }
    agent.ran("make");
    let reason = agent.stop();
    let [command] = commands(&reason)[..] else {
        panic!("{reason}");
    };
    let order = w.shell_line(command).cwd(&w.root).run();
    order.exits(0).says("leaves out 1 other file");
    w.author_all(order).last().unwrap().exits(0);
    assert!(own.iter().all(|file| w.entry(file).is_some()));
    assert_eq!(w.entry("lib/older.rs"), None);
}

#[test]
fn a_review_that_waits_for_older_drift_is_not_asked_for_again() {
    let w = World::new(Server::Rc21);
    w.write("tests/mine.rs", "fn mine() {}\n");
    let files = w.aligned_index(1);
    w.append(&files[0], "// older\n");
    let agent = Session::new(&w, "ann");
    let edit_and_review = || {
        agent.prompt("go");
        agent.edit("tests/mine.rs");
        let order = w.run(["preset", "maintain", "tests/mine.rs"]);
        w.answer(&order, "reviewed all").exits(0).says("is saved");
    };
    edit_and_review();
    assert_eq!(agent.stop(), "");

    edit_and_review();
    agent.edit("tests/mine.rs");
    assert_eq!(
        commands(&agent.stop()),
        ["aoci-driver preset maintain tests/mine.rs"]
    );
}

#[test]
fn a_file_that_it_takes_from_another_commit_is_its_own_edit() {
    let (w, files) = with_unmaintained_branch();
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    agent.git(&format!("checkout side -- {}", files[0]));
    assert_eq!(named(&agent.stop()), [stale(&files[0])]);
}
