//! The rules that one entry line must meet.

use super::config::Config;
use super::meta::Meta;
use super::volume::split_line;
use crate::generation;

pub struct Line<'a> {
    pub name: &'a str,
    pub tag: &'a str,
    /// F, R, A and S.
    pub fields: [&'a str; 4],
}

pub struct Fault {
    pub field: &'static str,
    pub rule: String,
    pub expected: String,
    pub actual: String,
}

/// A field that has more tokens than its importance allows.
pub struct Overrun {
    pub field: &'static str,
    pub tokens: usize,
    pub limit: usize,
}

impl Fault {
    pub fn new(
        field: &'static str,
        rule: &str,
        expected: impl ToString,
        actual: impl ToString,
    ) -> Self {
        Self {
            field,
            rule: rule.into(),
            expected: expected.to_string(),
            actual: actual.to_string(),
        }
    }
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (name, tag, rest) = split_line(text).filter(|_| !text.contains('\n'))?;
        let parts: [&str; 4] = rest.split(" | ").collect::<Vec<_>>().try_into().ok()?;
        let field = |at: usize, label| parts[at].trim().strip_prefix(label).map(str::trim);
        Some(Self {
            name,
            tag,
            fields: [
                field(0, "F:")?,
                field(1, "R:")?,
                field(2, "A:")?,
                field(3, "S:")?,
            ],
        })
    }

    pub fn importance(&self) -> u64 {
        self.tag
            .chars()
            .find_map(|c| c.to_digit(10))
            .unwrap_or(0)
            .into()
    }

    pub fn relations(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        items(self.fields[1])
    }

    pub fn overruns(&self, config: &Config) -> Vec<Overrun> {
        let mut budgeted = vec![("R", self.fields[1])];
        // After rc21 the character quota alone decides for S.
        if !generation::is_late() {
            budgeted.push(("S", self.fields[3]));
        }
        let mut overruns = Vec::new();
        for (field, text) in budgeted {
            let tokens = text.len() / 3;
            if let Some(limit) = config.band(&field.to_lowercase(), self.importance())
                && tokens > limit
            {
                overruns.push(Overrun {
                    field,
                    tokens,
                    limit,
                });
            }
        }
        overruns
    }
}

fn items(field: &str) -> impl Iterator<Item = &str> {
    field
        .split(',')
        .map(str::trim)
        .filter(|item| !matches!(*item, "" | "-"))
}

/// Every fault of `text` as the entry of an object called `name`, replacing `existing`.
pub fn faults(
    text: &str,
    name: &str,
    existing: Option<&str>,
    meta: &Meta,
    config: &Config,
) -> Vec<Fault> {
    let Some(line) = Line::parse(text) else {
        let rule = "fras_structure_invalid";
        return vec![Fault::new(
            "FRAS",
            rule,
            "canonical_structure=true",
            "canonical_structure=false",
        )];
    };
    let mut faults = Vec::new();
    if line.name != name {
        let (field, rule) = (
            "canonical_object_identity",
            "impact_object_identity_invalid",
        );
        faults.push(Fault::new(
            field,
            rule,
            "identity=canonical_object_ref",
            "identity=invalid",
        ));
    }
    if !meta.allows(line.tag) {
        let actual = format!("tag={}", line.tag);
        faults.push(Fault::new(
            "tag",
            "object_tag_dictionary_violation",
            meta.dictionary(),
            actual,
        ));
    }
    let s_quota = meta.s_quota(line.importance());
    let limits = [
        ("F", 160, None),
        ("R", 360, Some(8)),
        ("A", 400, Some(6)),
        ("S", s_quota, None),
    ];
    for ((field, most_runes, most_items), text) in limits.into_iter().zip(line.fields) {
        let mut fault = |rule: &str, expected: String, actual: String| {
            faults.push(Fault::new(
                field,
                &format!("fras_{}_{rule}", field.to_lowercase()),
                expected,
                actual,
            ));
        };
        let (runes, count) = (text.chars().count(), items(text).count());
        if runes == 0 {
            fault(
                "empty",
                "content=model_authored_or_dash".into(),
                "content=empty".into(),
            );
        }
        if runes > most_runes {
            fault(
                "too_long",
                format!("max_runes={most_runes}"),
                format!("rune_count={runes}"),
            );
        }
        if let Some(most) = most_items.filter(|&most| count > most) {
            fault(
                "too_many_items",
                format!("max_items={most}"),
                format!("item_count={count}"),
            );
        }
    }
    let old: Vec<&str> = existing
        .and_then(Line::parse)
        .iter()
        .flat_map(Line::relations)
        .collect();
    for relation in line.relations().filter(|relation| !old.contains(relation)) {
        if !relation.starts_with("code:") && !relation.starts_with("database://") {
            let rule = "impact_candidate_relation_not_canonical";
            faults.push(Fault::new("R", rule, "canonical_object_identity", relation));
        }
    }
    if faults.is_empty() && config.enforces_budget() {
        for overrun in line.overruns(config) {
            faults.push(Fault::new(
                overrun.field,
                "entry_field_budget_exceeded",
                format!("max_tokens={}", overrun.limit),
                format!("actual_tokens={}", overrun.tokens),
            ));
        }
    }
    faults
}
