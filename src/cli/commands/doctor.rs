//! `doctor`.

use crate::base::error::Result;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::hosts::dsh::health;
use crate::setup::doctor as checkup;
use crate::setup::doctor::Level;

/// Check aoci, Git, the repository, the state folders, the settings and the DSH bundle, with a fix for each failure
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(ctx: &Context, _args: Args) -> Result<Report> {
    let mut checks = checkup::all(ctx);
    checks.extend(health::checks(ctx));
    let failed: Vec<_> = checks
        .iter()
        .filter(|check| check.level == Level::Fail)
        .collect();
    let mut report = match failed.len() {
        0 => Report::done(Status::Healthy, "no problems found"),
        n => Report::no(
            Status::Unhealthy,
            format!("{} found", text::count(n, "problem")),
        ),
    };
    for check in &checks {
        let level = format!("{:?}", check.level).to_lowercase();
        let command = check
            .next
            .iter()
            .map(|next| format!("fix: {}", ctx.spell(next)));
        report = report
            .line(format!("{level:<5}{}: {}", check.name, check.message))
            .lines(
                check
                    .advice
                    .iter()
                    .cloned()
                    .chain(command)
                    .map(|line| format!("       {line}")),
            );
    }
    let with_fix = |check: &checkup::Check| {
        let mut object = serde_json::json!(check);
        object["fix"] = check.next.as_ref().map(|next| ctx.spell(next)).into();
        object
    };
    Ok(report
        .next(failed.first().and_then(|check| check.next.clone()))
        .field("checks", checks.iter().map(with_fix).collect::<Vec<_>>()))
}
