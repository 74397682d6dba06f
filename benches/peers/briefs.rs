//! The time and memory of `brief`, beside one `rg` search, and of lookups, beside aoci's own.

use std::time::{Duration, Instant};

use serde_json::json;

use super::meter::{self, Cost};
use super::trees;
use crate::Options;
use crate::support::{Cmd, Server, World};

const BRIEF: [&str; 2] = ["brief", "rename retries give up too early on Windows"];
const CACHE: &str = ".aoci/driver/brief.cache";

pub fn measure(options: &Options) {
    println!("\n### Briefs\n");
    println!("| Tree | `rg` | Warm | ÷ `rg` | Cold | Warm memory | Cold memory |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let indexed = trees::indexed(options);
    let origin = options.indexed.as_ref().and_then(|path| path.file_name());
    briefs(origin.unwrap_or("475 made-up files"), &indexed);
    briefs("500 made-up files", &trees::made_up(Server::Real, 500));
    briefs("5,000 made-up files", &trees::made_up(Server::Real, 5000));
    lookups(&indexed);
}

fn briefs(tree: &str, w: &World) {
    // The cache takes no file that has only just been written.
    std::thread::sleep(Duration::from_secs(3));
    let rg = which::which("rg").expect("ripgrep on PATH");
    let search = || {
        w.program(
            rg.to_str().unwrap(),
            ["--files-with-matches", "retries", "."],
        )
    };
    let warm = || w.cmd(BRIEF);
    let cold = || {
        w.remove(CACHE);
        warm()
    };
    warm().run().says("for this task");
    let [search_time, warm_time] = least(31, [&search, &warm]);
    let [cold_time] = least(7, [&cold]);
    let peak = |command: Cmd| {
        let mut cost = Cost::default();
        cost.run(command, 0).exits(0);
        meter::megabytes(cost.peak_kib)
    };
    println!(
        "| {tree} | {search_time:.1} ms | {warm_time:.1} ms | {:.1} | {cold_time:.0} ms | {} | {} |",
        warm_time / search_time,
        peak(warm()),
        peak(cold())
    );
}

fn lookups(w: &World) {
    println!("\n### Lookups\n");
    println!("| Command | From the files | Through aoci | Ratio |\n|---|--:|--:|--:|");
    let found = w.run(["search", "lock", "--json"]).json();
    let path = found["entries"][0]["path"].as_str().unwrap();
    for (command, word, tool, arguments) in [
        ("search", "lock", "search", json!({"keyword": "lock"})),
        ("entries", path, "get_entries", json!({"paths": [path]})),
    ] {
        let ours = || w.cmd([command, word]);
        let aocis = || w.cmd(["call", tool, &arguments.to_string()]);
        let [time, aocis_time] = least(3, [&ours, &aocis]);
        let ratio = time / aocis_time;
        println!("| `{command}` | {time:.1} ms | {aocis_time:.0} ms | {ratio:.4} |");
    }
}

/// The least milliseconds of each command. They take turns, so that a busy moment hits all alike.
fn least<'a, const N: usize>(rounds: usize, commands: [&dyn Fn() -> Cmd<'a>; N]) -> [f64; N] {
    let mut times = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (command, time) in commands.iter().zip(&mut times) {
            let mut command = command().into_command();
            let start = Instant::now();
            let output = command.output().unwrap();
            *time = time.min(start.elapsed().as_secs_f64() * 1000.0);
            assert!(output.status.success(), "{command:?}: {output:?}");
        }
    }
    times
}
