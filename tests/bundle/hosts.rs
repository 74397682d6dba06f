//! `bundle install --host` and `bundle uninstall` for the hosts that need only files.

use camino::Utf8PathBuf;
use serde_json::{Value, json};

use crate::support::{self, Run, Server, World};

const SETTINGS: [(&str, &str); 2] = [
    ("claude", ".claude/settings.json"),
    ("codex", ".codex/hooks.json"),
];

fn bundle(w: &World, verb: &str, host: &str) -> Run {
    w.run(["bundle", verb, "--host", host])
}

fn read(w: &World, file: &str) -> Value {
    serde_json::from_str(&w.read(w.home.join(file))).unwrap()
}

/// Every file in the home folder, with its bytes and its time.
fn home_files(w: &World) -> Vec<(std::path::PathBuf, Vec<u8>, std::time::SystemTime)> {
    let walk = walkdir::WalkDir::new(&w.home).sort_by_file_name();
    let files = walk
        .into_iter()
        .flatten()
        .filter(|file| file.file_type().is_file());
    let describe = |file: walkdir::DirEntry| {
        let time = file.metadata().unwrap().modified().unwrap();
        (
            file.path().to_owned(),
            std::fs::read(file.path()).unwrap(),
            time,
        )
    };
    files.map(describe).collect()
}

/// Makes the world's driver a copy at a path that needs quotes.
fn move_driver(w: &mut World, name: &str) -> Utf8PathBuf {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = w.root.join("it's $my (工具)").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    // A copy that this process wrote could still be open in a child that another test is starting.
    match cfg!(unix) {
        true => drop(w.program("cp", [support::driver(), &path]).run()),
        false => drop(std::fs::copy(support::driver(), &path).unwrap()),
    }
    w.driver = path.clone();
    path
}

#[test]
fn installing_twice_changes_nothing_and_uninstalling_leaves_nothing() {
    for host in ["claude", "codex", "pi"] {
        let w = World::new(Server::Rc21);
        let before = home_files(&w);
        let mut runs = vec![bundle(&w, "install", host)];
        let installed = home_files(&w);
        runs.push(bundle(&w, "install", host));
        assert_eq!(home_files(&w), installed);
        w.run(["doctor"]).says(format!("ok   {host}: set up in "));
        runs.extend([(); 2].map(|()| bundle(&w, "uninstall", host)));
        assert_eq!(home_files(&w), before);
        w.run(["doctor"]).says(format!("warn {host}: not set up"));
        let transcript = String::from_iter(runs.iter().map(Run::to_string));
        insta::assert_snapshot!(host, transcript.replace('\\', "/"));
    }
}

#[cfg(unix)]
#[test]
fn the_settings_have_the_documented_shape() {
    let mut w = World::new(Server::Rc21);
    move_driver(&mut w, "aoci-driver");
    for (host, file) in SETTINGS {
        bundle(&w, "install", host).exits(0);
        let file = w.home.join(file);
        let text = w.read(&file) + &w.read(file.with_file_name("skills/aoci/SKILL.md"));
        let (text, _stamp) = text.rsplit_once("<!--").unwrap();
        insta::assert_snapshot!(format!("{host}_files"), text.replace(w.root.as_str(), ""));
    }
}

