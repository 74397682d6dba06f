//! The entry that one line of a reply gives one task.

use super::damage;
use super::parse::Says;
use crate::index::{Entry, Fault, Need, Parts};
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
                "the order has no entry for it",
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
