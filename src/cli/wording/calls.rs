//! The replies of `call` and `steps`.

use serde_json::json;

use crate::aoci::{Reply, overview};
use crate::base::{Error, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::steps::{self, Step};

/// Runs `steps` and reports what they answered. Replies that came before a fault are kept.
pub fn report(ctx: &Context, steps: &[Step]) -> Result<Report> {
    let mut replies = Vec::new();
    let outcome = steps::run(
        ctx.audited()?,
        &ctx.write_lock()?,
        steps,
        |number, reply| {
            replies.push((number, reply));
            Ok(())
        },
    );
    let Some((number, last)) = replies.last() else {
        outcome?;
        return Err(Error::usage(Status::BadSteps, "there is no step to run"));
    };
    if outcome.is_ok() && replies.len() == 1 && steps.len() == 1 {
        return Ok(single(ctx, last));
    }
    let mut report = ctx.or_error(outcome.map(|()| match last.failure() {
        None => Report::done(
            Status::Ok,
            format!("ran {}", text::count(steps.len(), "step")),
        ),
        Some(status) => Report::no(
            status,
            format!(
                "stopped at step {number} of {}: {}",
                steps.len(),
                outcome_of(last)
            ),
        ),
    }));
    let mut results = Vec::new();
    for (number, reply) in &replies {
        report = report.line(format!("=== step {number}: {} ===", outcome_of(reply)));
        report = report.block(&reply.text);
        // Only JSON has room for a second copy of a whole index.
        if ctx.flags.json {
            let status = reply.failure().unwrap_or(Status::Ok);
            let fields = reply.fields();
            results.push(json!({"step": number, "tool": reply.tool, "status": status, "reply": fields, "text": reply.text}));
        }
    }
    Ok(report.field("steps", results))
}

fn single(ctx: &Context, reply: &Reply) -> Report {
    let mut report = match reply.failure() {
        Some(status) => Report::no(status, outcome_of(reply)),
        None => Report::done(Status::Ok, outcome_of(reply)),
    };
    if reply.tool == overview::TOOL && reply.next_cursor().is_some() {
        ctx.note("this is one chunk of several; the preset fetches them all");
        report = report.next(Next::driver(["preset", "overview"]));
    }
    report
        .block(&reply.text)
        .field("tool", &reply.tool)
        .field("reply", reply.fields())
}

/// `aoci_maintain: blocked`.
pub fn outcome_of(reply: &Reply) -> String {
    let status = reply.failure().unwrap_or(Status::Ok).to_string();
    format!("{}: {}", reply.tool, status.replace('_', " "))
}
