//! SHA-256 as aoci spells it.

use sha2::{Digest, Sha256};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    let (halves, _) = digest.as_chunks::<16>();
    let [high, low] = [halves[0], halves[1]].map(u128::from_be_bytes);
    format!("{high:032x}{low:032x}")
}

/// An identity that changes when any of its parts does.
pub fn identity(parts: &[&str]) -> String {
    sha256(parts.join("\0"))
}
