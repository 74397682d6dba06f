//! All that a task is held against: each entry, each file in the scope, and the recent commits.

use std::thread;

use super::bag::Bag;
use super::cache::{Cache, Key};
use super::catalog::Catalog;
use super::commits::{self, Commit};
use super::terms::Splitter;
use crate::base::process::joined;
use crate::index::layout::VOLUMES;
use crate::index::{Entry, Listed, ObjectId, Tree, scope};
use crate::store::{Guarded, inventory};

const MOST_THREADS: usize = 8;

/// A file or a table.
pub struct Document<'a> {
    pub id: ObjectId,
    pub entry: Option<&'a Entry>,
    /// The terms of its path, or of a table's name.
    pub name: Bag,
    /// The terms of its entry, under its path.
    pub summary: Bag,
    /// The terms of the file itself.
    pub text: Bag,
}

impl Document<'_> {
    /// Whether its entry's R names `id`.
    pub fn names(&self, id: &ObjectId) -> bool {
        self.entry.is_some_and(|entry| entry.names(id))
    }
}

pub struct Corpus<'a> {
    /// In the order of their ids.
    pub documents: Vec<Document<'a>>,
    /// The newest first.
    pub commits: Vec<Commit>,
}

impl<'a> Corpus<'a> {
    pub fn gather(catalog: &'a Catalog) -> Self {
        let (tree, cache) = (catalog.tree, Cache::open(catalog.tree));
        let (documents, changes) = thread::scope(|scope| {
            let changes = scope.spawn(|| commits::recent(&tree.repo, &cache));
            (documents(catalog, &cache), joined(changes))
        });
        cache.save();
        let commits = commits::resolve(&changes, |path| place(&documents, path));
        Self { documents, commits }
    }
}

/// Where the document of `id` is among `documents`.
pub fn place(documents: &[Document], id: &str) -> Option<usize> {
    let found = documents.binary_search_by_key(&id, |document| &document.id);
    found.ok()
}

/// Reads them on several threads.
fn documents<'a>(catalog: &'a Catalog, cache: &Cache) -> Vec<Document<'a>> {
    let candidates = candidates(catalog);
    let read = |share: &[Candidate]| {
        let mut reader = Reader {
            catalog,
            cache,
            splitter: Splitter::default(),
        };
        Vec::from_iter(share.iter().filter_map(|one| reader.document(one)))
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let size = candidates.len().div_ceil(threads.min(MOST_THREADS)).max(1);
    thread::scope(|scope| {
        let shares = candidates.chunks(size);
        let running = Vec::from_iter(shares.map(|share| scope.spawn(|| read(share))));
        running.into_iter().flat_map(joined).collect()
    })
}

enum Candidate {
    /// The scope has yet to be asked.
    File(Listed),
    /// A table, a folder, or a file that is gone.
    OnlyEntry(ObjectId),
}

impl Candidate {
    fn id(&self) -> &ObjectId {
        match self {
            Self::File(Listed { id, .. }) | Self::OnlyEntry(id) => id,
        }
    }
}

fn candidates(catalog: &Catalog) -> Vec<Candidate> {
    let mut all = Vec::from_iter(files(catalog).into_iter().map(Candidate::File));
    all.extend(catalog.entries().ids().cloned().map(Candidate::OnlyEntry));
    // The sort is stable, so of two with one id the file stays.
    all.sort_by(|a, b| a.id().cmp(b.id()));
    all.dedup_by(|a, b| a.id() == b.id());
    all
}

/// The files that aoci would consider. Where Git or the scope cannot say which those are, the ones that it has recorded.
fn files(Catalog { tree, snapshot }: &Catalog) -> Vec<Listed> {
    if snapshot.scope.faults.is_empty()
        && let Ok(inventory) = inventory::take(&tree.repo, &snapshot.scope)
    {
        return inventory.files;
    }
    let recorded = snapshot.baseline.files.keys().cloned();
    recorded.map(|id| Listed { id, ignored: false }).collect()
}

struct Reader<'a, 'c> {
    catalog: &'a Catalog<'a>,
    cache: &'c Cache,
    splitter: Splitter,
}

impl<'a> Reader<'a, '_> {
    /// `None` for what has neither an entry nor a text.
    fn document(&mut self, candidate: &Candidate) -> Option<Document<'a>> {
        let (id, scope) = (candidate.id(), &self.catalog.snapshot.scope);
        let text = match candidate {
            Candidate::File(file) if scope.role(id, file.ignored).is_some() => self.source(id),
            _ => None,
        };
        let entry = self.catalog.entries().get(id);
        if entry.is_none() && text.as_ref().is_none_or(|text| text.words() == 0.0) {
            return None;
        }
        let name = self.bag(if id.is_table() { id.name() } else { id });
        Some(Document {
            id: id.clone(),
            entry,
            summary: entry.map_or(name.clone(), |entry| self.bag(&entry.with_path(id))),
            name,
            text: text.unwrap_or_default(),
        })
    }

    fn bag(&mut self, text: &str) -> Bag {
        let key = Key::of(("text", text));
        let make = || self.cache.put(key, Bag::of(self.splitter.terms(text)).0);
        Bag(self.cache.get(key).unwrap_or_else(make))
    }

    fn source(&mut self, path: &str) -> Option<Bag> {
        if VOLUMES.contains(&path) {
            return None;
        }
        let tree = self.catalog.tree;
        // The key is taken first, so an edit during the reading makes it useless and not wrong.
        let key = Key::of_file(path, &tree.metadata(path)?);
        if let Some(saved) = key.and_then(|key| self.cache.get(key)) {
            return Some(Bag(saved));
        }
        let bag = Bag::of(self.splitter.terms(&source_text(tree, path)?));
        if let Some(key) = key {
            self.cache.put(key, bag.0.clone());
        }
        Some(bag)
    }
}

/// A binary file has no text, and nor has one that is too large for aoci to have described.
fn source_text(tree: &Guarded, path: &str) -> Option<String> {
    if tree.size(path)? > scope::SOURCE_LIMIT_BYTES {
        return Some(String::new());
    }
    let text = tree.text(path).ok()?;
    Some(if text.contains('\0') {
        String::new()
    } else {
        text
    })
}
