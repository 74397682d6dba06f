//! `bundle install` and `bundle uninstall`, against a stand-in for DSH's command line.

use std::os::unix::fs::symlink;

use camino::Utf8PathBuf;

use crate::support::{Server, World, driver, sha256};

/// A world whose PATH has the stand-in, and no real DSH.
pub fn with_dsh() -> World {
    let w = World::new(Server::Rc21);
    symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bundle/dsh.sh"),
        w.home.join("dsh"),
    )
    .unwrap();
    w.set_env("PATH", format!("{}:/usr/bin:/bin", w.home));
    w
}

pub fn copy(w: &World) -> Utf8PathBuf {
    w.dsh_home.join("aoci-driver/bundle")
}

fn dsh_calls(w: &World) -> String {
    w.scrub(std::fs::read_to_string(w.dsh_home.join("calls")).unwrap_or_default())
}

fn write_preset(w: &World, edit: &str) -> Utf8PathBuf {
    let folder = w.dsh_home.join(".agent-presets/aoci-ptc");
    let stamped = format!(
        "# Written by dsh-aoci-driver, sha256 {}\n[]\n",
        sha256("[]\n")
    );
    w.write(folder.join("preset.yml"), &stamped);
    w.write(folder.join("agent.cordis.yml"), stamped + edit);
    folder
}

#[test]
fn installing_twice_adds_once_and_an_upgrade_needs_no_pnpm() {
    let w = with_dsh();
    let install = || w.run(["bundle", "install"]);
    install()
        .exits(0)
        .says("installed the bundle in profile web; restart DSH");
    assert_eq!(
        w.read(copy(&w).join("driver-path.txt")).trim(),
        driver().canonicalize_utf8().unwrap()
    );
    install().exits(0).says("already installed");
    w.write(copy(&w).join("lib/index.js"), "// an older release");
    install().exits(0).says("updated the bundle");
    assert!(
        w.read(copy(&w).join("lib/index.js"))
            .contains("export function apply")
    );

    let calls = dsh_calls(&w);
    assert_eq!(
        calls
            .matches("plugin --profile web add link:[ROOT]")
            .count(),
        1,
        "{calls}"
    );
    assert_eq!(
        calls.matches("--profile web --dump-config").count(),
        3,
        "{calls}"
    );
}

#[test]
fn the_files_go_with_the_last_profile() {
    let w = with_dsh();
    w.run(["bundle", "install"]).exits(0);
    w.cmd(["bundle", "install"])
        .env("DSH_PROFILE", "headless")
        .run()
        .exits(0)
        .says("profile headless");
    let preset = write_preset(&w, "");

    w.run(["bundle", "uninstall"])
        .exits(0)
        .says("removed the bundle from profile web")
        .says("its files for: headless");
    assert!(copy(&w).exists() && preset.exists());
    w.run(["bundle", "uninstall", "--profile", "headless"])
        .exits(0);
    assert!(!copy(&w).exists() && !preset.exists());
    w.run(["bundle", "uninstall"])
        .exits(0)
        .says("not installed in profile web");
}

#[test]
fn an_edited_preset_stays_whole() {
    let w = with_dsh();
    w.run(["bundle", "install"]).exits(0);
    let preset = write_preset(&w, "# mine\n");
    w.run(["bundle", "uninstall"])
        .exits(0)
        .says("aoci-ptc, which was edited");
    assert_eq!(preset.read_dir().unwrap().count(), 2);
}

#[test]
fn the_desktop_profile_gets_steps_and_no_dsh_call() {
    let w = with_dsh();
    w.write(w.dsh_home.join("profiles/desktop/package.json"), "{}");
    let steps = w.run(["bundle", "install"]);
    insta::assert_snapshot!(steps);
    assert_eq!(dsh_calls(&w), "");

    let by_hand = ["plugin", "--profile", "desktop", "add", copy(&w).as_str()].map(String::from);
    w.program(w.home.join("dsh"), by_hand).run().exits(0);
    w.run(["bundle", "install", "--profile", "Desktop"])
        .exits(0)
        .says("already installed in profile desktop");
    w.run(["bundle", "uninstall"])
        .exits(0)
        .says("dsh plugin --profile desktop remove dsh-aoci-driver");
    assert!(copy(&w).exists());
    assert_eq!(dsh_calls(&w).lines().count(), 1);
}

#[test]
fn a_mistyped_profile_is_not_created() {
    let w = with_dsh();
    w.run(["bundle", "install", "--profile", "wbe"])
        .exits(2)
        .says("no profile \"wbe\"")
        .says("Did you mean web?");
    w.run(["bundle", "install", "--profile", "../web"]).exits(2);
    assert!(!copy(&w).exists());
}

#[test]
fn a_bundle_that_dsh_would_not_load_is_a_no() {
    let w = with_dsh();
    let install = |row| w.cmd(["bundle", "install"]).env("FAKE_ROW", row).run();
    install("")
        .exits(1)
        .says("the composed configuration lacks it");
    install("- id: aoci-driver\n  disabled: true\n")
        .exits(1)
        .says("a patch disables it");
    w.write(
        w.dsh_home.join("profiles/web/package.json"),
        r#"{"dependencies": {"dsh-aoci-driver": "link:x"}}"#,
    );
    w.run(["bundle", "install"])
        .exits(1)
        .says("Switch it on in DSH's Plugins page");
}

#[test]
fn a_failure_of_dsh_is_shown_and_removes_nothing() {
    let w = with_dsh();
    w.run(["bundle", "install"]).exits(0);
    let failed = w
        .cmd(["bundle", "uninstall"])
        .env("FAKE_FAILURE", "1")
        .run();
    failed
        .exits(3)
        .says("ERR_PNPM_EXAMPLE no space left")
        .says("dsh: pnpm failed");
    assert!(copy(&w).exists());
}

#[test]
fn without_dsh_the_command_to_run_is_given() {
    let w = World::new(Server::Rc21);
    insta::assert_snapshot!(w.cmd(["bundle", "install"]).env("PATH", &w.home).run());
    assert!(copy(&w).join("package.json").exists());
}

#[test]
fn a_damaged_profile_is_named() {
    let w = with_dsh();
    w.write(w.dsh_home.join("profiles/web/package.json"), "{");
    w.run(["bundle", "install"])
        .exits(2)
        .says("profiles/web/package.json is not valid JSON");
}

#[test]
fn doctor_checks_the_installed_bundle() {
    let w = with_dsh();
    w.aligned_index(1);
    w.write(w.dsh_home.join("profiles/web/package.json"), "{}");
    w.run(["doctor"])
        .exits(0)
        .says("warn bundle: not installed");
    w.run(["bundle", "install"]).exits(0);
    w.write(copy(&w).join("lib/index.js"), "// an older release");
    let outdated = w.run(["doctor"]);
    w.next(
        outdated
            .exits(1)
            .says("its files are not those of this aoci-driver"),
    )
    .run()
    .exits(0);
    w.run(["doctor"])
        .exits(0)
        .says("bundle: current in profile web");
}
