//! Replaces what differs between machines, runs and servers, so that output can be snapshotted.

use super::{World, driver};

#[derive(Clone)]
pub struct Scrubber {
    paths: Vec<(String, &'static str)>,
}

impl Scrubber {
    pub fn scrub(&self, text: &str) -> String {
        let text = self
            .paths
            .iter()
            .fold(text.to_owned(), |text, (path, label)| {
                text.replace(path, label)
            });
        let (mut scrubbed, mut rest) = (String::new(), text.as_str());
        while let Some(start) = rest.find(|c: char| c.is_ascii_alphanumeric()) {
            scrubbed += &rest[..start];
            rest = &rest[start..];
            let word = run_of(rest, |c| c.is_ascii_alphanumeric());
            let (found, label) = varying(rest, word).unwrap_or((word, word));
            scrubbed += label;
            rest = &rest[found.len()..];
        }
        scrubbed + rest
    }
}

fn run_of(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    text.split(|c| !belongs(c)).next().unwrap_or_default()
}

/// The digest, aoci version or time that `text` starts with, and its label.
fn varying<'a>(text: &'a str, word: &'a str) -> Option<(&'a str, &'static str)> {
    if matches!(word.len(), 40 | 64) && word.chars().all(|c| c.is_ascii_hexdigit()) {
        return Some((
            word,
            if word.len() == 64 {
                "[SHA256]"
            } else {
                "[COMMIT]"
            },
        ));
    }
    if !word
        .trim_start_matches('v')
        .starts_with(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let version =
        run_of(text, |c| c.is_ascii_alphanumeric() || ".-".contains(c)).trim_end_matches('.');
    if semver::Version::parse(version.trim_start_matches('v'))
        .is_ok_and(|parsed| parsed.pre.starts_with("rc"))
    {
        return Some((version, "[VERSION]"));
    }
    // Times in file names have dashes for colons.
    let time = text.get(..=run_of(text, |c| c.is_ascii_digit() || "T:.-".contains(c)).len())?;
    (time.len() >= 20 && time.ends_with('Z') && time.find('T') == Some(10))
        .then_some((time, "[TIME]"))
}

impl World {
    pub(super) fn scrubber(&self) -> Scrubber {
        let named = [
            (&*self.repo, "[REPO]"),
            (&self.root, "[ROOT]"),
            (driver(), "[DRIVER]"),
            (&self.aoci, "[AOCI]"),
        ];
        // A Windows path is also printed with forward slashes, and escaped in JSON.
        let spellings = |path: &str| {
            [
                path.replace('\\', r"\\"),
                path.into(),
                path.replace('\\', "/"),
            ]
        };
        let paths = named
            .into_iter()
            .flat_map(|(path, label)| spellings(path.as_str()).map(|path| (path, label)));
        Scrubber {
            paths: paths.collect(),
        }
    }

    pub fn scrub(&self, text: impl AsRef<str>) -> String {
        self.scrubber().scrub(text.as_ref())
    }
}
