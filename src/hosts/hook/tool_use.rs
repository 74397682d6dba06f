//! What one tool call has opened, and what it may have written.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::Environment;

/// What a call may have done to files that it does not name. A later variant includes the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Nothing,
    /// Git may have replaced them with what a commit or a stash holds.
    Checkout,
    Anything,
}

/// Some of the paths may be no files at all, such as the script of a `sed`.
pub struct ToolUse<'a> {
    env: &'a Environment,
    /// The files whose entries are of use now.
    pub opened: Vec<Utf8PathBuf>,
    /// The files that an editing tool or a patch has certainly changed.
    pub edited: Vec<Utf8PathBuf>,
    /// The files that a command was told to write, such as the target of a redirect.
    pub written: Vec<Utf8PathBuf>,
    /// The files and folders that a command was told to delete or move.
    pub removed: Vec<Utf8PathBuf>,
    /// Other arguments, which may lead into another repository.
    pub mentioned: Vec<Utf8PathBuf>,
    /// The working folders of the commands that have an `effect`.
    pub folders: Vec<Utf8PathBuf>,
    pub effect: Effect,
    pub is_background: bool,
    /// Whether it reports on a command that ran before the call began.
    pub is_poll: bool,
    /// Whether its command line has a `cd`.
    pub changes_folder: bool,
}

impl<'a> ToolUse<'a> {
    pub fn new(env: &'a Environment) -> Self {
        Self {
            env,
            opened: Vec::new(),
            edited: Vec::new(),
            written: Vec::new(),
            removed: Vec::new(),
            mentioned: Vec::new(),
            folders: Vec::new(),
            effect: Effect::Nothing,
            is_background: false,
            is_poll: false,
            changes_folder: false,
        }
    }

    pub fn may_write(&self) -> bool {
        self.effect != Effect::Nothing || !self.edited.is_empty() || !self.written.is_empty()
    }

    pub(super) fn runs_in(&mut self, folder: &Utf8Path, effect: Effect) {
        self.effect = self.effect.max(effect);
        if self.folders.last().is_none_or(|last| last != folder) {
            self.folders.push(folder.to_owned());
        }
    }

    /// Adds the files of a patch in the format of `apply_patch`.
    pub(super) fn add_patch(&mut self, patch: &str, folder: &Utf8Path) {
        for line in patch.lines() {
            let heading = line
                .strip_prefix("*** ")
                .and_then(|rest| rest.split_once(": "));
            let Some((action, name)) = heading else {
                continue;
            };
            let path = self.path(folder, name.trim());
            match action {
                "Update File" | "Move to" => self.opened.push(path.clone()),
                "Add File" | "Delete File" => {}
                _ => continue,
            }
            self.edited.push(path);
        }
    }

    /// The path that a tool means by `name` when it runs in `folder`.
    pub(super) fn path(&self, folder: &Utf8Path, name: &str) -> Utf8PathBuf {
        // Some releases of Pi drop a leading `@`, which is also how the folder of an npm scope begins.
        if let Some(rest) = name.strip_prefix('@')
            && !folder.join(name).exists()
            && folder.join(rest).exists()
        {
            return folder.join(rest);
        }
        // Git Bash spells `C:/src` as `/c/src`.
        if cfg!(windows)
            && let [b'/', drive, b'/', ..] = name.as_bytes()
            && drive.is_ascii_alphabetic()
        {
            return format!("{}:{}", char::from(*drive), &name[2..]).into();
        }
        folder.join(self.env.expand(name))
    }
}

/// True if `word` is one of the space-separated `names`, in any case.
pub fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}
