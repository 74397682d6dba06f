//! `runs`: this repository's history.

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
    let headline = match runs.len() {
        0 => "no runs are recorded for this repository".to_owned(),
        n => format!("{}, oldest first", text::count(n, "run")),
    };
    Ok(Report::done(Status::Listed, headline)
        .lines(runs.iter().map(describe))
        .field("runs", runs))
}

/// An event or a run as one line.
pub fn describe(record: &serde_json::Value) -> String {
    // Events and runs have different names for the same columns.
    let first_of = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| record[key].as_str().filter(|text| !text.is_empty()))
    };
    let outcome = record["ok"]
        .as_bool()
        .map(|ok| if ok { "ok" } else { "failed" });
    let agent = first_of(&["session", "sessionId"]).map(|agent| format!("[{agent}]"));
    let columns = [
        first_of(&["ts"]),
        first_of(&["action", "kind"]),
        outcome.or(first_of(&["state"])),
        first_of(&["detail", "message"]),
        agent.as_deref(),
    ];
    Vec::from_iter(columns.into_iter().flatten()).join("  ")
}
