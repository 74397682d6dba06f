//! Flags, variables and the settings file, resolved once in that order.
//!
//! Nothing deeper reads the environment, and nothing here reads a repository: a clone cannot choose
//! a program to run or a variable to forward.

use std::str::FromStr;
use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use clap::ValueEnum;

use super::flags::Flags;
use crate::base::settings::{self, Hooks, SettingsFile};
use crate::base::{Environment, Error, Settings, Shell, Status, Version, text};
use crate::hosts;

const DEFAULT_MAX_BYTES: usize = 48_000;
/// A page needs room for its first line, its four metadata lines and its `next:` line.
const MIN_MAX_BYTES: usize = 2_000;
const DEFAULT_MIN_VERSION: &str = "0.1.0-rc21";
const DEFAULT_TIMEOUT_MS: u64 = 120_000;
const DEFAULT_TIME_BUDGET_SECONDS: u64 = 45;

/// Resolves every setting. A bad value is replaced by the default, so that `doctor` can still run, and the first such
/// error is returned too.
pub fn resolve(flags: &Flags) -> (Settings, Option<Error>) {
    let env = Environment::of_process();
    let mut sources = Sources {
        env: &env,
        first_error: None,
    };
    let paths = hosts::driver_paths(&env);
    let file: SettingsFile = match &paths.settings_file {
        Some(path) => sources.keep(settings::load(path)).unwrap_or_default(),
        None => SettingsFile::default(),
    };

    let passthrough = passthrough(&mut sources, flags, &file);
    let agent = sources.pick(&flags.session, "SESSION");
    let agent = agent.or_else(|| hosts::session(&env));
    let repo = sources.pick(&flags.repo, "REPO");
    let default_root = sources.pick(&None, "DEFAULT_ROOT");
    let default_root = default_root.or(non_blank(&file.default_root));
    let state_dir = sources.pick(&flags.state_dir, "STATE_DIR");
    let governance = flags.governance.or_else(|| sources.choice("GOVERNANCE"));
    let time_budget = sources.pick(&flags.time_budget, "TIME_BUDGET");
    let time_budget = time_budget.unwrap_or(DEFAULT_TIME_BUDGET_SECONDS);
    let read_only = flags.read_only || sources.switch("READ_ONLY").or(file.read_only) == Some(true);

    let settings = Settings {
        child_env: env.for_child(&passthrough),
        binary: named_binary(&env, flags, &file, paths.settings_file.as_deref()),
        max_bytes: max_bytes(&mut sources, flags),
        max_failure_bytes: hosts::failure_limit(&env),
        timeout: timeout(&mut sources, flags, &file),
        binary_sha256: binary_sha256(&mut sources, flags, &file),
        min_version: min_version(&mut sources, flags, &file),
        hooks: hooks(&mut sources, &file),
        file: paths.settings_file,
        install_dir: paths.install_dir,
        usual_programs: paths.usual_programs,
        shared_state: paths.shared_state,
        repo: repo.map(|name| env.expand(name).into()),
        default_root: default_root.map(|path| env.expand(path)),
        governance: governance.or(file.governance).unwrap_or_default(),
        load: sources.choice("LOAD").or(file.load).unwrap_or_default(),
        read_only,
        time_budget: (time_budget > 0).then(|| Duration::from_secs(time_budget)),
        state_dir: state_dir.map(|path| env.expand(path)),
        reader: agent.clone().or_else(|| hosts::conversation(&env)),
        agent,
        shell: sources.choice("SHELL").unwrap_or(native_shell(&env)),
        offline: sources.switch("OFFLINE").unwrap_or(false),
        unknown_keys: file.unknown_keys(),
        projects: file.projects,
        env: env.clone(),
    };
    (settings, sources.first_error)
}

/// dsh-aoci writes "not set" as an empty string.
fn non_blank(value: &Option<String>) -> Option<String> {
    let value = value.as_deref()?.trim();
    (!value.is_empty()).then(|| value.to_owned())
}

/// The aoci that the user has named, and the setting that names it.
fn named_binary(
    env: &Environment,
    flags: &Flags,
    file: &SettingsFile,
    file_path: Option<&Utf8Path>,
) -> Option<(Utf8PathBuf, &'static str)> {
    if let Some(path) = &flags.aoci {
        return Some((env.expand(path), "--aoci"));
    }
    if let Some(path) = env.get("AOCI_BIN") {
        return Some((env.expand(path), "AOCI_BIN"));
    }
    // A relative path starts at the settings file, so that it means the same in every working directory.
    let path = env.expand(non_blank(&file.binary_path)?);
    let path = file_path?.with_file_name("").join(path);
    Some((path, "binaryPath in the settings file"))
}

fn binary_sha256(sources: &mut Sources, flags: &Flags, file: &SettingsFile) -> Option<String> {
    let digest = sources.pick(&flags.aoci_sha256, "SHA256");
    let digest = digest.or(non_blank(&file.binary_sha256))?;
    sources.require(
        text::is_sha256(&digest),
        "aoci's pinned SHA-256 must be 64 hex digits",
    );
    Some(digest.to_ascii_lowercase())
}

