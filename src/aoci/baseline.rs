//! `.aoci/baseline.json`: the digest that each file had when its entry was last written. Only aoci writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    error::{Error, Result},
    files, input,
    repo::{self, Repo},
};

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Baseline {
    /// By repository path. The index's own files are listed too.
    pub files: BTreeMap<String, Fingerprint>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Fingerprint {
    pub sha256: String,
    /// `observe` for a test file. Absent means `index`.
    pub role: Option<String>,
    /// The digest with CRLF turned into LF. Absent for binary files and above 4 MiB.
    pub normalized_sha256: Option<String>,
    pub size: Option<u64>,
}

impl Fingerprint {
    pub fn is_observed(&self) -> bool {
        self.role.as_deref() == Some("observe")
    }
}

impl Baseline {
    /// `None` before the first scan. An unreadable one is an error with the status `baseline_invalid`.
    pub fn load(repo: &Repo) -> Result<Option<Self>> {
        let Some(bytes) = files::read_if_present(&repo.path(repo::BASELINE))? else { return Ok(None) };
        let parsed = input::decode(&bytes, repo::BASELINE).and_then(|text| input::parse_json(&text, repo::BASELINE));
        parsed.map(Some).map_err(|error| Error::no("baseline_invalid", error.message))
    }
}
