//! Claude Code and Codex, which run the hooks that a JSON file of the user's lists. Only our own handlers are touched.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value, json};

use super::setup::{self, Defect, Outcome, Setup};
use super::skill;
use crate::base::{Environment, Error, Result, Shell, Status, files, settings};

const EVENTS: [&str; 5] = [
    "SessionStart",
    "SubagentStart",
    "UserPromptSubmit",
    "PostToolUse",
    "Stop",
];
/// What follows the program. An older driver exits 2, which would reject each prompt. Codex asks the user to trust
/// each changed command, so this must stay as it is.
const COMMAND_END: &str = " hook; exit 0";
/// What the host shows while a hook runs. It marks our handlers too, whatever the program is called.
const MARK: &str = "aoci-driver";
const TIMEOUT_SECONDS: u32 = 15;
const SWITCH: &str = "disableAllHooks";

type Object = Map<String, Value>;

pub struct HookSettings {
    home: Utf8PathBuf,
    file_name: &'static str,
    /// The tools that open files.
    matcher: &'static str,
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
            matcher: "Read|Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell",
            commands: &[("command", Shell::Posix)],
            shell: Shell::Posix,
        })
    }

    pub fn codex(env: &Environment) -> Result<Self> {
        Ok(Self {
            home: setup::home(env, "CODEX_HOME", ".codex")?,
            file_name: "hooks.json",
            matcher: "apply_patch|Bash",
            commands: &[
                ("command", Shell::Posix),
                ("commandWindows", Shell::Powershell),
            ],
            shell: match cfg!(windows) {
                true => Shell::Powershell,
                false => Shell::Posix,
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

    /// A handler that is there keeps its place and whatever the user has changed in it, but for the command.
    fn add(&self, settings: &mut Object, driver: &Utf8Path) -> Result<()> {
        let misshapen = |key: &str, kind: &str| {
            let message = format!("{} has the wrong shape: {key} is not {kind}", self.place());
            left_alone(Error::usage(Status::BadJson, message))
        };
        let hooks = settings.entry("hooks").or_insert(json!({})).as_object_mut();
        let hooks = hooks.ok_or_else(|| misshapen("hooks", "an object"))?;
        for event in EVENTS {
            let groups = hooks.entry(event).or_insert(json!([])).as_array_mut();
            let groups = groups.ok_or_else(|| misshapen(&format!("hooks.{event}"), "a list"))?;
            if handlers(groups).next().is_none() {
                let handler =
                    json!({"type": "command", "statusMessage": MARK, "timeout": TIMEOUT_SECONDS});
                groups.push(match event {
                    "PostToolUse" => json!({"matcher": self.matcher, "hooks": [handler]}),
                    _ => json!({"hooks": [handler]}),
                });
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
        Ok(installed(&mut self.read()?).iter().any(Option::is_some))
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
        let mut settings = self.read()?;
        if settings.get(SWITCH) == Some(&Value::Bool(true)) {
            return Ok(Some(Defect::SwitchedOff(SWITCH)));
        }
        for command in installed(&mut settings) {
            match command.as_deref().map(program) {
                None => return Ok(Some(Defect::Outdated)),
                Some(driver) if driver.is_absolute() && !driver.is_file() => {
                    return Ok(Some(Defect::DriverGone(driver)));
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }
}

fn left_alone(error: Error) -> Error {
    error.detail("The file was left as it is. Mend it, then run this again.")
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

/// For each event, the command of our handler.
fn installed(settings: &mut Object) -> [Option<String>; EVENTS.len()] {
    EVENTS.map(|event| {
        let groups = settings.get_mut("hooks")?.get_mut(event)?.as_array_mut()?;
        Some(handlers(groups).next()?["command"].as_str()?.to_owned())
    })
}

fn is_ours(handler: &Value) -> bool {
    handler["statusMessage"] == MARK
}

/// Our handlers among an event's groups.
fn handlers(groups: &mut [Value]) -> impl Iterator<Item = &mut Value> {
    let lists = groups.iter_mut().filter_map(list);
    lists.flatten().filter(|handler| is_ours(handler))
}

fn list(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

/// Takes out our handlers, and each group, event and `hooks` key that held nothing else.
fn remove(settings: &mut Object) {
    /// Whether anything is left, or was empty before.
    fn keep(items: Option<&mut Vec<Value>>, stays: impl FnMut(&mut Value) -> bool) -> bool {
        let Some(items) = items.filter(|items| !items.is_empty()) else {
            return true;
        };
        items.retain_mut(stays);
        !items.is_empty()
    }
    let hooks = settings.get_mut("hooks").and_then(Value::as_object_mut);
    let Some(hooks) = hooks.filter(|hooks| !hooks.is_empty()) else {
        return;
    };
    let group_stays = |group: &mut Value| keep(list(group), |handler| !is_ours(handler));
    hooks.retain(|_, groups| keep(groups.as_array_mut(), group_stays));
    if hooks.is_empty() {
        settings.shift_remove("hooks");
    }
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
