//! The way out when the whole index, or a field of an entry, is over its limit.

use crate::base::{Error, Next, Status, text};
use crate::index::layout::CONFIG;
use crate::index::{Budget, ObjectId};

pub fn exceeded(budget: &Budget) -> Error {
    let to_shorten = too_long(budget);
    let message = match to_shorten.len() {
        0 => "the index is over its budget".to_owned(),
        count => format!("{} must be shorter", text::count(count, "entry")),
    };
    let mut error = Error::no(Status::OverBudget, message);
    for violation in &budget.violations {
        let what = match violation.path.as_str() {
            "" => "the whole index".to_owned(),
            path => format!("{} {}", ObjectId::from_reference(path), violation.field),
        };
        let actual = text::thousands(violation.actual_tokens);
        let max = text::thousands(violation.max_tokens);
        error = error.line(
            format!("{}: {actual} tokens, at most {max}", what.trim()),
            None,
        );
    }
    if !to_shorten.is_empty() {
        return error.next(Next::maintain());
    }
    let is_whole_index_over = budget
        .violations
        .iter()
        .any(|violation| violation.path.is_empty());
    if is_whole_index_over || budget.violations.is_empty() {
        return raise_budget(error);
    }
    let task =
        format!("only a batch can carry a table's entry. Raise that limit in {CONFIG}, and run ");
    error.needs_person(task, Next::driver(["scope", "activate"]))
}

/// The files whose entries are too long. None if the whole index or a table's entry is over its limit too, since
/// shortening these would then not be enough.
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
