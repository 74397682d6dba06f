//! The way out for files whose names this aoci cannot index.

use crate::base::error::Error;
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::gate::blockers;
use crate::index::limits;
use crate::index::limits::Limits;

/// Names each of `paths` with its cause. `None` if there are none.
pub fn error(limits: &Limits, paths: &[String]) -> Option<Error> {
    let headline = format!(
        "this aoci cannot index {}",
        text::count(paths.len(), "file")
    );
    let error = paths
        .iter()
        .fold(Error::no(Status::Unindexable, headline), |error, path| {
            error.detail(text::inline(&format!(
                "{path}: {}",
                limits.obstacle(path).unwrap_or_default()
            )))
        });
    let excludable: Vec<_> = paths
        .iter()
        .filter(|path| !limits::looks_like_a_drive(path))
        .collect();
    if excludable.is_empty() {
        return paths.first().map(|_| {
            blockers::needs_person(error, "rename each, or have Git ignore it. No rule helps.")
        });
    }
    let exclude = excludable
        .into_iter()
        .fold(Next::driver(["scope", "exclude", "--"]), Next::word);
    Some(
        error
            .detail("Rename them, upgrade aoci where that helps, or leave them out of the index:")
            .next(exclude),
    )
}
