//! `hook`, with events in the shape that Claude Code and Codex document. `tests/dsh` has the real hosts.

mod authors;
mod guards;
mod readers;
mod replies;
mod turns;
mod workspaces;

use crate::support::{Cmd, Server, World};
use camino::Utf8Path;
use serde_json::{Value, json};

/// An aligned index of `count` files.
fn indexed(count: usize) -> (World, Vec<String>) {
    let w = World::new(Server::Rc21);
    let files = w.aligned_index(count);
    (w, files)
}

/// One conversation in a host.
struct Session<'a> {
    w: &'a World,
    /// What each of its events has.
    common: Value,
}

impl<'a> Session<'a> {
    fn new(w: &'a World, id: &str) -> Self {
        let common = json!({
            "session_id": id, "cwd": w.repo, "transcript_path": null, "permission_mode": "default",
        });
        Self { w, common }
    }

    fn with(&self, field: &str, value: impl Into<Value>) -> Self {
        let mut common = self.common.clone();
        common[field] = value.into();
        Self { common, w: self.w }
    }

    fn event(&self, name: &str, mut fields: Value) -> Value {
        let common = self.common.as_object().unwrap().clone();
        fields.as_object_mut().unwrap().extend(common);
        fields["hook_event_name"] = name.into();
        fields
    }

    /// Only the event says where the agent is.
    fn cmd(&self, name: &str, fields: Value) -> Cmd<'a> {
        let event = self.event(name, fields).to_string();
        self.w.cmd(["hook"]).cwd(&self.w.home).stdin(event)
    }

    /// The text for the agent, which is empty if there is no reply. Every reply must have its event's shape.
    #[track_caller]
    fn send(&self, name: &str, fields: Value) -> String {
        let run = self.cmd(name, fields).run();
        assert_eq!(run.exits(0).stderr, "");
        if run.stdout.is_empty() {
            return String::new();
        }
        assert!(run.stdout.is_ascii() && run.stdout.lines().count() == 1);
        let reply = run.json();
        let text = match name {
            "Stop" => &reply["reason"],
            _ => &reply["hookSpecificOutput"]["additionalContext"],
        };
        let shape = match name {
            "Stop" => json!({"decision": "block", "reason": text}),
            _ => json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}),
        };
        assert_eq!(reply, shape);
        let text = text.as_str().unwrap();
        // Claude Code's cap is 10,000 characters. Codex's is 2,500 tokens, here at only three bytes each.
        assert!((1..=7_500).contains(&text.len()), "{}", text.len());
        let driver = self.w.driver.as_str().replace('\\', "/");
        text.replace(&driver, "aoci-driver")
    }

    fn start(&self, source: &str) -> String {
        self.send("SessionStart", json!({"source": source}))
    }

    fn prompt(&self, prompt: &str) -> String {
        self.send("UserPromptSubmit", json!({"prompt": prompt}))
    }

    fn tool(&self, name: &str, input: Value) -> String {
        let call = json!({"tool_name": name, "tool_input": input, "tool_response": {}, "tool_use_id": "1"});
        self.send("PostToolUse", call)
    }

    fn read(&self, path: &str) -> String {
        self.tool("Read", json!({"file_path": self.w.path(path)}))
    }

    /// Changes a file with the host's editing tool.
    fn edit(&self, path: impl AsRef<Utf8Path>) -> String {
        let path = self.w.path(path);
        self.w.append(&path, "// edited\n");
        self.tool("Edit", json!({"file_path": path}))
    }

    /// Reports a shell command, whose effect the test has just brought about.
    fn ran(&self, command: &str) -> String {
        let reply = self.tool("Bash", json!({"command": command}));
        // A file's time lags the clock by up to a tick, so the next write could seem to be the command's.
        std::thread::sleep(std::time::Duration::from_millis(20));
        reply
    }

    /// Runs Git as the agent's shell command.
    fn git(&self, arguments: &str) {
        self.w.git(arguments.split(' '));
        self.ran(&format!("git {arguments}"));
    }

    fn stop(&self) -> String {
        let fields = json!({"stop_hook_active": false, "last_assistant_message": "Done."});
        self.send("Stop", fields)
    }

    /// Whether each of the four uses has something to say, in a turn that reads and changes `file`.
    fn uses(&self, file: &str) -> [bool; 4] {
        let start = self.start("startup");
        let brief = self.prompt(file);
        let entry = self.read(file);
        self.w.append(file, "// edited\n");
        self.ran("make");
        [start, brief, entry, self.stop()].map(|text| !text.is_empty())
    }
}

/// The files that a send-back lists, each as `KIND: PATH`.
fn named(reason: &str) -> Vec<&str> {
    let is_prose = |line: &&str| {
        ["AOCI ", "If ", "next: "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    reason.lines().filter(|line| !is_prose(line)).collect()
}

/// The commands of a send-back.
fn commands(reason: &str) -> Vec<&str> {
    reason
        .lines()
        .filter_map(|line| line.strip_prefix("next: "))
        .collect()
}

fn stale(path: &str) -> String {
    format!("stale: {path}")
}

/// What `doctor` says of the last failure.
fn failure(w: &World) -> String {
    let report = w.run(["doctor", "--json"]).json();
    let mut checks = report["checks"].as_array().unwrap().iter();
    let check = checks.find(|check| check["name"] == "hook");
    check.map_or(String::new(), |check| check["message"].to_string())
}
