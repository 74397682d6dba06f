//! Claude Code and Codex, which run the hooks that a JSON file of the user's lists. Only our own handlers are touched.
//!
//! The file's `hooks` object has a list of groups for each event. A group has an optional `matcher` for tool names, and
//! a list of handlers, each of which runs a command.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value, json};

use super::setup::{self, Defect, Outcome, Setup};
use super::skill;
use crate::base::{Environment, Error, Result, Shell, Status, files, settings};

/// No event has a matcher. Any tool may write a file, an MCP server's too, and `hook` must hear of each.
const CODEX_EVENTS: &[&str] = &[
    "SessionStart",
    "SubagentStart",
    "UserPromptSubmit",
    "PostToolUse",
    "Stop",
];
/// Claude Code reports a failed tool call as an event of its own, and a failed command may have written files.
const CLAUDE_EVENTS: &[&str] = &[
    "SessionStart",
    "SubagentStart",
    "UserPromptSubmit",
    "PostToolUse",
    "PostToolUseFailure",
    "Stop",
];
/// The matchers that earlier releases installed. They hide some tools from `hook`, so `install` removes them.
const OUTDATED_MATCHERS: [&str; 2] = [
    "Read|Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell",
    "apply_patch|Bash",
];
/// What follows the program. An older driver exits 2, which would reject each prompt. Codex asks the user to trust
/// each changed command, so this must stay as it is.
const COMMAND_END: &str = " hook; exit 0";
/// What the host shows while a hook runs. It marks our handlers too, whatever the program is called.
const STATUS_MESSAGE: &str = "aoci-driver";
const TIMEOUT_SECONDS: u32 = 15;
const DISABLE_KEY: &str = "disableAllHooks";

type Object = Map<String, Value>;

pub struct HookSettings {
    home: Utf8PathBuf,
    file_name: &'static str,
    events: &'static [&'static str],
    /// Each key of a handler that holds the command, and the shell that runs it.
    commands: &'static [(&'static str, Shell)],
    /// The shell of the host's agents.
    shell: Shell,
}

impl HookSettings {
    /// On Windows its hooks and its agents run in Git Bash.
    pub fn claude(env: &Environment) -> Result<Self> {
        Ok(Self {
            home: setup::home(env, "CLAUDE_CONFIG_DIR", ".claude")?,
            file_name: "settings.json",
            events: CLAUDE_EVENTS,
            commands: &[("command", Shell::Posix)],
            shell: Shell::Posix,
        })
    }

    pub fn codex(env: &Environment) -> Result<Self> {
        Ok(Self {
            home: setup::home(env, "CODEX_HOME", ".codex")?,
            file_name: "hooks.json",
            events: CODEX_EVENTS,
            commands: &[
                ("command", Shell::Posix),
                ("commandWindows", Shell::Powershell),
            ],
            shell: if cfg!(windows) {
                Shell::Powershell
            } else {
                Shell::Posix
            },
        })
    }

    fn read(&self) -> Result<Object> {
        settings::load(&self.place()).map_err(left_alone)
    }

    /// Writes the file only if `change` makes a difference, and says whether it did.
    fn change(&self, change: impl FnOnce(&mut Object) -> Result<()>) -> Result<bool> {
        let before = self.read()?;
        let mut after = before.clone();
        change(&mut after)?;
        if after == before {
            return Ok(false);
        }
        settings::save(&self.place(), after).map_err(|error| match error.status {
            Status::BadJson => left_alone(error),
            _ => error,
        })?;
        Ok(true)
    }

    /// Adds our handlers. One that exists keeps its position and the user's changes to it, except for the command.
    fn add(&self, settings: &mut Object, driver: &Utf8Path) -> Result<()> {
        let wrong_shape = |key: &str, kind: &str| {
            let message = format!("{} has the wrong shape: {key} is not {kind}", self.place());
            left_alone(Error::usage(Status::BadJson, message))
        };
        let hooks = settings.entry("hooks").or_insert(json!({})).as_object_mut();
        let hooks = hooks.ok_or_else(|| wrong_shape("hooks", "an object"))?;
        for &event in self.events {
            let groups = hooks.entry(event).or_insert(json!([])).as_array_mut();
            let groups = groups.ok_or_else(|| wrong_shape(&format!("hooks.{event}"), "a list"))?;
            remove_outdated_matchers(groups);
            if handlers(groups).next().is_none() {
                let handler = json!({"type": "command", "statusMessage": STATUS_MESSAGE, "timeout": TIMEOUT_SECONDS});
                groups.push(json!({"hooks": [handler]}));
            }
            for handler in handlers(groups) {
                for &(key, shell) in self.commands {
                    handler[key] = command(&files::portable(driver), shell).into();
                }
            }
        }
        Ok(())
    }
}

impl Setup for HookSettings {
    fn home(&self) -> &Utf8Path {
        &self.home
    }

    fn place(&self) -> Utf8PathBuf {
        self.home.join(self.file_name)
    }

    fn is_installed(&self) -> Result<bool> {
        let settings = self.read()?;
        let has_handler = |event: &&str| our_group(&settings, event).is_some();
        Ok(self.events.iter().any(has_handler))
    }

