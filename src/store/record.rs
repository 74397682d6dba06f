//! Our own state files: JSON with a format number, so that no release misreads another's.
//!
//! Each kind of record has its own number, which is 1 until its shape changes.

use std::fmt::Display;

use camino::Utf8Path;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, Status, files, input};

#[derive(Serialize)]
struct Stamped<'a, T> {
    format: u64,
    #[serde(flatten)]
    record: &'a T,
}

#[derive(Deserialize)]
struct Stamp {
    format: u64,
}

/// The text of a record of format 1.
pub fn encode(record: &impl Serialize) -> Result<String> {
    encode_format(1, record)
}

/// The text of a record, on one line.
pub fn encode_format(format: u64, record: &impl Serialize) -> Result<String> {
    let text = serde_json::to_string(&Stamped { format, record }).map_err(anyhow::Error::from)?;
    Ok(text + "\n")
}

pub fn save(path: &Utf8Path, record: &impl Serialize) -> Result<()> {
    Ok(files::write(path, encode(record)?)?)
}

/// Reads a state file of format 1. The errors' statuses are `state_damaged` and `state_too_new`.
pub fn load<T: DeserializeOwned>(path: &Utf8Path) -> Result<Option<T>> {
    match files::read_if_present(path)? {
        Some(bytes) => decode(&bytes, path).map(Some),
        None => Ok(None),
    }
}

/// Reads a state file that can be made again, so a damaged one counts as absent.
pub fn load_cache<T: DeserializeOwned>(path: &Utf8Path) -> Option<T> {
    load(path).ok().flatten()
}

/// Reads a record of format 1. `path` is for the error.
pub fn decode<T: DeserializeOwned>(bytes: &[u8], path: &Utf8Path) -> Result<T> {
    decode_format(1, bytes, path)
}

/// Reads a record, unless its format is later than `newest`.
pub fn decode_format<T: DeserializeOwned>(newest: u64, bytes: &[u8], path: &Utf8Path) -> Result<T> {
    let text = to_text(bytes, path)?;
    let stamp: Stamp = parse(&text, path)?;
    if stamp.format > newest {
        let message = format!("{path} was written by a newer aoci-driver");
        let error = Error::unusable(Status::StateTooNew, message);
        return Err(error.detail("Upgrade this one; the file was left as it is."));
    }
    parse(&text, path)
}

pub fn format_of(bytes: &[u8], path: &Utf8Path) -> Result<u64> {
    let stamp: Stamp = parse(&to_text(bytes, path)?, path)?;
    Ok(stamp.format)
}

fn to_text(bytes: &[u8], path: &Utf8Path) -> Result<String> {
    input::decode(bytes, "it").map_err(|error| damaged(path, error.message))
}

fn parse<T: DeserializeOwned>(text: &str, path: &Utf8Path) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| damaged(path, cause))
}

pub fn damaged(path: &Utf8Path, cause: impl Display) -> Error {
    Error::unusable(Status::StateDamaged, format!("{path} is damaged: {cause}"))
}

/// The records of a file that has one on each line.
pub fn split(bytes: &[u8]) -> Vec<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let records = text.lines().filter(|line| !line.trim().is_empty());
    records.map(str::to_owned).collect()
}
