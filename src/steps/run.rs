//! Runs steps in one server process, until one fails, and reports their replies.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::aoci::{Reply, Server, overview, update};
use crate::base::error::{Error, Exit, Result};
use crate::base::next::Next;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::steps::{Step, reference, schema};
use crate::store::history;
use crate::store::history::Action;
use crate::store::writer::Writer;

/// Calls a tool once, and records the call in the audit ledger.
pub fn call(ctx: &Context, server: &mut Server, tool: &str, arguments: Value) -> Result<Reply> {
    let outcome = server.call(tool, arguments);
    let exit = match &outcome {
        Ok(reply) => reply.failure().map_or(Exit::Done, |_| Exit::No),
        Err(error) => error.exit,
    };
    history::log(ctx, Action::Cognition, exit, tool);
    outcome
}

/// Runs `steps` and passes each reply on, with its step's number. A reply that is a no is the last.
pub fn run(
    ctx: &Context,
    steps: &[Step],
    mut each: impl FnMut(usize, Reply) -> Result<()>,
) -> Result<()> {
    let aoci = ctx.aoci()?;
    // Whatever can be refused beforehand is, so that a sequence does not stop halfway through its writes.
    steps.iter().try_for_each(|step| aoci.permit(&step.tool))?;
    // Where our folder cannot be written aoci cannot write either, and says so itself.
    let writes = steps
        .iter()
        .any(|step| [update::TOOL, update::REMOVE_TOOL].contains(&step.tool.as_str()));
    let can_lock = || ctx.workspace().is_ok_and(|dir| files::writable(&dir));
    let _writer = (writes && can_lock())
        .then(|| Writer::wait(ctx))
        .transpose()?;
    let mut server = aoci.serve()?;
    if steps.len() > 1 {
        let tools = server.tools()?;
        steps
            .iter()
            .try_for_each(|step| schema::check_names(tools, step))?;
    }
    let mut replies = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let mut arguments =
            reference::resolve(&step.args, &steps[..index], &replies).map_err(|problem| {
                Error::usage(
                    Status::BadReference,
                    format!("step {} {problem}", index + 1),
                )
            })?;
        let mut fields = json!({});
        let mut cursors = HashSet::new();
        loop {
            let reply = call_or_suggest(ctx, &mut server, step, arguments.clone())?;
            let (failed, cursor) = (reply.failure().is_some(), next_cursor(&reply));
            if let (Some(all), Value::Object(latest)) = (fields.as_object_mut(), reply.fields()) {
                all.extend(latest);
            }
            each(index + 1, reply)?;
            match cursor.filter(|_| step.follow) {
                _ if failed => return Ok(()),
                None => break,
                Some(cursor) if cursors.insert(cursor.clone()) => {
                    arguments = continuing(arguments, cursor)
                }
                Some(_) => {
                    return Err(Error::unusable(
                        Status::BadReply,
                        format!("{} gave one cursor twice", step.tool),
                    ));
                }
            }
        }
        replies.push(fields);
    }
    Ok(())
}

/// The list of tools is asked for only after a refusal, so a call that succeeds costs no more than itself.
fn call_or_suggest(
    ctx: &Context,
    server: &mut Server,
    step: &Step,
    arguments: Value,
) -> Result<Reply> {
    let outcome = call(ctx, server, &step.tool, arguments);
    let refused = outcome.as_ref().map_or_else(
        |error| error.status == Status::RpcError,
        |reply| reply.is_error,
    );
    if refused && let Ok(tools) = server.tools() {
        schema::check_names(tools, step)?;
    }
    outcome
}

fn next_cursor(reply: &Reply) -> Option<String> {
    reply.fields()["next_cursor"]
        .as_str()
        .filter(|cursor| !cursor.is_empty())
        .map(str::to_owned)
}

/// A compaction is declared by the call that opens a chain, and by no later one.
fn continuing(mut arguments: Value, cursor: String) -> Value {
    if let Some(arguments) = arguments.as_object_mut() {
        arguments.retain(|name, _| !name.starts_with("refresh_"));
        arguments.insert("cursor".into(), cursor.into());
    }
    arguments
}

/// Runs `steps` and reports what they answered. Replies that came before a fault are kept.
pub fn report(ctx: &Context, steps: &[Step]) -> Result<Report> {
    let mut replies = Vec::new();
    let outcome = run(ctx, steps, |number, reply| {
        replies.push((number, reply));
        Ok(())
    });
    let Some((number, last)) = replies.last() else {
        return outcome.and(Err(Error::usage(
            Status::BadSteps,
            "there is no step to run",
        )));
    };
    let failure = last.failure();
    let mut report = match (outcome, failure) {
        (Err(error), _) => Report::from(error),
        (Ok(()), _) if replies.len() == 1 && steps.len() == 1 => return Ok(single(ctx, last)),
        (Ok(()), None) => Report::done(
            Status::Ok,
            format!("ran {}", text::count(steps.len(), "step")),
        ),
        (Ok(()), Some(word)) => Report::no(
            word,
            format!(
                "stopped at step {number} of {}: {}",
                steps.len(),
                outcome_of(last)
            ),
        ),
    };
    for (number, reply) in &replies {
        report = report
            .line(format!("=== step {number}: {} ===", outcome_of(reply)))
            .block(&reply.text);
    }
    // Only JSON has room for a second copy of a whole index.
    let results = replies.iter().filter(|_| ctx.flags.json).map(|(number, reply)| json!({"step": number, "tool": reply.tool, "status": reply.failure().unwrap_or(Status::Ok), "reply": reply.fields(), "text": reply.text}));
    Ok(report.field("steps", results.collect::<Vec<_>>()))
}

fn single(ctx: &Context, reply: &Reply) -> Report {
    let (exit, status) = reply
        .failure()
        .map_or((Exit::Done, Status::Ok), |word| (Exit::No, word));
    let mut report = Report::new(exit, status, outcome_of(reply)).block(&reply.text);
    if reply.tool == overview::TOOL && next_cursor(reply).is_some() {
        ctx.note("this is one chunk of several; the preset fetches them all");
        report = report.next(Next::driver(["preset", "overview"]));
    }
    report
        .field("tool", &reply.tool)
        .field("reply", reply.fields())
}

/// `aoci_maintain: blocked`.
fn outcome_of(reply: &Reply) -> String {
    format!(
        "{}: {}",
        reply.tool,
        reply
            .failure()
            .unwrap_or(Status::Ok)
            .to_string()
            .replace('_', " ")
    )
}
