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

/// The manual for an agent that works in `shell`, and has to type `driver` to run this program.
pub fn text(shell: Shell, driver: &str, load: Load) -> String {
    let mut location = String::new();
    if driver != env!("CARGO_PKG_NAME") {
        let program = shell.join(&[driver.to_owned()]);
        location = format!(" Always type `{program}` in place of that name.");
    }
    let core = CORE
        .replace("%START%", &start(load))
        .replace("%WHERE%", &location);

    let stdin_sample = match shell {
        Shell::Posix => BASH,
        Shell::Powershell => PWSH,
    };
    let dsh_tool = match shell {
        Shell::Posix => "bash",
        Shell::Powershell => "pwsh",
    };
    let ptc_sample = PTC.replace("%SHELL%", dsh_tool);
    [&core, stdin_sample, &ptc_sample, MANUAL, BUILD].join("\n")
}
