//! Where the global options are shown.

use crate::support::{Server, World};

#[test]
fn a_commands_help_points_to_the_global_options() {
    let w = World::new(Server::Rc21);
    for (command, own) in [
        ("brief --help", "--budget"),
        ("help attest", "--mastery"),
        ("preset overview -h", "--from-files"),
        ("submit --help", "keep"),
    ] {
        w.run(command.split(' '))
            .exits(0)
            .says(own)
            .says("`aoci-driver --help` lists them")
            .never_says("--time-budget");
    }
    w.run(["--help"]).says("--time-budget").says("--state-dir");
    let completions = w.run(["completions", "fish"]).stdout;
    let offers = |line: &str| line.contains("subcommand brief") && line.contains("time-budget");
    assert!(completions.lines().any(offers));
}

#[test]
fn a_global_option_parses_anywhere() {
    let w = World::new(Server::Rc21);
    for command in [
        "--json projects list",
        "projects --json list",
        "projects list --json",
    ] {
        assert_eq!(w.run(command.split(' ')).json()["status"], "listed");
    }
}
