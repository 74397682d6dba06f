//! Flags, variables and the settings file, resolved once in that order.
//!
//! Nothing deeper reads the environment, and nothing here reads a repository: a clone cannot choose
//! a program to run or a variable to forward.

use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use super::flags::Flags;
use crate::base::settings::{self, Hooks, SettingsFile};
use crate::base::{Environment, Error, Settings, Shell, Status, Version, text};
use crate::hosts::{self, dsh};

const DEFAULT_MAX_BYTES: usize = 48_000;
/// A page needs room for its verdict, its four metadata lines and its `next:` line.
const LEAST_MAX_BYTES: usize = 2_000;
const DEFAULT_MIN_VERSION: &str = "0.1.0-rc21";

/// Resolves every setting. A bad value gives way to the default and comes back as the fault, so
/// that `doctor` can still run.
pub fn resolve(flags: &Flags) -> (Settings, Option<Error>) {
    let env = Environment::of_process();
    let mut sources = Sources {
        env: &env,
        fault: None,
    };
    let dsh = dsh::Home::of(&env);
    let path = dsh.as_ref().map(dsh::Home::settings_file);
    let file: SettingsFile = path
        .as_ref()
        .and_then(|path| sources.keep(settings::load(path)))
        .unwrap_or_default();
    let unknown_keys = file.unknown_keys();
    // dsh-aoci writes "not set" as an empty string.
    let set = |value: &Option<String>| {
        value
            .as_deref()
            .map(str::trim)
            .filter(|v| !v.is_empty())
            .map(str::to_owned)
    };

    // A relative path in the file would otherwise mean something in each working directory.
    let filed_binary = set(&file.binary_path)
        .zip(path.as_ref())
        .map(|(name, file)| file.with_file_name("").join(env.expand(name)));
    let binary = (flags.aoci.as_ref().map(|path| (env.expand(path), "--aoci")))
        .or_else(|| Some((env.expand(env.get("AOCI_BIN")?), "AOCI_BIN")))
        .or_else(|| Some((filed_binary?, "binaryPath in the settings file")));
    let binary_sha256 = sources
        .pick(&flags.aoci_sha256, "SHA256")
        .or(set(&file.binary_sha256));
    let min_version = sources
        .pick(&flags.min_version, "MIN_VERSION")
        .or(set(&file.min_aoci_version));
    let mut passthrough = match sources.pick(&flags.env_passthrough, "ENV_PASSTHROUGH") {
        Some(names) => names
            .split(',')
            .map(|name| name.trim().to_owned())
            .collect(),
        None => file.env_passthrough,
    };
    passthrough.extend(
        file.projects
            .iter()
            .flat_map(|p| &p.db_sources)
            .filter_map(|s| set(&s.credential_env)),
    );
    let timeout_ms = sources
        .pick(&flags.timeout_ms, "TIMEOUT_MS")
        .or(file.mcp.tool_call_timeout_ms);
    let host_limit = hosts::output_limit(&env).unwrap_or(usize::MAX);
    let max_bytes = sources
        .pick(&flags.max_bytes, "MAX_BYTES")
        .unwrap_or(host_limit.clamp(LEAST_MAX_BYTES, DEFAULT_MAX_BYTES));
    let time_budget = sources
        .pick(&flags.time_budget, "TIME_BUDGET")
        .unwrap_or(45);
    // Git Bash sets MSYSTEM; any other caller on Windows is taken for PowerShell.
    let native_shell = if cfg!(windows) && env.get("MSYSTEM").is_none() {
        Shell::Powershell
    } else {
        Shell::Posix
    };

    sources.require(
        max_bytes == 0 || max_bytes >= LEAST_MAX_BYTES,
        "--max-bytes must be 0 or at least 2000",
    );
    sources.require(timeout_ms != Some(0), "the timeout must be at least 1 ms");
    sources.require(
        binary_sha256.as_deref().is_none_or(text::is_sha256),
        "aoci's pinned SHA-256 must be 64 hex digits",
    );
    let min_version = Version::find(min_version.as_deref().unwrap_or(DEFAULT_MIN_VERSION));
    sources.require(
        min_version.is_some(),
        "the minimum aoci version must look like 0.1.0-rc21",
    );

    let agent = (sources.pick(&flags.session, "SESSION")).or_else(|| hosts::session(&env));
    let filed = file.hooks.switches;
    let mut is_on = |suffix, filed: Option<bool>| sources.switch(suffix).or(filed).unwrap_or(true);
    let hooks = Hooks {
        start: is_on("HOOK_START", filed.start),
        brief: is_on("HOOK_BRIEF", filed.brief),
        entry: is_on("HOOK_ENTRY", filed.entry),
        stop: is_on("HOOK_STOP", filed.stop),
    };

    let settings = Settings {
        hooks,
        child_env: env.for_child(&passthrough),
        file: path,
        install_dir: dsh.as_ref().map(dsh::Home::aoci_folder),
        usual_programs: dsh::PLUGIN_PROGRAMS,
        shared_state: dsh.as_ref().map(dsh::Home::state_root),
        repo: sources
            .pick(&flags.repo, "REPO")
            .map(|name| env.expand(name).into()),
        default_root: sources
            .pick(&None, "DEFAULT_ROOT")
            .or(set(&file.default_root))
            .map(|path| env.expand(path)),
        projects: file.projects,
        binary,
        binary_sha256: binary_sha256.map(|pin| pin.to_ascii_lowercase()),
        min_version: min_version.unwrap_or_default(),
        governance: flags
            .governance
            .or_else(|| sources.choice("GOVERNANCE"))
            .or(file.governance)
            .unwrap_or_default(),
        load: sources.choice("LOAD").or(file.load).unwrap_or_default(),
        read_only: flags.read_only
            || sources
                .switch("READ_ONLY")
                .or(file.read_only)
                .unwrap_or(false),
        timeout: Duration::from_millis(timeout_ms.unwrap_or(120_000)),
        time_budget: (time_budget > 0).then(|| Duration::from_secs(time_budget)),
        max_bytes: (max_bytes > 0).then_some(max_bytes.max(LEAST_MAX_BYTES)),
        state_dir: sources
            .pick(&flags.state_dir, "STATE_DIR")
            .map(|path| env.expand(path)),
        reader: agent.clone().or_else(|| hosts::conversation(&env)),
        agent,
        shell: sources.choice("SHELL").unwrap_or(native_shell),
        offline: sources.switch("OFFLINE").unwrap_or(false),

        unknown_keys,
        env: env.clone(),
    };
    (settings, sources.fault)
}

/// Reads `AOCI_DRIVER_*` variables and remembers the first bad value.
struct Sources<'a> {
    env: &'a Environment,
    fault: Option<Error>,
}

impl Sources<'_> {
    fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fault.get_or_insert(error)).ok()
    }

    fn require(&mut self, holds: bool, rule: &str) {
        if !holds {
            self.fault
                .get_or_insert(Error::usage(Status::BadSetting, rule));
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
