//! Commands that are run above indexed folders.

use crate::support::{Run, Server, World};

/// A world whose repository has an index, with a copy of it beside it. Returns a file that both have.
fn two_clones() -> (World, String) {
    let w = World::new(Server::Rc21);
    let file = w.aligned_index(2).remove(0);
    w.commit("index");
    for name in ["ws/api", "ws/web 前端"] {
        w.git(["clone", "-q", ".", w.root.join(name).as_str()]);
    }
    (w, file)
}

fn above(w: &World, words: &[&str]) -> Run {
    w.cmd(words).cwd(w.root.join("ws")).run()
}

#[test]
fn every_command_names_the_indexes_below() {
    let (w, _) = two_clones();
    for is_git in [false, true] {
        if is_git {
            w.git(["init", "-q", w.root.join("ws").as_str()]);
        }
        for command in [
            "brief retry",
            "search retry",
            "status",
            "verify",
            "check",
            "refresh",
            "audit",
            "claim",
            "merge",
            "panel",
            "query relations",
            "preset overview",
            "preset overview --from-files",
            "preset maintain",
            "scope activate",
            "call overview",
        ] {
            let words: Vec<_> = command.split(' ').collect();
            let run = above(&w, &words);
            run.says("in 2 folders below it")
                .says("  api: ")
                .says("  web 前端: ")
                .never_says(" init");
            assert_eq!(run.next(), None);
        }
    }
    for format in ["github", "junit"] {
        above(&w, &["verify", "--format", format])
            .exits(3)
            .says("in 2 folders below it")
            .says("web 前端: ")
            .never_says(" init");
    }
    let json = above(&w, &["verify", "--json"]).exits(3).json();
    assert_eq!(json["status"], "not_initialized");
    assert_eq!(json["indexes"].as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn each_listed_command_runs() {
    let (w, file) = two_clones();
    let in_api = format!("api/{file}");
    let in_web = format!("web 前端/{file}");
    let commands: [&[&str]; 3] = [
        &["verify"],
        &["entries", "--", &in_api, &in_web],
        &["brief", "it's", "--file", &in_api, "--file", &in_web],
    ];
    for words in commands {
        let run = above(&w, words);
        run.exits(2);
        let listed: Vec<_> = run.stderr.lines().filter(|l| l.starts_with("  ")).collect();
        assert_eq!(listed.len(), 2, "{run}");
        for line in listed {
            let (_, command) = line.split_once(": ").unwrap();
            let shell = w.program("sh", ["-c", command]);
            shell.cwd(w.root.join("ws")).run().exits(0);
        }
    }
}

#[test]
fn the_only_index_of_a_monorepo_is_the_next_step() {
    let w = World::new(Server::Rc21);
    w.write("packages/app/src/main.rs", "fn main() {}\n");
    w.write("docs/notes.md", "Notes\n");
    w.run(["status"]).says(" init");
    w.run(["init", "packages/app"]).exits(0);
    for folder in [".", "packages", "docs"] {
        let run = w.cmd(["status"]).cwd(folder).run();
        run.says("in 1 folder below it").never_says(" init");
        w.next(&run).run().says("drift");
    }
    let named = w.run(["status", "--repo", "packages"]);
    w.next(&named).run().says("drift");
}

#[test]
fn paths_in_one_index_below_select_it() {
    let (w, file) = two_clones();
    let path = format!("web 前端/{file}");
    let run = above(&w, &["entries", &path]);
    run.exits(0).says(format!("{file}[")).says("web 前端");
    above(&w, &["brief", "fix", "--file", &path]).exits(0);

    w.remove(w.root.join("ws").join(&path));
    let run = above(&w, &["entries", &path]);
    run.exits(0).says(format!("not in the work tree: {file}"));
}

#[test]
fn the_search_is_bounded() {
    let w = World::new(Server::Rc21);
    for folder in ["node_modules/dep", ".cache/dep", "1/2/3/4/5/6/7"] {
        w.write(format!("{folder}/aoci.txt"), "");
    }
    #[cfg(unix)]
    {
        w.write(w.root.join("outside/aoci.txt"), "");
        std::os::unix::fs::symlink(w.root.join("outside"), w.path("link")).unwrap();
        std::os::unix::fs::symlink(".", w.path("loop")).unwrap();
    }
    w.run(["status"]).says(" init").never_says("below it");
    w.write("1/2/3/4/5/6/aoci.txt", "");
    w.run(["status"]).says("in 1 folder below it");
}

#[test]
fn beside_a_clone_without_an_index_the_only_index_is_not_chosen() {
    let (w, _) = two_clones();
    std::fs::remove_file(w.root.join("ws/api/aoci.txt")).unwrap();
    let run = above(&w, &["brief", "retry"]);
    run.says("  web 前端: ")
        .says("These repositories have no index: api");
    assert_eq!(run.next(), None);
}
