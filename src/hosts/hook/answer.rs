//! Passes each event to the module that answers it.

use super::after_tool::{self, Entries};
use super::context::Hook;
use super::event::{Event, Kind};
use super::send_back::SendBack;
use super::start::{self, Start};
use super::{prompt, stop};
use crate::base::{Result, Settings, files};
use crate::brief::Brief;

pub enum Reply {
    Start(Start),
    Brief(Brief),
    Entries(Vec<Entries>),
    SendBack(Vec<SendBack>),
}

/// Whatever it returns is on record already, so a failure to save repeats nothing.
pub fn answer(settings: &Settings, event: &Event) -> Result<Option<Reply>> {
    let Some(folder) = files::real_folder(&event.cwd) else {
        return Ok(None);
    };
    let hook = Hook::new(settings, event, folder)?;
    Ok(match event.kind {
        Kind::SessionStart | Kind::SubagentStart => start::answer(&hook)?.map(Reply::Start),
        Kind::UserPromptSubmit => prompt::answer(&hook)?.map(Reply::Brief),
        Kind::PostToolUse | Kind::PostToolUseFailure => {
            after_tool::answer(&hook)?.map(Reply::Entries)
        }
        Kind::Stop => stop::answer(&hook)?.map(Reply::SendBack),
        Kind::Other => None,
    })
}
