//! Runs steps in one server process, until one fails.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::step::Step;
use super::{reference, schema};
use crate::aoci::{Reply, Server, Service, update};
use crate::base::{Error, Exit, Result, Status, files};
use crate::store::{Action, History, WriteLock, workspace};

/// A server whose tool calls are recorded in the audit ledger.
pub struct Audited<'a> {
    pub server: Server<'a>,
    pub history: History<'a>,
}

impl Audited<'_> {
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        let mut outcome = self.server.call(tool, arguments);
        if let Some(reply) = outcome
            .as_mut()
            .ok()
            .filter(|reply| !reply.may_hold_entries())
        {
            reply.text = self.history.secrets.redact(&reply.text).into_owned();
        }
        let exit = match &outcome {
            Ok(reply) => reply.failure().map_or(Exit::Done, |_| Exit::No),
            Err(error) => error.exit,
        };
        self.history.log(Action::Cognition, exit, tool);
        outcome
    }
}

/// Runs `steps` and passes each reply on, with its step's number. A reply that is a no is the last.
pub fn run(
    aoci: Audited,
    lock: &WriteLock,
    steps: &[Step],
    mut each: impl FnMut(usize, Reply) -> Result<()>,
) -> Result<()> {
    // Whatever can be refused beforehand is, so that a sequence does not stop halfway through its writes.
    steps
        .iter()
        .try_for_each(|step| aoci.server.permit(&step.tool))?;
    // Where our folder cannot be written aoci cannot write either, and says so itself.
    let writes = steps
        .iter()
        .any(|step| [update::TOOL, update::REMOVE_TOOL].contains(&step.tool.as_str()));
    let can_lock = || workspace::open(lock.repo).is_ok_and(|dir| files::writable(&dir));
    let _writer = (writes && can_lock()).then(|| lock.wait()).transpose()?;
    // Declared after the lock, so that the server ends before the lock is let go.
    let mut aoci = aoci;

    if steps.len() > 1 {
        let tools = aoci.server.tools()?;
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
            let reply = call_or_suggest(&mut aoci, step, arguments.clone())?;
            let (failed, cursor) = (reply.failure().is_some(), reply.next_cursor());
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
fn call_or_suggest(aoci: &mut Audited, step: &Step, arguments: Value) -> Result<Reply> {
    let outcome = aoci.call(&step.tool, arguments);
    let refused = outcome.as_ref().map_or_else(
        |error| error.status == Status::RpcError,
        |reply| reply.is_error,
    );
    if refused && let Ok(tools) = aoci.server.tools() {
        schema::check_names(tools, step)?;
    }
    outcome
}

/// A compaction is declared by the call that opens a chain, and by no later one.
fn continuing(mut arguments: Value, cursor: String) -> Value {
    if let Some(arguments) = arguments.as_object_mut() {
        arguments.retain(|name, _| !name.starts_with("refresh_"));
        arguments.insert("cursor".into(), cursor.into());
    }
    arguments
}
