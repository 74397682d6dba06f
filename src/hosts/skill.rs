//! The skill `aoci`, which does in Claude Code and Codex what the command `/aoci` does in DSH and Pi.
//!
//! The file's last line is a stamp with the SHA-256 of the rest. It shows that the driver wrote the file, and whether
//! someone has edited it. Only an unedited file is replaced or removed.

use camino::{Utf8Path, Utf8PathBuf};

use super::setup::Outcome;
use crate::base::{Result, Shell, files, text, user_file};

const FRONT_MATTER: &str = "---
name: aoci
description: Report the state of the repository's AOCI index, or build one. Use when the user asks about that index or wants AOCI set up.
---

";
const BODY: &str = include_str!("../../bundle/instructions/command.md");
const STAMP: &str = "<!-- Written by aoci-driver, sha256 ";

pub fn install(home: &Utf8Path, driver: &Utf8Path, shell: Shell) -> Result<Outcome> {
    let program = shell.join(&[files::portable(driver)]);
    let location = format!(" If that name is not found, type `{program}`.");
    let body = BODY.replace("%WHERE%", &location);
    let text = stamped(&format!("{FRONT_MATTER}{body}\n"));
    let path = skill_file(home);
    match files::read_if_present(&path)? {
        Some(present) if present == text.as_bytes() => Ok(Outcome::default()),
        Some(present) if !is_untouched(&present) => Ok(kept(path)),
        _ => {
            user_file::rewrite(&path, text)?;
            Ok(changed())
        }
    }
}

pub fn uninstall(home: &Utf8Path) -> Result<Outcome> {
    let path = skill_file(home);
    match files::read_if_present(&path)? {
        None => Ok(Outcome::default()),
        Some(present) if !is_untouched(&present) => Ok(kept(path)),
        Some(_) => {
            files::remove_with_empty_folders(&path, &home.join("skills"))?;
            Ok(changed())
        }
    }
}

fn skill_file(home: &Utf8Path) -> Utf8PathBuf {
    home.join("skills").join("aoci").join("SKILL.md")
}

fn stamped(text: &str) -> String {
    format!("{text}{STAMP}{} -->\n", text::sha256(text))
}

/// True if the file has a stamp, and the stamp matches the rest.
fn is_untouched(bytes: &[u8]) -> bool {
    let file = String::from_utf8_lossy(bytes);
    let Some((text, _)) = file.rsplit_once(STAMP) else {
        return false;
    };
    stamped(text) == file
}

fn kept(path: Utf8PathBuf) -> Outcome {
    Outcome {
        has_changed: false,
        kept: Some(path),
    }
}

fn changed() -> Outcome {
    Outcome {
        has_changed: true,
        kept: None,
    }
}
