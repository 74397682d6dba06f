//! Whole-file reads and atomic writes whose failures name the file.

use std::fs;
use std::io::ErrorKind;

use camino::Utf8Path;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Outcome};

pub fn failed(path: &Utf8Path, error: impl std::fmt::Display) -> Failure {
    Failure::new("internal", format!("{path}: {error}"))
}

pub fn read(path: &Utf8Path) -> Outcome<Option<String>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(failed(path, error)),
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Utf8Path) -> Outcome<Option<T>> {
    let parsed = read(path)?.map(|text| serde_json::from_str(&text));
    parsed.transpose().map_err(|error| failed(path, error))
}

pub fn write(path: &Utf8Path, text: &str) -> Outcome<()> {
    let staged = format!("{path}.{}.bak", std::process::id());
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(&staged, text))
        .and_then(|()| fs::rename(&staged, path))
        .map_err(|error| failed(path, error))
}

pub fn write_json(path: &Utf8Path, value: &impl Serialize) -> Outcome<()> {
    let text = serde_json::to_string_pretty(value).map_err(|error| failed(path, error))?;
    write(path, &(text + "\n"))
}

pub fn remove(path: &Utf8Path) -> Outcome<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(failed(path, error)),
        _ => Ok(()),
    }
}