fn min_version(sources: &mut Sources, flags: &Flags, file: &SettingsFile) -> Version {
    let text = sources.pick(&flags.min_version, "MIN_VERSION");
    let text = text.or(non_blank(&file.min_aoci_version));
    let version = Version::find(text.as_deref().unwrap_or(DEFAULT_MIN_VERSION));
    sources.require(
        version.is_some(),
        "the minimum aoci version must look like 0.1.0-rc21",
    );
    version.unwrap_or_default()
}

/// The names of the further variables that aoci is given.
fn passthrough(sources: &mut Sources, flags: &Flags, file: &SettingsFile) -> Vec<String> {
    let mut names = match sources.pick(&flags.env_passthrough, "ENV_PASSTHROUGH") {
        Some(list) => list.split(',').map(|name| name.trim().to_owned()).collect(),
        None => file.env_passthrough.clone(),
    };
    for project in &file.projects {
        for source in &project.db_sources {
            names.extend(non_blank(&source.credential_env));
        }
    }
    names
}

fn timeout(sources: &mut Sources, flags: &Flags, file: &SettingsFile) -> Duration {
    let millis = sources.pick(&flags.timeout_ms, "TIMEOUT_MS");
    let millis = millis.or(file.mcp.tool_call_timeout_ms);
    sources.require(millis != Some(0), "the timeout must be at least 1 ms");
    Duration::from_millis(millis.unwrap_or(DEFAULT_TIMEOUT_MS))
}

/// `None` if the limit is lifted.
fn max_bytes(sources: &mut Sources, flags: &Flags) -> Option<usize> {
    let Some(bytes) = sources.pick(&flags.max_bytes, "MAX_BYTES") else {
        let host_limit = hosts::output_limit(sources.env).unwrap_or(DEFAULT_MAX_BYTES);
        return Some(host_limit.clamp(MIN_MAX_BYTES, DEFAULT_MAX_BYTES));
    };
    if bytes == 0 {
        return None;
    }
    sources.require(
        bytes >= MIN_MAX_BYTES,
        "--max-bytes must be 0 or at least 2000",
    );
    Some(bytes.max(MIN_MAX_BYTES))
}

fn hooks(sources: &mut Sources, file: &SettingsFile) -> Hooks {
    let switches = &file.hooks.switches;
    let mut is_on = |suffix, in_file| sources.switch(suffix).or(in_file).unwrap_or(true);
    Hooks {
        start: is_on("HOOK_START", switches.start),
        brief: is_on("HOOK_BRIEF", switches.brief),
        entry: is_on("HOOK_ENTRY", switches.entry),
        stop: is_on("HOOK_STOP", switches.stop),
    }
}

/// Git Bash sets `MSYSTEM`. Any other caller on Windows is taken for PowerShell.
fn native_shell(env: &Environment) -> Shell {
    if cfg!(windows) && env.get("MSYSTEM").is_none() {
        Shell::Powershell
    } else {
        Shell::Posix
    }
}

/// Reads `AOCI_DRIVER_*` variables and remembers the first bad value.
struct Sources<'a> {
    env: &'a Environment,
    first_error: Option<Error>,
}

impl Sources<'_> {
    /// The value, or `None` after remembering the error.
    fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.first_error.get_or_insert(error);
                None
            }
        }
    }

    fn require(&mut self, condition: bool, message: &str) {
        if !condition {
            self.first_error
                .get_or_insert(Error::usage(Status::BadSetting, message));
        }
    }

    fn variable<T>(
        &mut self,
        suffix: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let name = format!("AOCI_DRIVER_{suffix}");
        let value = self.env.get(&name)?;
        let bad = || {
            Error::usage(
                Status::BadSetting,
                format!("{name} is \"{value}\", but must be {expected}"),
            )
        };
        self.keep(parse(value).ok_or_else(bad))
    }

    /// The flag's value, or else that of the variable `AOCI_DRIVER_<suffix>`.
    fn pick<T: Clone + FromStr>(&mut self, flag: &Option<T>, suffix: &str) -> Option<T> {
        flag.clone()
            .or_else(|| self.variable(suffix, "a whole number", |value| value.parse().ok()))
    }

    fn choice<T: ValueEnum>(&mut self, suffix: &str) -> Option<T> {
        let names = T::value_variants()
            .iter()
            .filter_map(|variant| Some(variant.to_possible_value()?.get_name().to_owned()));
        self.variable(suffix, &names.collect::<Vec<_>>().join(" or "), |value| {
            T::from_str(value, true).ok()
        })
    }

    fn switch(&mut self, suffix: &str) -> Option<bool> {
        self.variable(suffix, "1 or 0", |value| {
            match value.to_ascii_lowercase().as_str() {
                "1" | "true" | "yes" | "on" => Some(true),
                "0" | "false" | "no" | "off" => Some(false),
                _ => None,
            }
        })
    }
}
