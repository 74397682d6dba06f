//! Looks entries up through aoci.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::aoci::lookup::{Hit, Hits};
use crate::base::Result;
use crate::gate::blockers;
use crate::index::layout::ENTRY_VOLUMES;
use crate::index::{ObjectId, Volume};
use crate::steps::Audited;

/// Calls one of the two tools that return entries.
pub fn ask(aoci: &mut Audited, tool: &str, arguments: Value) -> Result<Hits> {
    let reply = aoci.call(tool, arguments)?;
    if reply.is_error
        && !["[bad_args]", "[path_unsafe]"]
            .iter()
            .any(|code| reply.text.starts_with(code))
    {
        return Err(blockers::diagnose(aoci.history.repo, &reply.text));
    }
    Ok(Hits::read(&reply.ok()?.text))
}

/// The entries of files, folders and tables, and those of `named` that have none.
pub fn entries(aoci: &mut Audited, named: Vec<ObjectId>) -> Result<(Vec<Hit>, Vec<ObjectId>)> {
    // Folders are listed from the Volume, because aoci refuses one with over 50 entries.
    let volume = Volume::read(aoci.history.repo, &ENTRY_VOLUMES)?;
    let (mut wanted, mut seen) = (Vec::new(), BTreeSet::new());
    for name in named {
        let mut below: Vec<_> = volume
            .ids()
            .filter(|id| id.is_within(&name))
            .cloned()
            .collect();
        below.extend((below.is_empty() && !name.is_empty()).then_some(name));
        wanted.extend(below.into_iter().filter(|id| seen.insert(id.clone())));
    }
    let (tables, files): (Vec<_>, Vec<_>) = wanted.iter().partition(|id| id.is_table());
    let requests = [
        (!files.is_empty()).then(|| json!({"paths": files})),
        (!tables.is_empty()).then(|| json!({"volume_id": "database", "object_refs": tables})),
    ];
    let mut hits = Vec::new();
    for request in requests.into_iter().flatten() {
        hits.extend(ask(aoci, "aoci_get_entries", request)?.hits);
    }
    let found: BTreeSet<_> = hits.iter().map(|hit| &hit.path).collect();
    wanted.retain(|id| !found.contains(id));
    Ok((hits, wanted))
}
