//! What a hook adds to a tool call, a prompt and the end of a turn.

use std::fs::File;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::trees;
use crate::Options;
use crate::support::{Cmd, Server, World};

const ROUNDS: usize = 41;

/// How long a command takes whose output must hold `expected`.
fn time(w: &World, command: Cmd, input: &str, expected: &str) -> Duration {
    // The harness's own threads would add a millisecond.
    let input = File::open(w.scratch("input.json", input)).unwrap();
    let mut command = command.into_command();
    let start = Instant::now();
    let output = command.stdin(input).output().unwrap();
    let taken = start.elapsed();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && printed.contains(expected),
        "{command:?}: {printed}"
    );
    taken
}

pub fn measure(_: &Options) {
    let w = trees::made_up(Server::Real, 5000);
    trees::change(&w);
    let node = which::which("node").expect("Node is the yardstick");
    // The last file is the worst case for a search.
    let file = "src/m99/f4999.rs";
    let mut times = [const { Vec::new() }; 6];
    for round in 0..ROUNDS {
        // Each round is a new agent, so that every event does all its work.
        let hook = |name: &str, mut event: Value, expected| {
            event["hook_event_name"] = name.into();
            event["session_id"] = round.to_string().into();
            event["cwd"] = w.repo.as_str().into();
            time(&w, w.cmd(["hook"]), &event.to_string(), expected)
        };
        let prompt = hook(
            "UserPromptSubmit",
            json!({"prompt": "Mend f0123.rs"}),
            "f0123.rs[",
        );
        let read = json!({"tool_name": "Read", "tool_input": {"file_path": w.path(file)}});
        let entry = hook("PostToolUse", read, "f4999.rs[");
        let node = time(&w, w.program(node.to_str().unwrap(), ["-e", "0"]), "", "");
        w.append("src/m98/f4949.rs", "\n");
        let make = json!({"tool_name": "Bash", "tool_input": {"command": "make"}});
        let shell = hook("PostToolUse", make, "");
        let stop = hook("Stop", json!({}), "1 file changed");
        let status = time(&w, w.cmd(["status"]), "", "drift");
        for (all, time) in times
            .iter_mut()
            .zip([prompt, entry, shell, node, stop, status])
        {
            all.push(time);
        }
    }
    let [prompt, entry, shell, node, stop, status] = times.map(|mut all| {
        all.sort();
        [all[0], all[ROUNDS / 2]].map(|time| time.as_secs_f64() * 1000.0)
    });
    println!("\n### Hooks on 5,000 files\n");
    println!("| Event | Least | Median | Against | Least | Median | Ratio of the least |");
    println!("|---|--:|--:|---|--:|--:|--:|");
    for (event, [least, median], other, [others_least, others_median]) in [
        ("PostToolUse Read", entry, "node -e 0", node),
        ("PostToolUse Bash", shell, "node -e 0", node),
        ("Stop", stop, "status", status),
        ("UserPromptSubmit", prompt, "status", status),
    ] {
        let ratio = least / others_least;
        println!(
            "| `{event}` | {least:.1} ms | {median:.1} ms | `{other}` | {others_least:.1} ms | {others_median:.1} ms | {ratio:.2} |"
        );
    }
}
