//! The SHA-256 that binds an entry to the bytes that it was written for.

use std::fmt;

use camino::Utf8Path;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::base::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest([u8; 32]);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// `None` unless `path` is a regular file that can be read.
    pub fn of_file(path: &Utf8Path) -> Option<Self> {
        // Most sources are small, and reading one whole is quickest.
        match files::size(path)? {
            ..0x10_0000 => Some(Self::of(files::read_if_present(path).ok()??)),
            _ => files::sha256(path).ok()?.try_into().ok(),
        }
    }

    /// The digest of `bytes` with each CRLF turned into LF. The Baseline records it as `normalized_sha256`.
    pub fn of_folded(bytes: &[u8]) -> Self {
        let mut hasher = Sha256::new();
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            match line.strip_suffix(b"\r\n") {
                Some(text) => hasher.update([text, b"\n"].concat()),
                None => hasher.update(line),
            }
        }
        Self(hasher.finalize().into())
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text, &mut bytes).map_err(|_| "a SHA-256 is 64 hex digits")?;
        Ok(Self(bytes))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        hex::encode(digest.0)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
