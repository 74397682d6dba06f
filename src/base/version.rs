//! aoci's version numbers, in which `rc9` is older than `rc21`.

use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Version {
    text: String,
    semver_form: semver::Version,
}

impl Version {
    /// The first `N.N.N[-pre]` in `text`.
    pub fn find(text: &str) -> Option<Self> {
        let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '.' || c == '-'));
        words
            .map(|word| {
                word.trim_start_matches(|c: char| !c.is_ascii_digit())
                    .trim_end_matches(['.', '-'])
            })
            .find_map(Self::parse)
    }

    fn parse(text: &str) -> Option<Self> {
        // A source build ends in `-<commits>-g<hash>`, and counts as equal to the tag that it follows.
        let mut parts: Vec<_> = text.trim_end_matches("-dirty").split('-').collect();
        if let [_, .., commits, hash] = parts[..]
            && commits.parse::<u32>().is_ok()
            && hash.starts_with('g')
        {
            parts.truncate(parts.len() - 2);
        }
        let mut semver_form = semver::Version::parse(parts.first()?).ok()?;
        semver_form.pre = comparable_prerelease(&parts[1..].join("."))?;
        Some(Self {
            text: text.to_owned(),
            semver_form,
        })
    }

    /// Whether this is `release` or later.
    pub fn is_at_least(&self, release: &str) -> bool {
        Self::parse(release).is_some_and(|release| *self >= release)
    }
}

/// Splits `rc21` into `rc.21`. SemVer would compare the first as text, but compares the number in the second.
fn comparable_prerelease(text: &str) -> Option<semver::Prerelease> {
    let mut identifiers = Vec::new();
    for part in text.split('.') {
        let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
        for run in part.as_bytes().chunk_by(same_kind) {
            let run = String::from_utf8_lossy(run);
            // SemVer allows no leading zeros.
            identifiers.push(match run.parse::<u64>() {
                Ok(number) => number.to_string(),
                Err(_) => run.to_lowercase(),
            });
        }
    }
    semver::Prerelease::new(&identifiers.join(".")).ok()
}

impl Default for Version {
    fn default() -> Self {
        Self {
            text: "0.0.0".into(),
            semver_form: semver::Version::new(0, 0, 0),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        self.semver_form.cmp(&other.semver_form)
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.semver_form == other.semver_form
    }
}

impl Eq for Version {}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn candidates_are_ordered_by_number() {
        let order = [
            "0.1.0-rc5",
            "v0.1.0-rc9-3-g9f7a1d1",
            "0.1.0-rc21",
            "0.1.0-rc100",
            "0.1.0",
            "0.1.1-4-gabc",
            "0.2.0-rc1",
        ];
        let versions: Vec<_> = order
            .iter()
            .map(|text| Version::find(text).unwrap())
            .collect();
        assert!(versions.is_sorted_by(|a, b| a < b), "{versions:?}");
    }

    #[test]
    fn the_version_is_found_in_aocis_banner() {
        let found = Version::find("aoci version 0.1.0-rc21 (commit 1a2b, built 2026-10-20)");
        assert_eq!(found.unwrap().to_string(), "0.1.0-rc21");
        assert_eq!(Version::find("aoci version dev (commit none)"), None);
    }
}
