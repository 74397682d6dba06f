//! The entry that one line of a reply gives one task.

use super::damage;
use super::parse::Says;
use crate::index::{Entry, FIELDS, Fault, Need, Parts};
use crate::maintain::order::Task;

const AMEND: &str = "amend PATH X:TEXT, where X is F, R, A or S, with \" | \" between several";

/// `None` for a verdict that needs no entry. `start` is the one that `keep` and `amend` start from.
pub fn entry(task: &Task, start: Option<&Entry>, says: Says) -> Result<Option<Entry>, Fault> {
    let verdict = |actual, wanted| Err(Fault::new("verdict", actual, wanted));
    let entry = match (says, task.need, start) {
        (Says::Remove, Need::Orphan, _) | (Says::Reviewed, Need::Observed, _) => return Ok(None),
        (_, Need::Orphan, _) => {
            return verdict(
                "it is gone",
                "remove PATH, move OLD NEW, or a moved file's new path",
            );
        }
        (_, Need::Observed, _) => {
            return verdict("it is only observed, and has no entry", "reviewed PATH");
        }
        (Says::Entry(parts), ..) => Entry::of(&task.path, parts),
        (Says::Amend(fields), _, Some(start)) => amended(start, fields)?,
        (_, Need::Rewrite, _) => return verdict("its entry cannot stay as it is", "an entry line"),
        (Says::Keep, _, Some(start)) => start.clone(),
        (.., None) => {
            return verdict(
                "it has no entry under this path",
                "an entry line, or a move to it",
            );
        }
        _ => return verdict("it is in the index to stay", "an entry line, or keep PATH"),
    };
    if task.need == Need::Rewrite && task.existing.as_ref() == Some(&entry) {
        return verdict("it is the same line", "other words");
    }
    Ok(Some(entry))
}

fn amended(start: &Entry, typed: &str) -> Result<Entry, Fault> {
    let fields = Parts {
        rest: typed,
        ..Parts::default()
    }
    .fields();
    let mut entry = start.clone();
    for (at, &(label, text)) in fields.iter().enumerate() {
        let fault = |actual: String| Fault::new("shape", actual, AMEND);
        let field = label.ok_or(fault(if text.is_empty() {
            "no field".into()
        } else {
            format!("\"{text}\" is no field")
        }))?;
        if fields[..at].iter().any(|(earlier, _)| *earlier == label) {
            return Err(fault(format!("{field} comes twice")));
        }
        if let Some(inner) = inner_label(text) {
            return Err(fault(format!("{inner}: inside {field}, outside backticks")));
        }
        if let Some(end) = damage::decoration(text).filter(|_| at + 1 == fields.len()) {
            return Err(damage::decorated(field, end));
        }
        entry = entry.with_field(field, text).ok_or(Fault::new(
            field,
            "the entry has no such field",
            "an entry line",
        ))?;
    }
    Ok(entry)
}

/// The label of a further field, which a wrong separator has left in `text`. No count of fields would show that.
fn inner_label(text: &str) -> Option<char> {
    for part in text.split('`').step_by(2) {
        for (at, label) in part.match_indices(FIELDS) {
            let follows_gap =
                part[..at].ends_with(|c: char| c.is_whitespace() || "|｜,，;；".contains(c));
            let rest = part[at + 1..].strip_prefix([':', '：']);
            // `F:\` and `F:/` start a path.
            if follows_gap && rest.is_some_and(|rest| !rest.starts_with(['\\', '/'])) {
                return label.chars().next();
            }
        }
    }
    None
}
