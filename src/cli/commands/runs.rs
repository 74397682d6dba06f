//! `runs`.

use crate::base::{Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::store::Log;

/// Show this repository's recent builds, maintenances and checks, dsh-aoci's included
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many runs to show
    #[arg(long, value_name = "N", default_value_t = 15)]
    limit: usize,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let runs = ctx.history()?.recent(Log::Runs, args.limit)?;
    let verdict = match runs.len() {
        0 => "no runs are recorded for this repository".to_owned(),
        n => format!("{}, oldest first", text::count(n, "run")),
    };
    Ok(Report::done(Status::Listed, verdict)
        .lines(runs.iter().map(describe))
        .field("runs", runs))
}

/// An event or a run as one line.
pub fn describe(record: &serde_json::Value) -> String {
    let word = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| record[key].as_str().filter(|word| !word.is_empty()))
    };
    let outcome = record["ok"]
        .as_bool()
        .map(|ok| if ok { "ok" } else { "failed" });
    let agent = word(&["session", "sessionId"]).map(|agent| format!("[{agent}]"));
    let columns = [
        word(&["ts"]),
        word(&["action", "kind"]),
        outcome.or(word(&["state"])),
        word(&["detail", "message"]),
        agent.as_deref(),
    ];
    Vec::from_iter(columns.into_iter().flatten()).join("  ")
}
