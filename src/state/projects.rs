//! `evidence/projects.json`, which dsh-aoci reads and writes too.

use camino::Utf8PathBuf;
use serde_json::Value;

use super::roots;
use crate::{input, settings::Settings};

/// The slug and root of each recorded project.
pub fn slugs(settings: &Settings) -> Vec<(String, Utf8PathBuf)> {
    let text = roots::shared(settings).and_then(|root| input::read(&root.dir.join("evidence/projects.json")).ok());
    let ledger: Value = text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
    let projects = ledger["projects"].as_array().into_iter().flatten();
    projects
        .filter_map(|project| Some((project["slug"].as_str()?.to_owned(), project["root"].as_str()?.into())))
        .collect()
}
