//! The way out for files that cannot have an entry, and for those that a sparse checkout hides.

use crate::base::{Error, Next, Result, Status, text};
use crate::gate::clones;
use crate::index::{Limits, ObjectId};
use crate::store::Repo;

/// A file, and why it cannot have an entry.
pub type Barred = (ObjectId, &'static str);

/// Those of `files` that cannot have an entry. `is_new` is true for a file that has none yet.
pub fn barred(
    repo: &Repo,
    limits: &Limits,
    files: &[&ObjectId],
    is_new: impl Fn(&ObjectId) -> bool,
) -> Result<Vec<Barred>> {
    let ignored = clones::ignored_unseen(repo, files)?;
    let mut barred = Vec::new();
    for &id in files {
        if let Some(cause) = limits.obstacle(id) {
            barred.push((id.clone(), cause));
        } else if ignored.contains(id) && is_new(id) {
            barred.push((
                id.clone(),
                "Git ignores it, so its entry would break every clone",
            ));
        }
    }
    Ok(barred)
}

/// The error that names each barred file with its cause. `None` if there are none.
pub fn unindexable(barred: &[Barred]) -> Option<Error> {
    if barred.is_empty() {
        return None;
    }
    let message = format!(
        "this aoci cannot index {}",
        text::count(barred.len(), "file")
    );
    let mut error = Error::no(Status::Unindexable, message);
    let mut excludable = Vec::new();
    for (id, cause) in barred {
        error = error.line(format!("{id}: {cause}"), None);
        if !id.looks_like_a_drive() && !id.is_garbled() {
            excludable.push(id);
        }
    }
    if excludable.is_empty() {
        let task = "rename each, or have Git ignore it. No rule helps.";
        return Some(error.needs_person(task, None));
    }
    let advice = "Mend that, upgrade aoci where that helps, or leave them out of the index:";
    let exclude = Next::driver(["scope", "exclude", "--"]).words(excludable);
    Some(error.detail(advice).next(exclude))
}

/// The error for the files that a sparse checkout hides. `None` if there are none.
pub fn sparse(hidden: &[ObjectId]) -> Option<Error> {
    let first = hidden.first()?;
    let files = text::count(hidden.len(), "file");
    let message = format!("a sparse checkout hides {files} of the index, such as {first}");
    let explanation = "They are absent here and not deleted, so their entries stay. aoci calls only a whole checkout aligned.";
    let error = Error::no(Status::SparseCheckout, message).detail(explanation);
    Some(error.needs_person(
        "verify in a whole checkout, or widen this one: ",
        Next::git(["sparse-checkout", "disable"]),
    ))
}
