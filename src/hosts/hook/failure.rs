//! A hook's last failure. A hook says nothing when it fails, so `doctor` says it later.

use std::time::Duration;

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::base::{Environment, clock, text};
use crate::hosts::dsh;
use crate::store::record;

const SHOWN_FOR: Duration = Duration::from_secs(7 * 24 * 3600);
const MOST_CAUSE_BYTES: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub time: String,
    pub cause: String,
}

pub fn file(env: &Environment) -> Option<Utf8PathBuf> {
    Some(dsh::Home::of(env)?.hook_failure_file())
}

pub fn keep(env: &Environment, cause: &str) {
    let failure = Failure {
        time: clock::timestamp(),
        cause: text::cut(cause, MOST_CAUSE_BYTES),
    };
    // There is nobody left to tell if this fails too.
    let _ = file(env).map(|path| record::save(&path, &failure));
}

/// `None` if there was none in the last week.
pub fn last(env: &Environment) -> Option<Failure> {
    let path = file(env)?;
    let age = path.metadata().ok()?.modified().ok()?.elapsed();
    record::load_cache(&path).filter(|_| age.unwrap_or_default() < SHOWN_FOR)
}