#[test]
fn a_users_own_settings_survive() {
    let theirs = json!({"type": "command", "command": "other hook; exit 0"});
    let own = json!({
        "model": "文", "hooks": {"Stop": [{"hooks": [theirs]}, {"hooks": []}], "PreToolUse": []}, "a": 1.5,
    });
    for (host, file) in SETTINGS {
        for saved in support::as_saved(&format!("{own:#}")) {
            let w = World::new(Server::Rc21);
            w.write(w.home.join(file), saved);
            bundle(&w, "install", host).exits(0);
            assert_eq!(read(&w, file)["hooks"]["Stop"][0]["hooks"][0], theirs);
            bundle(&w, "uninstall", host).exits(0);
            assert_eq!(w.read(w.home.join(file)), format!("{own:#}\n"));
        }
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_alone() {
    for (host, file) in SETTINGS {
        for (text, cause) in [
            (
                "{\"model\": \"x\",}",
                "is not valid JSON: trailing comma at line 1",
            ),
            (
                r#"{"env": {"A": 1}, "env": {}}"#,
                r#"the key "env" is repeated"#,
            ),
            (r#"{"a": [{"b": 1, "b": 2}]}"#, r#"the key "b" is repeated"#),
            ("[]", "has the wrong shape"),
            ("{\"hooks\": []}", "hooks is not an object"),
            ("{\"hooks\": {\"Stop\": {}}}", "hooks.Stop is not a list"),
        ] {
            let w = World::new(Server::Rc21);
            w.write(w.home.join(file), text);
            let before = home_files(&w);
            let run = bundle(&w, "install", host);
            run.exits(2).says(cause).says("left as it is");
            bundle(&w, "uninstall", host);
            assert_eq!(home_files(&w), before);
        }
    }
}

#[test]
fn a_moved_driver_is_noticed_and_replaced_in_place() {
    let mut w = World::new(Server::Rc21);
    w.aligned_index(1);
    let old = move_driver(&mut w, "renamed");
    let hosts = ["pi", "claude", "codex"];
    for host in hosts {
        bundle(&w, "install", host).exits(0);
    }
    w.run(["doctor"]).exits(0);
    let mut settings = read(&w, SETTINGS[0].1);
    settings["hooks"]["Stop"][0]["hooks"][0]["timeout"] = 99.into();
    w.write(w.home.join(SETTINGS[0].1), settings.to_string());

    w.remove(old);
    w.driver = support::driver().into();
    for host in hosts {
        let doctor = w.run(["doctor"]);
        doctor.exits(1).says("which is gone");
        assert!(doctor.next().unwrap().ends_with(host));
        w.next(&doctor).run().exits(0).says("updated");
    }
    w.run(["doctor"]).exits(0);
    let groups = read(&w, SETTINGS[0].1)["hooks"]["Stop"].take();
    assert!(groups[1].is_null() && groups[0]["hooks"][0]["timeout"] == 99);
}

#[test]
fn an_outdated_matcher_is_noticed_and_removed_from_our_handler_alone() {
    let w = World::new(Server::Rc21);
    w.aligned_index(1);
    let file = SETTINGS[1].1;
    bundle(&w, "install", "codex").exits(0);
    let current = read(&w, file);
    let mut old = current.clone();
    old["hooks"]["PostToolUse"][0]["matcher"] = "apply_patch|Bash".into();
    w.write(w.home.join(file), old.to_string());
    w.run(["doctor"]).says("bundle install --host codex");
    bundle(&w, "install", "codex").exits(0).says("updated");
    assert_eq!(read(&w, file), current);

    let theirs = json!({"type": "command", "command": "lint"});
    let handlers = old["hooks"]["PostToolUse"][0]["hooks"].as_array_mut();
    handlers.unwrap().push(theirs.clone());
    w.write(w.home.join(file), old.to_string());
    bundle(&w, "install", "codex").exits(0);
    let expected = json!([
        {"hooks": [theirs], "matcher": "apply_patch|Bash"},
        current["hooks"]["PostToolUse"][0],
    ]);
    assert_eq!(read(&w, file)["hooks"]["PostToolUse"], expected);
}

#[test]
fn a_read_only_file_is_left_alone() {
    for (host, file) in SETTINGS {
        for verb in ["install", "uninstall"] {
            let w = World::new(Server::Rc21);
            let file = w.home.join(file);
            match verb {
                "install" => w.write(&file, "{}"),
                _ => drop(bundle(&w, "install", host)),
            }
            let mut permissions = file.metadata().unwrap().permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&file, permissions).unwrap();
            let before = home_files(&w);
            bundle(&w, verb, host).exits(3).says("read-only");
            assert_eq!(home_files(&w), before);
        }
    }
}

#[test]
fn a_hard_link_sees_each_change() {
    let w = World::new(Server::Rc21);
    let file = w.home.join(SETTINGS[0].1);
    w.write(&file, "{}");
    let other = w.root.join("dotfiles.json");
    std::fs::hard_link(&file, &other).unwrap();
    bundle(&w, "install", "claude").exits(0);
    assert!(w.read(&other).contains("PostToolUseFailure"));
    bundle(&w, "uninstall", "claude").exits(0);
    assert_eq!(w.read(&other), "{}\n");
    assert!(file.exists() || cfg!(windows));
}

#[test]
fn hooks_that_are_switched_off_are_reported() {
    let w = World::new(Server::Rc21);
    let folder = w.root.join("elsewhere");
    w.set_env("CLAUDE_CONFIG_DIR", &folder);
    w.write(folder.join("settings.json"), r#"{"disableAllHooks": true}"#);
    bundle(&w, "install", "claude")
        .exits(0)
        .says("disableAllHooks");
    w.run(["doctor"])
        .says("warn claude: ")
        .says("disableAllHooks");
}

#[test]
fn files_that_someone_else_wrote_are_kept() {
    let w = World::new(Server::Rc21);
    let skill = w.home.join(".claude/skills/aoci/SKILL.md");
    bundle(&w, "install", "claude").exits(0);
    w.append(&skill, "Mine.\n");
    for verb in ["install", "uninstall"] {
        bundle(&w, verb, "claude").exits(0).says("kept ");
        assert!(w.read(&skill).ends_with("Mine.\n"));
    }

    let mine = w.home.join(".pi/agent/extensions/aoci-driver/lib/mine.js");
    w.write(&mine, "");
    bundle(&w, "install", "pi").exits(2).says("did not write");
    w.remove(mine.parent().unwrap());
    bundle(&w, "install", "pi").exits(0);
    w.write(&mine, "");
    bundle(&w, "uninstall", "pi").exits(0).says("kept ");
    assert!(mine.exists() && !mine.with_file_name("pi.js").exists());
}

#[test]
fn only_dsh_has_profiles() {
    let w = World::new(Server::Rc21);
    let run = w.run(["bundle", "install", "--host", "pi", "--profile", "web"]);
    run.exits(2).says("only DSH has profiles");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn a_linked_private_file_stays_linked_and_private() {
        let w = World::new(Server::Rc21);
        let real = w.scratch("dotfiles.json", "{}");
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        let link = w.home.join(".claude/settings.json");
        std::fs::create_dir(link.parent().unwrap()).unwrap();
        symlink(&real, &link).unwrap();
        for (verb, has_hooks) in [("install", true), ("uninstall", false)] {
            bundle(&w, verb, "claude").exits(0);
            assert!(link.is_symlink() && w.read(&real).contains("hooks") == has_hooks);
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }

    /// As root, the home folder is first given to another user. Anyone else checks the files as their own.
    #[test]
    fn every_file_belongs_to_the_owner_of_the_home_folder() {
        let w = World::new(Server::Rc21);
        let existing = w.home.join(SETTINGS[0].1);
        w.write(&existing, "{}");
        if existing.metadata().unwrap().uid() == 0 {
            for path in [&*w.home, existing.parent().unwrap(), &existing] {
                chown(path, Some(1234), Some(5678)).unwrap();
            }
        }
        let owner = |path: &std::path::Path| {
            let metadata = path.metadata().unwrap();
            (metadata.uid(), metadata.gid())
        };
        for (host, folder) in [("claude", ".claude"), ("codex", ".codex"), ("pi", ".pi")] {
            bundle(&w, "install", host).exits(0);
            for entry in walkdir::WalkDir::new(w.home.join(folder)) {
                let path = entry.unwrap().into_path();
                assert_eq!(owner(&path), owner(w.home.as_ref()), "{path:?}");
            }
        }
    }

    #[test]
    fn every_host_is_given_the_link_and_not_the_versioned_folder() {
        for is_on_path in [true, false] {
            let mut w = World::new(Server::Rc21);
            let versioned = move_driver(&mut w, "aoci-driver-1.0");
            let link = w.root.join("links/aoci-driver");
            std::fs::create_dir(link.parent().unwrap()).unwrap();
            symlink(&versioned, &link).unwrap();
            if is_on_path {
                w.set_env("PATH", link.parent().unwrap());
            } else {
                w.driver = link.clone();
            }
            for host in ["claude", "codex", "pi"] {
                bundle(&w, "install", host).exits(0).says(&link);
            }
            let mut naming_the_link = 0;
            for (path, bytes, _) in home_files(&w) {
                let text = String::from_utf8_lossy(&bytes);
                assert!(!text.contains("aoci-driver-1.0"), "{path:?}");
                naming_the_link += usize::from(text.contains(link.as_str()));
            }
            // Two settings files, two skills and Pi's record.
            assert_eq!(naming_the_link, 5);
        }
    }

    #[test]
    fn a_link_that_leads_nowhere_is_left_alone() {
        let w = World::new(Server::Rc21);
        let link = w.home.join(".claude/settings.json");
        std::fs::create_dir(link.parent().unwrap()).unwrap();
        symlink("unmounted/settings.json", &link).unwrap();
        bundle(&w, "install", "claude")
            .exits(3)
            .says("cannot follow the link");
        assert!(link.is_symlink());
    }

    /// Runs Codex's command as a host does, and again with a driver that is too old for it.
    fn the_command_runs(key: &str, shell: &str, flag: &str) {
        let mut w = World::new(Server::Rc21);
        w.aligned_index(1);
        let driver = move_driver(&mut w, "aoci-driver");
        bundle(&w, "install", "codex").exits(0);
        let command = read(&w, SETTINGS[1].1)["hooks"]["SessionStart"][0]["hooks"][0][key].take();
        let event = json!({"hook_event_name": "SessionStart", "session_id": "1", "cwd": w.repo});
        let run = || {
            let shell = w.program(shell, [flag, command.as_str().unwrap()]);
            shell.stdin(event.to_string()).run()
        };
        assert!(run().exits(0).json()["hookSpecificOutput"].is_object());
        w.remove(&driver);
        symlink("/bin/sh", &driver).unwrap();
        assert_eq!(run().exits(0).stdout, "");
    }

    #[test]
    fn the_command_runs_in_a_posix_shell() {
        the_command_runs("command", "sh", "-c");
    }

    #[test]
    #[ignore = "needs PowerShell"]
    fn with_pwsh_the_windows_command_runs() {
        let named = std::env::var("AOCI_DRIVER_TEST_POWERSHELL");
        the_command_runs(
            "commandWindows",
            named.as_deref().unwrap_or("pwsh"),
            "-Command",
        );
    }
}

#[test]
fn an_uninstall_without_a_host_tells_of_the_one_that_is_set_up() {
    let w = World::new(Server::Rc21);
    bundle(&w, "install", "claude").exits(0);
    w.run(["bundle", "uninstall"])
        .exits(0)
        .says("add --host claude");
}
