//! A hook follows the file into the repository that holds it.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use super::{Session, commands, failure, indexed, named, stale};
use crate::support::{self, Server, World, reply_line};

/// Makes another indexed repository, and makes it the world's present one.
fn add_repository(w: &mut World, path: &str, count: usize) -> (Utf8PathBuf, Vec<String>) {
    w.repo = w.root.join(path);
    std::fs::create_dir_all(&w.repo).unwrap();
    w.git(["init", "--quiet", "--template="]);
    (w.repo.clone(), w.aligned_index(count))
}

fn portable(path: &Utf8Path) -> String {
    path.as_str().replace('\\', "/")
}

/// Runs a send-back's command as the agent would, in its `folder`.
fn run_printed(w: &World, command: &str, folder: &Utf8Path) -> support::Run {
    w.shell_line(command).cwd(folder).run()
}

#[test]
fn an_agent_above_two_repositories_is_served_by_both() {
    let mut w = World::new(Server::Rc21);
    let (api, files) = add_repository(&mut w, "work/api", 2);
    let (web, _) = add_repository(&mut w, "work/apps/it's 网页", 2);
    let work = w.root.join("work");
    let agent = Session::new(&w, "ann").with("cwd", work.as_str());
    let notice = agent.start("startup");
    assert!(notice.contains("\n- api\n- apps/it's 网页\n"), "{notice}");
    assert_eq!(agent.start("resume"), "");

    agent.prompt("go");
    for root in [&api, &web] {
        let entry = agent.read(root.join(&files[0]).as_str());
        assert!(entry.starts_with(&format!("AOCI index of {}: ", portable(root))));
        assert!(entry.ends_with(&reply_line(&files[0])));
    }
    assert_eq!(agent.start("compact"), notice);
    assert_ne!(agent.edit(api.join(&files[0])), "");
    w.append(web.join(&files[1]), "// generated\n");
    agent.ran("make");

    let reason = agent.stop();
    assert_eq!(named(&reason), [stale(&files[0]), stale(&files[1])]);
    assert_eq!(commands(&reason).len(), 2);
    for (command, file) in commands(&reason).into_iter().zip(&files) {
        assert_eq!(
            support::listed(&run_printed(&w, command, &work)),
            [file.as_str()]
        );
    }
    assert_eq!(failure(&w), "");
}

#[test]
fn beside_a_backlog_and_a_new_index_only_the_two_edits_are_asked_for() {
    let mut w = World::new(Server::Rc21);
    let (old, files) = add_repository(&mut w, "work/old", 101);
    for file in &files[1..] {
        w.append(file, "// older\n");
    }
    w.commit("Leave a backlog");
    w.repo = w.root.join("work/new");
    w.source_files(2);
    w.git(["init", "--quiet", "--template="]);
    w.finish(w.run(["init"]));

    let work = w.root.join("work");
    let agent = Session::new(&w, "ann").with("cwd", work.as_str());
    agent.prompt("go");
    agent.edit(&files[1]);
    agent.edit(old.join(&files[0]));
    let reason = agent.stop();
    let mut verdicts = Vec::new();
    for (command, file) in commands(&reason).into_iter().zip([&files[1], &files[0]]) {
        let order = run_printed(&w, command, &work);
        assert_eq!(support::listed(&order), [file.as_str()]);
        let done = w.answer(&order, format!("keep {file}"));
        verdicts.push(done.exits(0).first_line().to_owned());
    }
    assert_eq!(
        verdicts,
        [
            "aligned: 1 kept",
            "done: 1 kept; 100 other files have drift"
        ]
    );
}

#[test]
fn a_package_with_its_own_index_answers_for_its_files() {
    let (mut w, _) = indexed(1);
    let top = w.repo.clone();
    w.repo = top.join("packages/ui");
    let files = w.aligned_index(2);
    let agent = Session::new(&w, "ann").with("cwd", top.as_str());
    let notice = agent.start("startup");
    assert!(notice.contains("preset overview") && notice.contains("\n- packages/ui\n"));
    agent.prompt("go");
    assert!(agent.edit(&files[0]).contains(&reply_line(&files[0])));
    w.append(&files[1], "// generated\n");
    agent.ran("make");
    let reason = agent.stop();
    assert_eq!(named(&reason), [stale(&files[0]), stale(&files[1])]);
    w.finish(run_printed(&w, commands(&reason)[0], &top));
    assert!(w.is_aligned());
}

