//! The way out for files that cannot have an entry, and for those that a sparse checkout hides.

use crate::base::{Error, Next, Result, Status, text};
use crate::gate::clones;
use crate::index::{Limits, ObjectId};
use crate::store::Repo;

/// A file, and why it cannot have an entry.
pub type Barred = (ObjectId, &'static str);

/// Those of `files` that cannot. `is_new` says that one has no entry yet.
pub fn barred(
    repo: &Repo,
    limits: &Limits,
    files: &[&ObjectId],
    is_new: impl Fn(&ObjectId) -> bool,
) -> Result<Vec<Barred>> {
    let ignored = clones::ignored_unseen(repo, files)?;
    let mut barred = Vec::new();
    for &id in files {
        let by_git = (ignored.contains(id) && is_new(id))
            .then_some("Git ignores it, so its entry would break every clone");
        barred.extend(limits.obstacle(id).or(by_git).map(|why| (id.clone(), why)));
    }
    Ok(barred)
}

/// Names each with its cause. `None` if there are none.
pub fn unindexable(barred: &[Barred]) -> Option<Error> {
    let headline = format!(
        "this aoci cannot index {}",
        text::count(barred.len(), "file")
    );
    let (mut error, mut excludable) = (Error::no(Status::Unindexable, headline), Vec::new());
    for (id, why) in barred {
        error = error.line(format!("{id}: {why}"), None);
        excludable.extend((!id.looks_like_a_drive() && !id.is_garbled()).then_some(id));
    }
    if excludable.is_empty() {
        let task = "rename each, or have Git ignore it. No rule helps.";
        return barred.first().map(|_| error.needs_person(task, None));
    }
    let advice = "Mend that, upgrade aoci where that helps, or leave them out of the index:";
    let exclude = Next::driver(["scope", "exclude", "--"]).words(excludable);
    Some(error.detail(advice).next(exclude))
}

/// `None` if no file is hidden.
pub fn sparse(hidden: &[ObjectId]) -> Option<Error> {
    let (first, files) = (hidden.first()?, text::count(hidden.len(), "file"));
    let message = format!("a sparse checkout hides {files} of the index, such as {first}");
    let error = Error::no(Status::SparseCheckout, message).detail("They are absent here and not deleted, so their entries stay. aoci calls only a whole checkout aligned.");
    Some(error.needs_person(
        "verify in a whole checkout, or widen this one: ",
        Next::git(["sparse-checkout", "disable"]),
    ))
}
