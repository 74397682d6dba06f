//! The skill `aoci`, which is to Claude Code and Codex what `/aoci` is to DSH and Pi.
//!
//! Its last line has the digest of the rest, which tells ours from a user's own, and edited from untouched.

use camino::{Utf8Path, Utf8PathBuf};

use super::setup::Outcome;
use crate::base::{Result, Shell, files, text};

const HEAD: &str = "---
name: aoci
description: Report the state of the repository's AOCI index, or build one. Use when the user asks about that index or wants AOCI set up.
---

";
const BODY: &str = include_str!("../../bundle/instructions/command.md");
const STAMP: &str = "<!-- Written by aoci-driver, sha256 ";

pub fn install(home: &Utf8Path, driver: &Utf8Path, shell: Shell) -> Result<Outcome> {
    let program = shell.join(&[files::portable(driver)]);
    let place = format!(" If that name is not found, type `{program}`.");
    let text = stamped(&format!("{HEAD}{}\n", BODY.replace("%WHERE%", &place)));
    let path = file(home);
    match files::read_if_present(&path)? {
        Some(present) if present == text.as_bytes() => Ok(Outcome::default()),
        Some(present) if !is_untouched(&present) => Ok(kept(path)),
        _ => {
            files::write(&path, text)?;
            Ok(changed())
        }
    }
}

pub fn uninstall(home: &Utf8Path) -> Result<Outcome> {
    let path = file(home);
    match files::read_if_present(&path)? {
        None => Ok(Outcome::default()),
        Some(present) if !is_untouched(&present) => Ok(kept(path)),
        Some(_) => {
            files::remove_with_empty_folders(&path, &home.join("skills"))?;
            Ok(changed())
        }
    }
}

fn file(home: &Utf8Path) -> Utf8PathBuf {
    home.join("skills").join("aoci").join("SKILL.md")
}

fn stamped(text: &str) -> String {
    format!("{text}{STAMP}{} -->\n", text::sha256(text))
}

fn is_untouched(file: &[u8]) -> bool {
    let file = String::from_utf8_lossy(file);
    file.rsplit_once(STAMP)
        .is_some_and(|(text, _)| stamped(text) == file)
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
