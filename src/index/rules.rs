//! Checks one entry as aoci will, and finds all of its faults at once.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::aoci::update::Objection;
use crate::index::limits::Limits;
use crate::index::meta::Dictionary;
use crate::index::volume::DATABASE_SCHEME;
use crate::index::{limits, volume};

const FIELDS: [char; 4] = ['F', 'R', 'A', 'S'];
const SHAPE: &str = "F:… | R:… | A:… | S:…, with no other \" | \"";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub field: String,
    pub actual: String,
    pub limit: String,
}

impl Fault {
    pub fn new(field: impl ToString, actual: impl ToString, limit: impl ToString) -> Self {
        Self {
            field: field.to_string(),
            actual: actual.to_string(),
            limit: limit.to_string(),
        }
    }
}

impl From<&Objection> for Fault {
    fn from(
        Objection {
            field,
            expected,
            actual,
            cause,
            ..
        }: &Objection,
    ) -> Self {
        let field = if field.is_empty() { "entry" } else { field };
        match actual.is_empty() || expected.is_empty() {
            true => Self::new(field, cause, "a line that aoci accepts"),
            false => Self::new(field, format!("{actual} ({cause})"), expected),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; needs {}", self.field, self.actual, self.limit)
    }
}

/// What an entry is for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject<'a> {
    pub path: &'a str,
    /// aoci lets a dotted tag or a bare relation stand as long as it is not changed.
    pub existing: &'a str,
    pub lines: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub faults: Vec<Fault>,
    /// What aoci accepts, and is probably a slip.
    pub warnings: Vec<Fault>,
    /// The paths that R names, where they were changed.
    pub related: Vec<String>,
}

pub fn check(line: &str, subject: Subject, limits: &Limits) -> Verdict {
    let Some(parts) = volume::split(line).filter(|_| !line.contains('\n')) else {
        return Verdict {
            faults: vec![Fault::new("shape", "not one line of an entry", SHAPE)],
            ..Verdict::default()
        };
    };
    let is_file = !subject.path.starts_with(DATABASE_SCHEME);
    let dictionary = if is_file {
        &limits.meta.code
    } else {
        &limits.meta.database
    };
    let before = volume::split(subject.existing);
    let tag = Tag::parse(
        parts.tag,
        before.is_some_and(|before| before.tag == parts.tag),
    );
    let mut faults = match &tag {
        Some(tag) => tag.faults(dictionary),
        None => vec![Fault::new(
            "tag",
            format!("[{}]", parts.tag),
            "letters A and B, a digit from 1 to 9, then E",
        )],
    };
    // With no readable importance, the widest limits still show what is too long for any.
    let importance = tag
        .as_ref()
        .and_then(|tag| tag.0[2].parse().ok())
        .unwrap_or(9);

    let segments = segments(parts.rest);
    let labels: Vec<_> = segments
        .iter()
        .map(|(label, _)| label.map_or("?".into(), String::from))
        .collect();
    if labels != FIELDS.map(String::from) {
        faults.push(Fault::new(
            "shape",
            format!("the fields are {}", labels.join(",")),
            SHAPE,
        ));
    }
    let relations_before =
        before.and_then(|before| self::segments(before.rest).get(1).map(|(_, value)| *value));
    let mut related = Vec::new();
    for (field, value) in segments
        .into_iter()
        .filter_map(|(label, value)| Some((label?, value)))
    {
        faults.extend(sizes(field, value, limits.of(field, importance, is_file)));
        if field == 'R' && !["", "-"].contains(&value) && relations_before != Some(value) {
            related.extend(
                value
                    .split(',')
                    .filter_map(|item| item.trim().strip_prefix("code:"))
                    .map(str::to_owned),
            );
            let loose = value
                .split(',')
                .map(str::trim)
                .filter(|item| !limits::is_canonical(item));
            faults.extend(loose.map(|item| {
                Fault::new(
                    'R',
                    format!("\"{item}\""),
                    "code:PATH or database://SOURCE/SCHEMA/TABLE",
                )
            }));
        }
    }
    let warning = tag
        .zip(subject.lines)
        .and_then(|(Tag([.., scale]), lines)| {
            let fitting = dictionary.scales_for(lines);
            (!fitting.is_empty() && !fitting.contains(&scale)).then(|| {
                Fault::new(
                    "tag",
                    format!("E is {scale} for {lines} lines"),
                    fitting.join(" or "),
                )
            })
        });
    Verdict {
        faults,
        warnings: warning.into_iter().collect(),
        related,
    }
}

/// Each part between bars: the field that it is labelled as, and its text.
fn segments(rest: &str) -> Vec<(Option<char>, &str)> {
    let labelled = |segment| {
        let value = |field| {
            Some((
                Some(field),
                str::strip_prefix(segment, field)?.strip_prefix(':')?.trim(),
            ))
        };
        FIELDS
            .into_iter()
            .find_map(value)
            .unwrap_or((None, segment))
    };
    rest.trim()
        .split(" | ")
        .map(str::trim)
        .map(labelled)
        .collect()
}

fn sizes(field: char, value: &str, limit: limits::Limit) -> Vec<Fault> {
    if value.is_empty() {
        return vec![Fault::new(
            field,
            "empty",
            if field == 'F' {
                "text"
            } else {
                "text, or - for none"
            },
        )];
    }
    let items = value
        .split(',')
        .filter(|item| !item.trim().is_empty())
        .count();
    let measures = [
        ("characters", value.chars().count(), Some(limit.characters)),
        ("items", items, limit.items),
        ("bytes", value.len(), limit.bytes),
    ];
    let passed = measures.into_iter().filter_map(|(unit, actual, most)| {
        most.filter(|most| actual > *most)
            .map(|most| Fault::new(field, format!("{actual} {unit}"), format!("at most {most}")))
    });
    passed.collect()
}

/// The values of the axes A to E. D may be empty.
struct Tag<'a>([&'a str; 5]);

impl<'a> Tag<'a> {
    fn parse(tag: &'a str, may_be_dotted: bool) -> Option<Self> {
        let axes = match tag.split('.').collect::<Vec<_>>()[..] {
            [a, b, c, e] if may_be_dotted => [a, b, c, "", e],
            [a, b, c, d, e] if may_be_dotted => [a, b, c, d, e],
            [_] if tag.is_ascii() => {
                let digit = tag
                    .find(|c: char| c.is_ascii_digit())
                    .filter(|at| *at >= 2 && at + 1 < tag.len())?;
                let last = tag.len() - 1;
                [
                    &tag[..1],
                    &tag[1..digit],
                    &tag[digit..=digit],
                    &tag[digit + 1..last],
                    &tag[last..],
                ]
            }
            _ => return None,
        };
        matches!(axes[2].as_bytes(), [b'1'..=b'9']).then_some(Self(axes))
    }

    fn faults(&self, dictionary: &Dictionary) -> Vec<Fault> {
        let axes = ('A'..='E')
            .zip(self.0)
            .filter(|(_, value)| !value.is_empty() && !dictionary.is_empty());
        let unknown = axes.filter_map(|(axis, value)| {
            let symbols = dictionary.symbols(axis);
            let allowed = if symbols.is_empty() {
                format!("no {axis}")
            } else {
                format!("one of {}", symbols.join(","))
            };
            (!symbols.contains(&value))
                .then(|| Fault::new("tag", format!("{axis} is {value}"), allowed))
        });
        unknown.collect()
    }
}
