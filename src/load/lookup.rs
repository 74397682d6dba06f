//! Looks entries up through aoci, or in the files.

use std::collections::BTreeSet;

use serde_json::Value;

use super::volumes;
use crate::aoci::lookup::{Hit, Hits};
use crate::aoci::overview::IndexPart;
use crate::base::{Result, Version, text};
use crate::gate::blockers;
use crate::index::layout::{ENTRY_VOLUMES, VOLUMES};
use crate::index::{ObjectId, Role, Scope, Snapshot, scope};
use crate::steps::Audited;
use crate::store::Repo;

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

/// Why a path has no entry.
#[derive(Debug, PartialEq, Eq)]
pub enum Lack {
    /// It is to have one.
    Unwritten,
    /// It is only watched, as tests are.
    Observed,
    OutOfScope,
    /// It is empty, binary or too large.
    Unfit(&'static str),
    /// A folder in which nothing has an entry.
    Folder,
    /// With the path that was likely meant.
    Unknown(Option<ObjectId>),
}

#[derive(Debug, Default)]
pub struct Found {
    pub hits: Vec<Hit>,
    pub lacking: Vec<(ObjectId, Lack)>,
}

/// The entries of files, folders and tables, whether or not those are still there.
pub fn entries(repo: &Repo, version: Option<Version>, named: Vec<ObjectId>) -> Result<Found> {
    volumes::refuse_conflicts(repo, IndexPart::All)?;
    if !ENTRY_VOLUMES.iter().any(|name| repo.has(name)) {
        return Err(blockers::diagnose(repo, ""));
    }
    let snapshot = Snapshot::with_scope(repo, Scope::read(repo, version.as_ref()))?;
    let (mut found, mut seen) = (Found::default(), BTreeSet::new());
    for name in named {
        let below: Vec<_> = snapshot.entries.within(&name).collect();
        if below.is_empty() && seen.insert(name.clone()) {
            let why = lack(repo, &snapshot, &name)?;
            found.lacking.push((name.clone(), why));
        }
        for (id, entry) in below
            .into_iter()
            .filter(|(id, _)| seen.insert((*id).clone()))
        {
            found.hits.push(Hit {
                path: id.clone(),
                line: entry.clone(),
            });
        }
    }
    Ok(found)
}

fn lack(repo: &Repo, snapshot: &Snapshot, id: &ObjectId) -> Result<Lack> {
    let (scope, volume) = (&snapshot.scope, &snapshot.entries);
    if !repo.has(id) {
        let meant = text::nearest(id, volume.ids().map(|known| &**known));
        return Ok(Lack::Unknown(meant.map(ObjectId::new)));
    }
    if repo.path(id).is_dir() {
        return Ok(Lack::Folder);
    }
    let is_ignored = match &repo.git {
        Some(git) => !git.ignored(&[id])?.is_empty(),
        None => false,
    };
    Ok(
        match scope
            .role(id, is_ignored)
            .filter(|_| !VOLUMES.contains(&&**id))
        {
            None => Lack::OutOfScope,
            Some(Role::Observe) => Lack::Observed,
            Some(Role::Index) if scope.wants_entry(repo, id) => Lack::Unwritten,
            Some(Role::Index) => scope::unfit(repo, id).map_or(Lack::OutOfScope, Lack::Unfit),
        },
    )
}
