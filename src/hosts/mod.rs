//! The programs that agents run in: setting each up, and the one `hook` that serves them all.

pub mod dsh;
pub mod guide;
pub mod hook;
mod hook_settings;
pub mod package;
mod pi;
pub mod setup;
mod skill;

use hook_settings::HookSettings;
use pi::Pi;
use setup::Setup;

use crate::base::{Environment, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Host {
    Dsh,
    Pi,
    Claude,
    Codex,
}

impl Host {
    /// As `--host` spells it.
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dsh => "DSH",
            Self::Pi => "Pi",
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
        }
    }

    /// `None` for DSH, which has a set-up for each of its profiles.
    pub fn setup(self, env: &Environment) -> Result<Option<Box<dyn Setup>>> {
        Ok(Some(match self {
            Self::Dsh => return Ok(None),
            Self::Pi => Box::new(Pi::of(env)?),
            Self::Claude => Box::new(HookSettings::claude(env)?),
            Self::Codex => Box::new(HookSettings::codex(env)?),
        }))
    }
}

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
