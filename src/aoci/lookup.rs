//! The replies of `aoci_search` and `aoci_get_entries`: entry lines among prose in the repository's language.

use serde::Serialize;

use crate::index::{Entry, ObjectId, Parts};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hit {
    pub path: ObjectId,

    pub line: Entry,
}

#[derive(Debug, Default)]
pub struct Hits {
    pub hits: Vec<Hit>,
    /// How many matched. A search shows only the first of them.
    pub total: usize,
    /// The other lines: what aoci left out or skipped, or all of a legacy index's reply.
    pub remarks: Vec<String>,
}

impl Hits {
    pub fn read(text: &str) -> Self {
        // The closing line tells a client with one long session to call the overview.
        let mut lines = text.lines().filter(|line| !line.starts_with("cognition:"));
        let summary = lines.next().unwrap_or_default();
        let total = summary
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|word| word.parse().ok());
        let mut found = Self {
            total: total.unwrap_or(0),
            ..Self::default()
        };
        for line in lines {
            match hit(line) {
                Some(hit) => found.hits.push(hit),
                None => found.remarks.push(line.to_owned()),
            }
        }
        found
    }
}

/// `[volume_id=code object_ref=code:src/a.rs] a.rs[CG5T]: F:…`. From 0.2.0-rc3 an odd name is quoted as JSON.
fn hit(line: &str) -> Option<Hit> {
    let (_, rest) = line
        .strip_prefix("[volume_id=")?
        .split_once(" object_ref=")?;
    let (identity, line) = if rest.starts_with('"') {
        let mut quoted = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        (
            quoted.next()?.ok()?,
            rest[quoted.byte_offset()..].strip_prefix("] ")?,
        )
    } else {
        // A path may hold `] `, so take the split after which the line names the same file.
        let mut splits = rest
            .match_indices("] ")
            .map(|(at, _)| (&rest[..at], &rest[at + 2..]));
        let agrees = |(identity, line): &(&str, &str)| {
            Parts::of(line).is_some_and(|parts| identity.ends_with(parts.name))
        };
        splits
            .find(agrees)
            .or_else(|| rest.split_once("] "))
            .map(|(identity, line)| (identity.to_owned(), line))?
    };
    Some(Hit {
        path: ObjectId::from_reference(&identity),
        line: Entry::parse(line)?,
    })
}

#[cfg(test)]
mod tests {
    use super::Hits;

    #[test]
    fn hits_are_read_in_any_language_and_under_odd_names() {
        let found = Hits::read(
            "检索结果(31 条):\n[volume_id=code object_ref=code:[a] b/x.rs] x.rs[CG5T]: F:x\n\
             [volume_id=code object_ref=\"code:app/[id].tsx\"] [id].tsx[CG5T]: F:y\n已截断\ncognition: next: call\n",
        );
        let lines: Vec<_> = found
            .hits
            .iter()
            .map(|hit| hit.line.with_path(&hit.path))
            .collect();
        assert_eq!(lines, ["[a] b/x.rs[CG5T]: F:x", "app/[id].tsx[CG5T]: F:y"]);
        assert_eq!(
            (found.total, found.remarks),
            (31, vec!["已截断".to_owned()])
        );
    }
}
