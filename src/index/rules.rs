//! Checks one entry as aoci will, and finds all of its faults at once.

use serde::{Deserialize, Serialize};

use super::entry::{Entry, FIELDS};
use super::limits::{self, Limits};
use super::meta::Dictionary;
use super::object::ObjectId;
use super::tag::Tag;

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

/// What an entry is for.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub id: &'a ObjectId,
    /// aoci lets a dotted tag or a bare relation stand as long as it is not changed.
    pub existing: Option<&'a Entry>,
    pub lines: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Checked {
    pub faults: Vec<Fault>,
    /// What aoci accepts, and is probably a slip.
    pub warnings: Vec<Fault>,
    /// The paths that R names, where they were changed.
    pub related: Vec<ObjectId>,
}

pub fn check(entry: &Entry, subject: Subject, limits: &Limits) -> Checked {
    let (parts, mut checked) = (entry.parts(), Checked::default());
    let faults = &mut checked.faults;
    if entry.to_string().contains('\n') {
        faults.push(Fault::new("shape", "not one line of an entry", SHAPE));
        return checked;
    }
    let is_file = !subject.id.is_table();
    let dictionary = if is_file {
        &limits.meta.code
    } else {
        &limits.meta.database
    };
    let before = subject.existing.map(Entry::parts).unwrap_or_default();
    let tag = Tag::parse(parts.tag, before.tag == parts.tag);
    match &tag {
        Some(tag) => faults.extend(tag.faults(dictionary)),
        None => {
            let form = "letters A and B, a digit from 1 to 9, then E";
            faults.push(Fault::new("tag", format!("[{}]", parts.tag), form));
        }
    }
    // With no readable importance, the widest limits still show what is too long for any.
    let importance = tag
        .as_ref()
        .and_then(|tag| tag.0[2].parse().ok())
        .unwrap_or(9);

    let fields = parts.fields();
    let labels: Vec<_> = fields
        .iter()
        .map(|(label, _)| label.unwrap_or('?').to_string())
        .collect();
    if labels != FIELDS.map(String::from) {
        let actual = format!("the fields are {}", labels.join(","));
        faults.push(Fault::new("shape", actual, SHAPE));
    }
    for (label, value) in fields {
        let Some(field) = label else { continue };
        faults.extend(sizes(field, value, limits.of(field, importance)));
        if field != 'R' || ["", "-"].contains(&value) || before.fields().contains(&(label, value)) {
            continue;
        }
        for item in value.split(',').map(str::trim) {
            if !limits::is_canonical(item) {
                let forms = "code:PATH or database://SOURCE/SCHEMA/TABLE";
                faults.push(Fault::new('R', format!("\"{item}\""), forms));
            }
            checked
                .related
                .extend(item.strip_prefix("code:").map(ObjectId::new));
        }
    }
    if let (Some(Tag([.., scale])), Some(lines)) = (tag, subject.lines) {
        let fitting = dictionary.scales_for(lines);
        if !fitting.is_empty() && !fitting.contains(&scale) {
            let actual = format!("E is {scale} for {lines} lines");
            checked
                .warnings
                .push(Fault::new("tag", actual, fitting.join(" or ")));
        }
    }
    checked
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
    let mut faults = Vec::new();
    for (unit, actual, most) in measures {
        if let Some(most) = most.filter(|most| actual > *most) {
            faults.push(Fault::new(
                field,
                format!("{actual} {unit}"),
                format!("at most {most}"),
            ));
        }
    }
    faults
}

impl Tag<'_> {
    fn faults(&self, dictionary: &Dictionary) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (axis, value) in ('A'..='E').zip(self.0) {
            let symbols = dictionary.symbols(axis);
            if !value.is_empty() && !dictionary.is_empty() && !symbols.contains(&value) {
                let allowed = match symbols.is_empty() {
                    true => format!("no {axis}"),
                    false => format!("one of {}", symbols.join(",")),
                };
                faults.push(Fault::new("tag", format!("{axis} is {value}"), allowed));
            }
        }
        faults
    }
}
