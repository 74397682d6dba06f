//! The way out for files whose names this aoci cannot index.

use crate::base::{Error, Next, Status, text};
use crate::index::{Limits, ObjectId};

/// Names each of `files` that is such a one, with its cause. `None` if none is.
pub fn unindexable<'a>(
    limits: &Limits,
    files: impl Iterator<Item = &'a ObjectId>,
) -> Option<Error> {
    let barred: Vec<_> = files
        .filter_map(|id| Some((id, limits.obstacle(id)?)))
        .collect();
    let headline = format!(
        "this aoci cannot index {}",
        text::count(barred.len(), "file")
    );
    let (mut error, mut excludable) = (
        Error::no(Status::Unindexable, headline),
        Vec::<&ObjectId>::new(),
    );
    for (id, why) in &barred {
        error = error.line(format!("{id}: {why}"), None);
        excludable.extend((!id.looks_like_a_drive()).then_some(*id));
    }
    if excludable.is_empty() {
        let task = "rename each, or have Git ignore it. No rule helps.";
        return barred.first().map(|_| error.needs_person(task, None));
    }
    let advice = "Rename them, upgrade aoci where that helps, or leave them out of the index:";
    let exclude = Next::driver(["scope", "exclude", "--"]).words(excludable);
    Some(error.detail(advice).next(exclude))
}
