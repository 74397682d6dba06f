//! The programs that agents run in, a module for each.

pub mod dsh;
pub mod guide;
pub mod hook;

use crate::base::Environment;

/// The most bytes that the host passes on from one command, if it is known to cut more.
pub fn output_limit(env: &Environment) -> Option<usize> {
    env.get("CLAUDECODE")?;
    let configured = env
        .get("BASH_MAX_OUTPUT_LENGTH")
        .and_then(|most| most.parse().ok());
    Some(configured.unwrap_or(30_000))
}

/// The name that the host gives the agent whose shell this is.
pub fn session(env: &Environment) -> Option<String> {
    env.get("DSH_SESSION_ID")
        .or(env.get("PI_SESSION_ID"))
        .map(str::to_owned)
}

/// The name of the conversation in Claude Code or Codex. Subagents may share it, so it names a reader and no author.
pub fn conversation(env: &Environment) -> Option<String> {
    env.get("CLAUDE_CODE_SESSION_ID")
        .or(env.get("CODEX_THREAD_ID"))
        .map(str::to_owned)
}
