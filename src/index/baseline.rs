//! `.aoci/baseline.json`: the digest that each file had when its entry was last written. Only aoci writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::error::{Error, Result};
use crate::base::{Status, files, input, text};
use crate::store::repo;
use crate::store::repo::Repo;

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

    /// Whether `bytes` are the recorded ones, if `tolerant` then but for CRLF.
    pub fn matches(&self, bytes: &[u8], tolerant: bool) -> bool {
        if text::sha256(bytes) == self.sha256 {
            return true;
        }
        let Some(normalized) = self.normalized_sha256.as_ref().filter(|_| tolerant) else {
            return false;
        };
        let lines = bytes.split_inclusive(|byte| *byte == b'\n');
        let folded = lines.flat_map(|line| {
            line.strip_suffix(b"\r\n")
                .map_or([line, b""], |text| [text, b"\n"])
        });
        text::sha256(folded.collect::<Vec<_>>().concat()) == *normalized
    }
}

impl Baseline {
    /// `None` before the first scan. An unreadable one is an error with the status `baseline_invalid`.
    pub fn load(repo: &Repo) -> Result<Option<Self>> {
        let Some(bytes) = files::read_if_present(&repo.path(repo::BASELINE))? else {
            return Ok(None);
        };
        let parsed = input::decode(&bytes, repo::BASELINE)
            .and_then(|text| input::parse_json(&text, repo::BASELINE));
        parsed
            .map(Some)
            .map_err(|error| Error::no(Status::BaselineInvalid, error.message))
    }

    /// Those of `names` that are recorded, and are now gone or different.
    pub fn altered<'a>(
        &self,
        repo: &Repo,
        names: &[&'a str],
        tolerant: bool,
    ) -> Result<Vec<&'a str>> {
        let mut altered = Vec::new();
        for (name, recorded) in names
            .iter()
            .filter_map(|name| Some((*name, self.files.get(*name)?)))
        {
            if !files::read_if_present(&repo.path(name))?
                .is_some_and(|bytes| recorded.matches(&bytes, tolerant))
            {
                altered.push(name);
            }
        }
        Ok(altered)
    }
}
