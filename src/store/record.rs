//! Our own state files: JSON with a format number, so that no release misreads another's.

use camino::Utf8Path;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, Status, files, input};

const FORMAT: u64 = 1;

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

/// The text of a state file.
pub fn encode(record: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Stamped {
        format: FORMAT,
        record,
    })
    .map_err(anyhow::Error::from)?
        + "\n")
}

pub fn save(path: &Utf8Path, record: &impl Serialize) -> Result<()> {
    Ok(files::write(path, encode(record)?)?)
}

/// Reads a state file. The errors' statuses are `state_damaged` and `state_too_new`.
pub fn load<T: DeserializeOwned>(path: &Utf8Path) -> Result<Option<T>> {
    files::read_if_present(path)?
        .map(|bytes| decode(&bytes, path))
        .transpose()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8], path: &Utf8Path) -> Result<T> {
    let damaged = |cause: String| {
        Error::unusable(Status::StateDamaged, format!("{path} is damaged: {cause}"))
    };
    let text = input::decode(bytes, "it").map_err(|error| damaged(error.message))?;
    let stamp: Stamp = serde_json::from_str(&text).map_err(|cause| damaged(cause.to_string()))?;
    if stamp.format > FORMAT {
        return Err(Error::unusable(
            Status::StateTooNew,
            format!("{path} was written by a newer aoci-driver"),
        )
        .detail("Upgrade this one; the file was left as it is."));
    }
    serde_json::from_str(&text).map_err(|cause| damaged(cause.to_string()))
}

/// Reads a state file that can be made again, so a damaged one counts as absent.
pub fn load_cache<T: DeserializeOwned>(path: &Utf8Path) -> Option<T> {
    load(path).ok().flatten()
}
