//! The programs that agents run in, a module for each.

pub mod dsh;
pub mod guide;

use crate::base::Environment;

/// The name that the host gives the agent whose shell this is.
pub fn session(env: &Environment) -> Option<String> {
    env.get("DSH_SESSION_ID")
        .or(env.get("PI_SESSION_ID"))
        .map(str::to_owned)
}
