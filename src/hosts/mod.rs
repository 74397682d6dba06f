//! The programs that agents run in: setting each up, and the one `hook` that serves them all.

pub mod agents;
pub mod dsh;
mod environment;
pub mod guide;
pub mod hook;
mod hook_settings;
pub mod package;
mod pi;
pub mod setup;
mod skill;

pub use environment::{conversation, driver_paths, failure_limit, output_limit, session};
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
    // Any host that reads `AGENTS.md`.
    Agents,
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
            Self::Agents => agents::FILE,
        }
    }

    /// `None` for DSH, which has a set-up for each of its profiles, and for `AGENTS.md`, which belongs to a repository.
    pub fn setup(self, env: &Environment) -> Result<Option<Box<dyn Setup>>> {
        Ok(Some(match self {
            Self::Dsh | Self::Agents => return Ok(None),
            Self::Pi => Box::new(Pi::of(env)?),
            Self::Claude => Box::new(HookSettings::claude(env)?),
            Self::Codex => Box::new(HookSettings::codex(env)?),
        }))
    }
}
