//! The entries that a step is about to write, held to the same check for lost characters as a reply.

use serde_json::Value;

use super::step::Step;
use crate::aoci::update;
use crate::base::{Error, Result, Status};
use crate::index::{Entry, ObjectId, Snapshot, damage};
use crate::store::Repo;

/// Fails if an entry in the arguments of `step` has lost characters. Any other fault is for aoci to find.
pub fn require_undamaged(repo: &Repo, step: &Step) -> Result<()> {
    if step.tool != update::TOOL {
        return Ok(());
    }
    // The arguments are one item themselves, or have a list of them.
    let arguments = Value::Object(step.args.clone());
    let listed = arguments["entries"].as_array().into_iter().flatten();
    let index = Snapshot::read(repo).ok();
    for item in listed.chain([&arguments]) {
        let text = item["new_entry"].as_str().unwrap_or_default();
        let Some(entry) = Entry::parse(text.trim()) else {
            continue;
        };
        let name = item["path"].as_str().or(item["object_ref"].as_str());
        let path = ObjectId::typed(name.unwrap_or(entry.parts().name), &repo.root);
        let existing = index.as_ref().and_then(|index| index.entries.get(&path));
        if let Some(fault) = damage::lost_characters(repo, &path, &entry, existing).first() {
            let message = format!("the {} of {path} has {}", fault.field, fault.actual);
            let advice = format!("Nothing was sent. It needs {}.", fault.limit);
            return Err(Error::usage(Status::BadEncoding, message).detail(advice));
        }
    }
    Ok(())
}
