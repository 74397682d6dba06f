//! The agent's manual, from the same files as the plugin's prompt section and skill.

use crate::base::{Load, Shell};

const CORE: &str = include_str!("../../bundle/instructions/core.md");
const WHOLE: &str = include_str!("../../bundle/instructions/start-whole.md");
const AUTO: &str = include_str!("../../bundle/instructions/start-auto.md");
const BRIEF: &str = include_str!("../../bundle/instructions/start-brief.md");
const BASH: &str = include_str!("../../bundle/instructions/bash.md");
const PWSH: &str = include_str!("../../bundle/instructions/pwsh.md");
const PTC: &str = include_str!("../../bundle/instructions/ptc.md");
const MANUAL: &str = include_str!("../../bundle/instructions/manual.md");
const BUILD: &str = include_str!("../../bundle/instructions/build.md");

/// The lines that tell an agent how to start, and how to go on after a compaction.
pub fn start(load: Load) -> String {
    let parts: &[&str] = match load {
        Load::Whole => &[WHOLE],
        Load::Brief => &[BRIEF],
        Load::Auto => &[WHOLE, AUTO],
    };
    parts.concat().trim_end().to_owned()
}

/// The manual for an agent in `shell`, which reaches this program as `driver`.
pub fn text(shell: Shell, driver: &str, load: Load) -> String {
    let (sample, tool) = match shell {
        Shell::Posix => (BASH, "bash"),
        Shell::Powershell => (PWSH, "pwsh"),
    };
    let place = match shell.join(&[driver.to_owned()]) {
        _ if driver == env!("CARGO_PKG_NAME") => String::new(),
        program => format!(" Always type `{program}` in place of that name."),
    };
    [
        &CORE
            .replace("%START%", &start(load))
            .replace("%WHERE%", &place),
        sample,
        &PTC.replace("%SHELL%", tool),
        MANUAL,
        BUILD,
    ]
    .join("\n")
}
