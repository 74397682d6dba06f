//! The programs that agents run in, a module for each.

pub mod dsh;
pub mod guide;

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
