//! How far an agent is with loading the index, which decides whether it may be shown entries.

use super::context::Hook;
use super::memory::Delivered;
use super::site::Site;
use crate::hosts;
use crate::load::Progress;

pub fn has_whole_index(hook: &Hook, site: &Site, delivered: &Delivered) -> bool {
    let name = hook
        .event
        .agent_id
        .as_deref()
        .unwrap_or(name_in_shell(hook));
    load_progress(site, name, delivered).is_whole
}

/// A subagent of Claude Code has its parent's name in the shell, so a challenge under that name may be its own.
pub fn awaits_attest(hook: &Hook, site: &Site, delivered: &Delivered) -> bool {
    let awaits = |name: &str| load_progress(site, name, delivered).awaits_attest;
    hook.event.agent_id.as_deref().is_some_and(awaits) || awaits(name_in_shell(hook))
}

/// The session's name as the driver sees it in the agent's shell. One that the user has set beats the host's.
fn name_in_shell<'a>(hook: &Hook<'a>) -> &'a str {
    let inherited = hosts::session(&hook.settings.env);
    match &hook.settings.agent {
        Some(chosen) if hook.settings.agent != inherited => chosen,
        _ => &hook.event.session_id,
    }
}

/// Pages from before the last compaction are lost, and their challenge with them.
fn load_progress(site: &Site, agent: &str, delivered: &Delivered) -> Progress {
    Progress::of(&site.tree, &site.agents_roots(), agent, delivered.since_ms)
}
