//! `guide`.

use crate::support::{Server, World, driver};

/// DSH's pruner leaves a result of this many characters whole.
const NEVER_PRUNED: usize = 8_192;

#[test]
fn the_guide_needs_no_aoci_and_no_repository() {
    let w = World::new(Server::Rc21);
    w.unset_env("AOCI_BIN");
    let run = w.cmd(["guide"]).cwd(&w.home).run();
    run.exits(0)
        .says("## Loading")
        .says("## Maintaining")
        .says("### With subagents")
        .never_says("%");
    assert_eq!(run.next(), None);
    assert!(run.stdout.len() <= NEVER_PRUNED);
}

#[test]
fn it_names_the_verdict_that_ends_the_work_on_chosen_paths() {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(2);
    w.append(&files[0], "// older\n");
    let run = w.run(["preset", "maintain", &files[1]]);
    let (verdict, _) = run.exits(0).first_line().split_once(' ').unwrap();
    w.run(["guide"])
        .says("`aoci-driver preset maintain PATH`")
        .says(format!("ends with `{verdict}`"));
}

#[test]
fn the_samples_follow_the_shell() {
    let w = World::new(Server::Rc21);
    let guide = |shell| w.cmd(["guide"]).env("AOCI_DRIVER_SHELL", shell).run();
    guide("posix")
        .says("<<'END'")
        .says("tools.bash(")
        .never_says("'@ |");
    guide("powershell")
        .says("'@ | aoci-driver")
        .says("tools.pwsh(")
        .never_says("<<'END'");
}

#[test]
fn the_path_is_given_only_when_the_name_does_not_lead_to_it() {
    let w = World::new(Server::Rc21);
    w.cmd(["guide"])
        .env("PATH", &w.home)
        .run()
        .says("Always type `");
    w.cmd(["guide"])
        .env("PATH", driver().parent().unwrap())
        .run()
        .exits(0)
        .never_says("Always type");
}

#[test]
fn the_setting_load_decides_how_an_agent_starts() {
    let w = World::new(Server::Rc21);
    let starts = || {
        let run = w.run(["guide"]);
        let (core, _) = run.exits(0).stdout.split_once("## Output").unwrap();
        let is_told = |command: &&str| core.contains(&format!("run `aoci-driver {command}"));
        Vec::from_iter(["preset overview", "brief"].into_iter().filter(is_told))
    };
    w.write("aoci.txt", "");
    w.write("aoci.code.txt", "x".repeat(300_000));
    assert_eq!(starts(), ["preset overview", "brief"]);
    w.run(["guide"]).says("As a subagent");
    w.append("aoci.code.txt", "x");
    assert_eq!(starts(), ["brief"]);

    w.write(w.dsh_home.join("aoci-driver.json"), r#"{"load": "whole"}"#);
    assert_eq!(starts(), ["preset overview"]);
    w.remove("aoci.code.txt");
    w.set_env("AOCI_DRIVER_LOAD", "brief");
    assert_eq!(starts(), ["brief"]);
    w.set_env("AOCI_DRIVER_LOAD", "short");
    w.run(["brief", "task"])
        .exits(2)
        .says("AOCI_DRIVER_LOAD is \"short\", but must be whole or brief or auto");
}
