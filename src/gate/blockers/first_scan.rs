//! What the first scan would put in the index, and what has to be settled before it.
//!
//! The scan fixes the scope: afterwards aoci wants a person's approval to take a file out.

use std::collections::{BTreeMap, BTreeSet};

use super::files::{self, Barred};
use crate::base::{Error, Next, Result, Status, Version, text};
use crate::gate::clutter::{self, Clutter};
use crate::index::layout::{BASELINE, CODE_VOLUME, VOLUMES};
use crate::index::scope::glob;
use crate::index::{Limits, Listed, ObjectId, Role, Scope, Tree, Volume};
use crate::store::{Repo, inventory};

/// The most groups of clutter that are listed. `next:` names them all.
const MOST_LISTED: usize = 40;

pub struct ScanPreview {
    /// The size of each file that would need an entry.
    pub files: BTreeMap<ObjectId, u64>,
    barred: Vec<Barred>,
    /// The clutter among `files`, by its kind and the argument of `scope exclude` that leaves it out.
    clutter: BTreeMap<(Clutter, String), Vec<ObjectId>>,
}

impl ScanPreview {
    pub fn of(repo: &Repo, version: Option<Version>) -> Result<Self> {
        let scope = Scope::read(repo, version.as_ref());
        if let Some(fault) = scope.faults.first() {
            return Err(fault.clone());
        }
        let entries = Volume::read(repo, &[CODE_VOLUME])?;
        let mut sizes = BTreeMap::new();
        for Listed { id, ignored } in inventory::take(repo, &scope)?.files {
            let size = repo.size(&id);
            let needs_entry = scope.role(&id, ignored) == Some(Role::Index)
                && (size.is_some() || id.is_garbled())
                && !VOLUMES.contains(&&*id)
                && entries.get(&id).is_none()
                && scope.wants_entry(repo, &id);
            if needs_entry {
                sizes.insert(id, size.unwrap_or(0));
            }
        }
        let ids: Vec<_> = sizes.keys().collect();
        Ok(Self {
            barred: files::barred(repo, &Limits::read(repo, version)?, &ids, |_| true)?,
            clutter: group_clutter(repo, &ids, &entries)?,
            files: sizes,
        })
    }

    /// The error for files that cannot have an entry, if there are any.
    pub fn unindexable(&self) -> Option<Error> {
        let mut error = files::unindexable(&self.barred)?;
        error.message = format!("not scanned yet, because {error}");
        Some(error)
    }

    /// The error that asks what to do about the clutter, if there is any.
    pub fn clutter(&self) -> Option<Error> {
        if self.clutter.is_empty() {
            return None;
        }
        let count = text::count(self.clutter.values().map(Vec::len).sum(), "file");
        let message = format!(
            "not scanned yet, because {count} would need an entry and may not be worth one"
        );
        let mut error = Error::no(Status::BaselineMissing, message);
        for ((kind, pattern), ids) in self.clutter.iter().take(MOST_LISTED) {
            let bytes: u64 = ids.iter().map(|id| self.files[id]).sum();
            let bytes = text::count(bytes as usize, "byte");
            let line = match &ids[..] {
                [id] => format!("{id}: {kind}, {bytes}"),
                _ => format!(
                    "{pattern}: {kind}, {}, {bytes}",
                    text::count(ids.len(), "file")
                ),
            };
            error = error.line(line, None);
        }
        if self.clutter.len() > MOST_LISTED {
            let more = text::thousands(self.clutter.len() - MOST_LISTED);
            error = error.detail(format!("and {more} more"));
        }
        let patterns: BTreeSet<_> = self.clutter.keys().map(|(_, pattern)| pattern).collect();
        let error = error
            .detail("After the scan, leaving a file out needs a person's approval.")
            .line(
                "To keep some or all of them, exclude only the others and then run ",
                Next::driver(["init", "--keep-all"]),
            )
            .next(Next::driver(["scope", "exclude", "--"]).words(patterns));
        Some(error)
    }
}

fn group_clutter(
    repo: &Repo,
    ids: &[&ObjectId],
    entries: &Volume,
) -> Result<BTreeMap<(Clutter, String), Vec<ObjectId>>> {
    let declared = declared_in_attributes(repo)?;
    // A glob that also matches a described file would turn that file's entry into an orphan.
    let mut is_safe = BTreeMap::new();
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &id in ids {
        // Agents learn of the index from this file, whatever wrote it.
        if &**id == "AGENTS.md" {
            continue;
        }
        let found = clutter::classify(repo, id);
        let Some((kind, pattern)) = found.or_else(|| Some((*declared.get(id)?, None))) else {
            continue;
        };
        let pattern = pattern.filter(|pattern| {
            *is_safe
                .entry(pattern.clone())
                .or_insert_with(|| !entries.ids().any(|described| glob(pattern, described)))
        });
        let argument = pattern.unwrap_or_else(|| id.to_string());
        groups.entry((kind, argument)).or_default().push(id.clone());
    }
    Ok(groups)
}

/// The tracked files that `.gitattributes` marks as generated or vendored, as GitHub's Linguist reads it.
fn declared_in_attributes(repo: &Repo) -> Result<BTreeMap<ObjectId, Clutter>> {
    let mut declared = BTreeMap::new();
    let Some(git) = &repo.git else {
        return Ok(declared);
    };
    for (attribute, kind) in [
        ("linguist-generated", Clutter::Generated),
        ("linguist-vendored", Clutter::Vendored),
    ] {
        let is_set = format!(":(attr:{attribute})");
        let is_true = format!(":(attr:{attribute}=true)");
        for id in git.tracked(&[&is_set, &is_true])? {
            declared.insert(id, kind);
        }
    }
    Ok(declared)
}

/// Why an index without a Baseline cannot be used yet, and the next step towards its first scan. It writes nothing.
pub fn not_scanned(repo: &Repo, version: Option<Version>) -> Result<Error> {
    // Until `init` has given the index a scope, nothing says which files would need an entry.
    if Scope::read(repo, None).config.has_managed_scope() {
        let preview = ScanPreview::of(repo, version)?;
        if let Some(mut stop) = preview.unindexable().or_else(|| preview.clutter()) {
            stop.status = Status::BaselineMissing;
            return Ok(stop);
        }
    }
    let message = format!("the repository has not been scanned: there is no {BASELINE}");
    let mut error = Error::no(Status::BaselineMissing, message);
    if Volume::read(repo, &[CODE_VOLUME])?.ids().len() > 0 {
        error = error.detail("Until it is, whether the entries are current is unknown.");
    }
    Ok(error.next(Next::driver(["init"])))
}
