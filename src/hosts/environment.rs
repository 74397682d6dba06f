//! What the variables of a host's shell tell the driver: who is calling, how much output reaches the agent, and where
//! the driver's own files are.

use camino::Utf8PathBuf;

use super::dsh;
use crate::base::Environment;

/// Claude Code shows this many characters of a command that succeeds. `BASH_MAX_OUTPUT_LENGTH` can only lower that.
const CLAUDE_BYTES: usize = 30_000;
/// Of a command that fails it shows about 10,000, among them its own line with the exit code.
const CLAUDE_FAILURE_BYTES: usize = 9_800;
/// Codex keeps 10,000 tokens, which it counts as four bytes each, and any number of lines. A terminal adds a carriage
/// return to each of a page's lines, so some room is left.
const CODEX_BYTES: usize = 38_000;
/// Codex sets one or more of these for the commands that it runs.
const CODEX_VARIABLES: [&str; 4] = [
    "CODEX_THREAD_ID",
    "CODEX_CI",
    "CODEX_SANDBOX",
    "CODEX_SANDBOX_NETWORK_DISABLED",
];

/// The most bytes of a command's output that reach the agent, if the host is known to have such a limit.
///
/// One host may have been started from another's shell. The variables do not say which, so the lower limit applies.
pub fn output_limit(env: &Environment) -> Option<usize> {
    let mut limits = Vec::new();
    if is_claude(env) {
        limits.push(CLAUDE_BYTES);
        let configured = env.get("BASH_MAX_OUTPUT_LENGTH").unwrap_or_default();
        limits.extend(configured.parse::<usize>().ok().filter(|bytes| *bytes > 0));
    }
    if CODEX_VARIABLES.iter().any(|name| env.get(name).is_some()) {
        limits.push(CODEX_BYTES);
    }
    limits.into_iter().min()
}

/// The further limit for a command that exits with a code other than 0.
pub fn failure_limit(env: &Environment) -> Option<usize> {
    is_claude(env).then_some(CLAUDE_FAILURE_BYTES)
}

fn is_claude(env: &Environment) -> bool {
    env.get("CLAUDECODE").is_some()
}

/// The name that the host gives the agent whose shell this is.
pub fn session(env: &Environment) -> Option<String> {
    env.get("DSH_SESSION_ID")
        .or(env.get("PI_SESSION_ID"))
        .map(str::to_owned)
}

/// The name of the conversation in Claude Code or Codex. Subagents may share it, so it identifies who has read the
/// index, but not who writes entries.
pub fn conversation(env: &Environment) -> Option<String> {
    env.get("CLAUDE_CODE_SESSION_ID")
        .or(env.get("CODEX_THREAD_ID"))
        .map(str::to_owned)
}

/// Where the driver keeps its own files. A path is `None` if the home folder is unknown.
pub struct DriverPaths {
    pub settings_file: Option<Utf8PathBuf>,
    /// Where `install-aoci` puts aoci.
    pub install_dir: Option<Utf8PathBuf>,
    /// Where else an aoci may be.
    pub usual_programs: &'static [&'static str],
    pub shared_state: Option<Utf8PathBuf>,
}

/// They are in DSH's home folder under every host, because dsh-aoci reads the same state.
pub fn driver_paths(env: &Environment) -> DriverPaths {
    let home = dsh::Home::of(env);
    DriverPaths {
        settings_file: home.as_ref().map(dsh::Home::settings_file),
        install_dir: home.as_ref().map(dsh::Home::aoci_folder),
        usual_programs: dsh::PLUGIN_PROGRAMS,
        shared_state: home.as_ref().map(dsh::Home::state_root),
    }
}
