//! Every command, flag and enumerated value of `fixtures/commands.txt` is still accepted.

use super::fixture;
use crate::support::{Run, Server, World};

/// The words before `--help` are parsed, so a command is tried without being run.
fn parse(w: &World, line: &str) -> Run {
    w.cmd(line.split_whitespace()).args(["--help"]).run()
}

/// `--only=a|b` gives `--only=a` and `--only=b`.
fn each_value(line: &str) -> Vec<String> {
    let start = line.rfind([' ', '=']).map_or(0, |at| at + 1);
    let (head, values) = line.split_at(start);
    let lines = values.split('|').map(|value| format!("{head}{value}"));
    lines.collect()
}

#[test]
fn every_command_and_flag_is_accepted() {
    let w = World::new(Server::Rc21);
    let (mut command, mut global_flags) = (String::new(), String::new());
    let mut accepted = Vec::new();
    for line in fixture("commands").lines() {
        match line.strip_prefix("  ") {
            _ if line.starts_with('#') => {}
            Some(flag) if command == "*" => {
                accepted.extend(each_value(&format!("status {flag}")));
                global_flags += &format!(" {}", each_value(flag)[0]);
            }
            Some(flag) if command == "(mjs)" => accepted.extend(each_value(flag)),
            Some(flag) => accepted.extend(each_value(&format!("{command} {flag}"))),
            None if line == "*" || line == "(mjs)" => command = line.into(),
            None => {
                for form in each_value(line) {
                    accepted.push(format!("{form}{global_flags}"));
                    accepted.push(format!("{global_flags} {form}"));
                    command = form;
                }
            }
        }
    }
    assert!(accepted.len() > 200, "the fixture was misread");
    for line in accepted {
        parse(&w, &line).exits(0);
    }
    for flag in ["-h", "help", "-V", "--version"] {
        w.run([flag]).exits(0).says("aoci-driver");
    }
}

/// Without this, the test above would pass for any fixture once `--help` won over a fault.
#[test]
fn help_hides_no_fault_in_the_words_before_it() {
    let w = World::new(Server::Rc21);
    for line in [
        "absent",
        "preset absent",
        "verify operand",
        "verify --absent",
        "verify --format=absent",
        "verify --since",
        "verify --read-only=x",
        "completions absent",
        "--preset=absent",
    ] {
        parse(&w, line).exits(2);
    }
}
