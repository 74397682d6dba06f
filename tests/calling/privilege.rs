//! What reaches aoci, what never reaches output, and what a clone cannot make us do.

use super::indexed;
use crate::support::World;

fn all_saved_text(w: &World) -> String {
    let (mut folders, mut text) = (vec![w.dsh_home.clone()], String::new());
    while let Some(path) = folders.pop() {
        match path.read_dir_utf8() {
            Ok(children) => folders.extend(children.map(|child| child.unwrap().into_path())),
            Err(_) => text += &w.read(path),
        }
    }
    text
}

#[test]
fn the_child_gets_a_whitelist_and_secrets_stay_out_of_output_and_state() {
    let w = indexed();
    let dsn = "postgres://app:hunter2-long@localhost/app";
    for (name, value) in [
        ("AOCI_STANDIN_ECHO_ENV", "1"),
        ("AOCI_DB_MAIN_DSN", dsn),
        ("STRAY", "1"),
        ("WANTED", "1"),
    ] {
        w.set_env(name, value);
    }
    let run = w.run(["call", "rules", "--env-passthrough", "WANTED"]);
    run.exits(0)
        .says("HOME")
        .says("TMPDIR")
        .says("WANTED")
        .says("AOCI_DB_MAIN_DSN")
        .never_says("STRAY")
        .never_says("hunter2");
    w.run(["--tool", "aoci_rules"])
        .exits(0)
        .never_says("hunter2");
    w.run(["call", "rules", "--json"])
        .exits(0)
        .never_says("hunter2");
    let saved = all_saved_text(&w);
    assert!(saved.contains("AOCI_DB_MAIN_DSN") && !saved.contains("hunter2"));
}

#[test]
fn a_revision_is_never_an_option() {
    let w = indexed();
    let target = w.root.join("written");
    for command in ["refresh", "verify"] {
        w.run([command, &format!("--since=--output={target}")])
            .exits(2);
    }
    assert!(!target.exists());
}

#[test]
fn a_tracked_state_folder_is_refused() {
    let w = indexed();
    w.write(".aoci/driver/drafts.jsonl", "");
    w.git(["add", "--force", ".aoci/driver"]);
    w.run(["preset", "maintain"])
        .exits(3)
        .says("Git tracks .aoci/driver/drafts.jsonl");
}

#[cfg(unix)]
#[test]
fn a_linked_state_folder_is_refused() {
    let w = indexed();
    std::os::unix::fs::symlink(&w.home, w.path(".aoci/driver")).unwrap();
    w.run(["preset", "maintain"]).exits(3).says("is a link");
    assert!(!w.home.join(".gitignore").exists());
}