    fn install(&self, driver: &Utf8Path) -> Result<Outcome> {
        let has_changed = self.change(|settings| self.add(settings, driver))?;
        let mut outcome = skill::install(&self.home, driver, self.shell)?;
        outcome.has_changed |= has_changed;
        Ok(outcome)
    }

    fn uninstall(&self) -> Result<Outcome> {
        let has_changed = self.change(|settings| {
            remove(settings);
            Ok(())
        })?;
        let mut outcome = skill::uninstall(&self.home)?;
        outcome.has_changed |= has_changed;
        Ok(outcome)
    }

    fn defect(&self) -> Result<Option<Defect>> {
        let settings = self.read()?;
        if settings.get(DISABLE_KEY) == Some(&Value::Bool(true)) {
            return Ok(Some(Defect::SwitchedOff(DISABLE_KEY)));
        }
        for event in self.events {
            let group = our_group(&settings, event).filter(|group| !has_outdated_matcher(group));
            let handler = group.and_then(our_handler);
            let Some(command) = handler.and_then(|handler| handler["command"].as_str()) else {
                return Ok(Some(Defect::Outdated));
            };
            let driver = program(command);
            if driver.is_absolute() && !driver.is_file() {
                return Ok(Some(Defect::DriverGone(driver)));
            }
        }
        Ok(None)
    }
}

fn left_alone(error: Error) -> Error {
    error.detail("The file was left as it is. Correct it, then run this again.")
}

fn command(driver: &str, shell: Shell) -> String {
    shell.join(&[driver.to_owned()]) + COMMAND_END
}

/// The reverse of [`command`] for a POSIX shell.
fn program(command: &str) -> Utf8PathBuf {
    let word = command.trim_end_matches(COMMAND_END);
    let quoted = word
        .strip_prefix('\'')
        .and_then(|word| word.strip_suffix('\''));
    quoted.unwrap_or(word).replace(r"'\''", "'").into()
}

/// The group of `event` that holds our handler.
fn our_group<'a>(settings: &'a Object, event: &str) -> Option<&'a Value> {
    let groups = settings.get("hooks")?.get(event)?.as_array()?;
    groups.iter().find(|group| our_handler(group).is_some())
}

fn our_handler(group: &Value) -> Option<&Value> {
    group["hooks"]
        .as_array()?
        .iter()
        .find(|handler| is_ours(handler))
}

fn has_outdated_matcher(group: &Value) -> bool {
    OUTDATED_MATCHERS.iter().any(|old| group["matcher"] == *old)
}

/// A user's own handler in the same group still needs the matcher, so ours then moves to a new group.
fn remove_outdated_matchers(groups: &mut Vec<Value>) {
    let mut moved = Vec::new();
    for group in groups.iter_mut() {
        if !has_outdated_matcher(group) || our_handler(group).is_none() {
            continue;
        }
        let Some(handlers) = handler_list(group) else {
            continue;
        };
        if !handlers.iter().all(is_ours) {
            moved.extend(handlers.extract_if(.., |handler| is_ours(handler)));
        } else if let Some(group) = group.as_object_mut() {
            group.shift_remove("matcher");
        }
    }
    if !moved.is_empty() {
        groups.push(json!({"hooks": moved}));
    }
}

fn is_ours(handler: &Value) -> bool {
    handler["statusMessage"] == STATUS_MESSAGE
}

/// Our handlers among an event's groups.
fn handlers(groups: &mut [Value]) -> impl Iterator<Item = &mut Value> {
    let lists = groups.iter_mut().filter_map(handler_list);
    lists.flatten().filter(|handler| is_ours(handler))
}

fn handler_list(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

/// Removes our handlers, and each group, event and `hooks` key that held nothing else.
fn remove(settings: &mut Object) {
    let Some(hooks) = settings.get_mut("hooks").and_then(Value::as_object_mut) else {
        return;
    };
    let had_events = !hooks.is_empty();
    hooks.retain(|_, groups| !remove_from_event(groups));
    if had_events && hooks.is_empty() {
        settings.shift_remove("hooks");
    }
}

/// Removes our handlers from an event's groups. True if that emptied the event.
fn remove_from_event(groups: &mut Value) -> bool {
    let Some(groups) = groups.as_array_mut() else {
        return false;
    };
    let had_groups = !groups.is_empty();
    groups.retain_mut(|group| !remove_from_group(group));
    had_groups && groups.is_empty()
}

/// Removes our handlers from a group. True if that emptied the group.
fn remove_from_group(group: &mut Value) -> bool {
    let Some(handlers) = handler_list(group) else {
        return false;
    };
    let had_handlers = !handlers.is_empty();
    handlers.retain(|handler| !is_ours(handler));
    had_handlers && handlers.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_is_one_word_in_each_shell() {
        let driver = "C:/Users/Li O'Neil/Program Files (x86)/aoci-driver.exe";
        let posix = r"'C:/Users/Li O'\''Neil/Program Files (x86)/aoci-driver.exe' hook; exit 0";
        assert_eq!(command(driver, Shell::Posix), posix);
        assert_eq!(program(posix), driver);
        assert_eq!(
            command(driver, Shell::Powershell),
            "& 'C:/Users/Li O''Neil/Program Files (x86)/aoci-driver.exe' hook; exit 0"
        );
    }
}
