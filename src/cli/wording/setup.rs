//! aoci, the settings and the state root, as `status` and `doctor` describe them.

use crate::base::{Settings, text};
use crate::store::{Binary, Place, StateRoot};

pub fn accepted(binary: &Binary) -> String {
    let version = binary.version.as_deref().unwrap_or("unknown version");
    let digest = text::short(&binary.sha256);
    format!("{version}, accepted ({}, SHA-256 {digest})", binary.path)
}

pub fn state_root(root: &StateRoot) -> String {
    let place = match root.place {
        Place::Named => "named by --state-dir",
        Place::Shared => "shared with dsh-aoci",
        Place::Workspace => "in the repository",
        Place::Temp => "in the temp folder",
    };
    format!("{} ({place})", root.dir)
}

pub fn unknown_keys(settings: &Settings) -> Vec<String> {
    let mut advice = Vec::new();
    for (key, meant) in &settings.unknown_keys {
        advice.push(match meant {
            Some(meant) => format!("{key}: did you mean {meant}?"),
            None => format!("{key}: remove it, unless another program reads it."),
        });
    }
    advice
}