#[test]
fn a_sibling_work_tree_owes_only_what_the_agent_changed_there() {
    for line in [
        "cd ../side && ./generate.sh",
        "make -C ../side",
        "git -C ../side apply fix.patch",
        "echo x >> ../side/src/m00/f0002.rs",
    ] {
        let (w, files) = indexed(3);
        let side = w.root.join("side");
        w.git(["worktree", "add", "--quiet", side.as_str()]);
        w.append(side.join(&files[0]), "// older\n");
        w.remove(side.join(&files[1]));
        let agent = Session::new(&w, "ann");
        agent.prompt("go");
        w.append(side.join(&files[2]), "// generated\n");
        agent.ran(line);
        let reason = agent.stop();
        assert_eq!(named(&reason), [stale(&files[2])], "{line}");
        let end = format!(" {}", files[2]);
        assert!(
            reason.contains(&portable(&side)) && reason.ends_with(&end),
            "{reason}"
        );
    }
}

#[test]
fn a_new_work_tree_owes_nothing_of_its_commits() {
    let (w, files) = indexed(2);
    w.append(&files[0], "// older\n");
    w.commit("Leave the index behind");
    let agent = Session::new(&w, "ann");
    agent.prompt("go");
    w.git(["worktree", "add", "--quiet", "../side"]);
    w.append(w.root.join("side").join(&files[1]), "// generated\n");
    w.git(["-C", "../side", "commit", "--all", "--message", "Generate"]);
    agent.ran("git worktree add ../side && cd ../side && make && git commit -am Generate");
    assert_eq!(named(&agent.stop()), [stale(&files[1])]);
}

#[test]
fn a_folder_that_is_moved_in_a_sibling_is_owed_under_both_names() {
    let (w, _) = indexed(1);
    let agent = Session::new(&w, "ann").with("cwd", w.home.as_str());
    agent.prompt("go");
    w.git(["mv", "src", "lib"]);
    agent.ran("cd ../repo && git mv src lib");
    assert_eq!(
        named(&agent.stop()),
        ["missing: lib/m00/f0000.rs", "orphan: src/m00/f0000.rs"]
    );
}

#[test]
fn the_caps_hold_across_repositories() {
    let mut w = World::new(Server::Rc21);
    let (one, files) = add_repository(&mut w, "work/one", 100);
    let (two, _) = add_repository(&mut w, "work/two", 100);
    let agent = Session::new(&w, "ann").with("cwd", w.root.join("work").as_str());
    agent.prompt("go");
    let mut bytes = 0;
    for some in files.chunks(20) {
        let names = some.join(" ");
        let line = format!("cd one; cat {names}; cd ../two; cat {names}");
        bytes += agent.tool("Bash", json!({"command": line})).len();
    }
    assert!((10_000..=12_000).contains(&bytes), "{bytes}");

    for file in &files[..10] {
        w.append(one.join(file), "// generated\n");
        w.append(two.join(file), "// generated\n");
    }
    agent.ran("make");
    assert_eq!(agent.stop().matches("\nstale: ").count(), 12);
}

#[test]
fn a_damaged_repository_does_not_silence_another() {
    let mut w = World::new(Server::Rc21);
    let (broken, files) = add_repository(&mut w, "work/a", 1);
    add_repository(&mut w, "work/b", 1);
    w.write(broken.join(".git/index"), "damaged");
    let agent = Session::new(&w, "ann").with("cwd", w.root.join("work").as_str());
    agent.prompt("go");
    agent.edit(broken.join(&files[0]));
    agent.edit(&files[0]);
    assert_eq!(named(&agent.stop()), [stale(&files[0])]);
    assert!(failure(&w).contains("Stop in "));
}
