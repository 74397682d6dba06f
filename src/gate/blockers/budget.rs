//! The way out when the whole index, or a field of an entry, is over its limit.

use crate::base::{Error, Next, Status, text};
use crate::index::layout::CONFIG;
use crate::index::{Budget, ObjectId};

pub fn exceeded(budget: &Budget) -> Error {
    let entries = text::count(too_long(budget).len(), "entry");
    let mut error = match too_long(budget).is_empty() {
        true => Error::no(Status::OverBudget, "the index is over its budget"),
        false => Error::no(Status::OverBudget, format!("{entries} must be shorter")),
    };
    for violation in &budget.violations {
        let what = match violation.path.as_str() {
            "" => "the whole index".to_owned(),
            path => format!("{} {}", ObjectId::from_reference(path), violation.field),
        };
        let [actual, max] = [violation.actual_tokens, violation.max_tokens].map(text::thousands);
        error = error.line(
            format!("{}: {actual} tokens, at most {max}", what.trim()),
            None,
        );
    }
    if !too_long(budget).is_empty() {
        return error.next(Next::maintain());
    }
    if budget.violations.is_empty()
        || budget
            .violations
            .iter()
            .any(|violation| violation.path.is_empty())
    {
        return raise_budget(error);
    }
    let task =
        format!("only a batch can carry a table's entry. Raise that limit in {CONFIG}, and run ");
    error.needs_person(task, Next::driver(["scope", "activate"]))
}

/// The files whose entries are too long, if shorter ones are all that it takes.
pub fn too_long(budget: &Budget) -> Vec<ObjectId> {
    let paths = budget
        .violations
        .iter()
        .map(|violation| ObjectId::from_reference(&violation.path));
    let mut files: Vec<_> = paths.collect();
    files.sort();
    files.dedup();
    if files.iter().any(|id| id.is_empty() || id.is_table()) {
        files.clear();
    }
    files
}

pub fn raise_budget(error: Error) -> Error {
    let task = "aoci lets nobody else raise a budget or take files out of the index. To raise it:";
    error
        .needs_person(task, None)
        .line(
            "  ",
            Next::aoci(["scope", "budget", "set", "--max-tokens", "N"]),
        )
        .line("  ", Next::driver(["scope", "activate"]))
}
