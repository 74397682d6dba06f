//! Checks what the user docs promise of output and settings, by `fixtures/outputs.txt` and `fixtures/settings.txt`.
//!
//! | Line | Means |
//! |---|---|
//! | `= SCENE` | Start in a new world with this scene, or with none for `empty` |
//! | `+ PATH TEXT`, `- PATH` | Add a line to a file, or remove the file |
//! | `< TEXT` | A line of the next command's standard input |
//! | `$ NAME=VALUE… WORD…` | Run the driver with `--json` |
//! | `> EXIT STATUS` | Its exit code and `status` |
//! | `: PATH:TYPE…` | Members that it has. More may be added, and a `null` may gain a value |
//! | `~ TEXT` | Text that it prints |

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    fixture,
    scene::{fill, planted},
};
use crate::support::{Run, Server, World};

#[test]
fn exit_codes_statuses_and_json_members_are_kept() {
    replay("outputs");
}

#[test]
fn variables_and_file_keys_keep_their_effect() {
    replay("settings");
}

fn replay(name: &str) {
    let mut w = World::new(Server::Rc21);
    let (mut input, mut last) = (String::new(), None);
    let mut breaks = Vec::new();
    for (at, line) in fixture(name).lines().enumerate() {
        let (mark, rest) = line.split_once(' ').unwrap_or(("#", ""));
        match mark {
            "#" => {}
            "=" if rest == "empty" => w = World::new(Server::Rc21),
            "=" => w = planted("140a392", rest),
            "+" => add_line(&w, rest),
            "-" => w.remove(w.root.join(rest)),
            "<" => input += &format!("{rest}\n"),
            "$" => last = Some(run(&w, rest, std::mem::take(&mut input))),
            _ => {
                let run = last.as_ref().unwrap();
                let lost = unmet(run, mark, rest).join(" ");
                if !lost.is_empty() {
                    breaks.push(format!("{name}.txt:{}: expected {lost}\n{run}", at + 1));
                }
            }
        }
    }
    assert!(last.is_some(), "{name}.txt ran nothing");
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}

fn add_line(w: &World, path_and_text: &str) {
    let (path, text) = path_and_text.split_once(' ').unwrap();
    let path = w.root.join(path);
    let before = std::fs::read_to_string(&path).unwrap_or_default();
    w.write(path, format!("{before}{}\n", fill(w, text)));
}

fn run(w: &World, line: &str, input: String) -> Run {
    let mut command = w.cmd([""; 0]).stdin(input);
    for word in line.split(' ') {
        let word = word.replace("[ROOT]", w.root.as_str());
        command = match word.split_once('=') {
            Some((name, value)) if is_variable(name) => command.env(name, value),
            _ => command.args([word]),
        };
    }
    command.args(["--json"]).run()
}

fn is_variable(name: &str) -> bool {
    name.chars()
        .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
}

/// The parts of an expectation that `run` does not meet.
fn unmet<'a>(run: &Run, mark: &str, expected: &'a str) -> Vec<&'a str> {
    let json = run.json();
    let is_met = match mark {
        ">" => {
            let status = json["status"].as_str().unwrap_or_default();
            expected == format!("{} {status}", run.exit)
                && json["exit_code"] == run.exit
                && json["ok"] == (run.exit == 0)
                && json["message"].is_string()
                && json["text"].is_string()
                && json.get("next").is_some()
        }
        "~" => run.stdout.contains(expected),
        ":" => {
            let mut found = BTreeSet::new();
            list_members(&json, "", &mut found);
            let members = expected.split(' ');
            return members.filter(|member| !found.contains(*member)).collect();
        }
        _ => panic!("an unknown mark: {mark}"),
    };
    if is_met { Vec::new() } else { vec![expected] }
}

/// Adds `PATH:TYPE` for `value` and for everything in it.
fn list_members(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                list_members(item, &format!("{path}[]"), found);
            }
            "array"
        }
        Value::Object(members) => {
            for (name, member) in members {
                list_members(member, &format!("{path}.{name}"), found);
            }
            "object"
        }
    };
    let path = path.trim_start_matches('.');
    found.insert(format!("{path}:{kind}"));
    // A recorded null does not show the member's type, so any value meets it.
    found.insert(format!("{path}:null"));
}
