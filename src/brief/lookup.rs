//! Looks entries up by their words, their tags or their paths.

use std::collections::BTreeSet;

use super::catalog::{Catalog, Hit};
use crate::aoci::overview::IndexPart;
use crate::base::{Result, Version, text};
use crate::index::layout::VOLUMES;
use crate::index::{ObjectId, Role, Scope, TagFilter, scope};

/// As many as aoci's own search shows.
const MOST_MATCHES: usize = 30;

#[derive(Debug)]
pub struct Matches {
    /// The first of them.
    pub hits: Vec<Hit>,
    pub total: usize,
}

/// The entries that hold each of `words` in any case and order. Those that hold them as a phrase come first.
pub fn search(catalog: &Catalog, words: &str, tag: Option<&TagFilter>, part: IndexPart) -> Matches {
    let phrase = words.trim().to_lowercase();
    let (mut exact, mut scattered) = (Vec::new(), Vec::new());
    for (id, entry) in catalog.entries().iter() {
        let is_in_part = match part {
            IndexPart::All => true,
            IndexPart::Code => !id.is_table(),
            IndexPart::Database => id.is_table(),
            IndexPart::Project | IndexPart::Meta => false,
        };
        if !is_in_part || tag.is_some_and(|filter| !filter.passes(entry.parts().tag)) {
            continue;
        }
        let line = entry.with_path(id).to_lowercase();
        // A path may be typed as Windows spells it.
        let holds = |text: &str| line.contains(text) || line.contains(&text.replace('\\', "/"));
        if holds(&phrase) {
            exact.push((id, entry));
        } else if phrase.split_whitespace().all(holds) {
            scattered.push((id, entry));
        }
    }
    let shown = exact.iter().chain(&scattered).take(MOST_MATCHES);
    Matches {
        hits: shown.map(|(id, entry)| catalog.hit(id, entry)).collect(),
        total: exact.len() + scattered.len(),
    }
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
    /// The names that have no entry.
    pub lacking: Vec<ObjectId>,
}

/// The entries of files, folders and tables, whether or not those are still there.
pub fn entries(catalog: &Catalog, named: &[ObjectId]) -> Found {
    let (mut found, mut seen) = (Found::default(), BTreeSet::new());
    for name in named {
        let below: Vec<_> = catalog.entries().within(name).collect();
        if below.is_empty() && seen.insert(name) {
            found.lacking.push(name.clone());
        }
        for (id, entry) in below {
            if seen.insert(id) {
                found.hits.push(catalog.hit(id, entry));
            }
        }
    }
    found
}

/// Why `id` has no entry. Which files need one depends on aoci's `version`.
pub fn lack(catalog: &Catalog, version: Option<&Version>, id: &ObjectId) -> Result<Lack> {
    let (tree, repo, volume) = (catalog.tree, &catalog.tree.repo, catalog.entries());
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
    let scope = Scope::read(tree, version);
    Ok(
        match scope
            .role(id, is_ignored)
            .filter(|_| !VOLUMES.contains(&&**id))
        {
            None => Lack::OutOfScope,
            Some(Role::Observe) => Lack::Observed,
            Some(Role::Index) if scope.wants_entry(tree, id) => Lack::Unwritten,
            Some(Role::Index) => scope::unfit(tree, id).map_or(Lack::OutOfScope, Lack::Unfit),
        },
    )
}
