//! The parts of `hosts`.

pub mod dsh;
pub mod guide;

/// The name that the host gives the agent whose shell this is.
pub fn session(env: &crate::base::Environment) -> Option<String> {
    env.get("DSH_SESSION_ID")
        .or(env.get("PI_SESSION_ID"))
        .map(str::to_owned)
}
