//! The agent's manual, from the same files as the plugin's prompt section and skill.

use crate::base::Shell;

const CORE: &str = include_str!("../../bundle/instructions/core.md");
const BASH: &str = include_str!("../../bundle/instructions/bash.md");
const PWSH: &str = include_str!("../../bundle/instructions/pwsh.md");
const PTC: &str = include_str!("../../bundle/instructions/ptc.md");
const MANUAL: &str = include_str!("../../bundle/instructions/manual.md");
const BUILD: &str = include_str!("../../bundle/instructions/build.md");

/// The manual for an agent in `shell`, which reaches this program as `driver`.
pub fn text(shell: Shell, driver: &str) -> String {
    let (sample, tool) = match shell {
        Shell::Posix => (BASH, "bash"),
        Shell::Powershell => (PWSH, "pwsh"),
    };
    let place = match shell.join(&[driver.to_owned()]) {
        _ if driver == env!("CARGO_PKG_NAME") => String::new(),
        program => format!(" Always type `{program}` in place of that name."),
    };
    [
        &CORE.replace("%WHERE%", &place),
        sample,
        &PTC.replace("%SHELL%", tool),
        MANUAL,
        BUILD,
    ]
    .join("\n")
}
