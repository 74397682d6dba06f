//! All that a task is held against: each entry, each file in the scope, and the recent commits.

use std::thread;

use super::bag::Bag;
use super::cache::{Cache, Key};
use super::catalog::Catalog;
use super::commits::{self, Commit};
use super::terms::Splitter;
use crate::base::threads::{in_shares, joined};
use crate::index::layout::{CONFIG, VOLUMES};
use crate::index::{Entry, Listed, ObjectId, Tree, scope};
use crate::store::{Guarded, inventory};

/// Of one file. A longer one is mostly data, whose words would fill the cache.
const READ_CHARACTERS: usize = 100_000;

/// A file or a table.
pub struct Document<'a> {
    pub id: ObjectId,
    pub entry: Option<&'a Entry>,
    /// The length of its entry under its path.
    pub line_bytes: Option<usize>,
    /// Whether it is a file that is there and in the scope.
    pub has_source: bool,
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
    /// Each of the `given` files is a document, even if it has neither an entry nor a text.
    pub fn gather(catalog: &'a Catalog, given: &[ObjectId]) -> Self {
        let (tree, cache) = (catalog.tree, Cache::open(catalog.tree));
        let (documents, changes) = thread::scope(|scope| {
            let changes = scope.spawn(|| commits::recent(&tree.repo, &cache));
            (documents(catalog, given, &cache), joined(changes))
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
fn documents<'a>(catalog: &'a Catalog, given: &[ObjectId], cache: &Cache) -> Vec<Document<'a>> {
    let candidates = candidates(catalog, given);
    let rules = Key::of(format!("{:?}", catalog.snapshot.scope.config));
    in_shares(&candidates, |share| {
        let mut reader = Reader {
            catalog,
            given,
            rules,
            cache,
            splitter: Splitter::default(),
        };
        Vec::from_iter(share.iter().filter_map(|one| reader.document(one)))
    })
}

enum Candidate {
    /// The scope has yet to be asked.
    File(Listed),
    /// A table, a folder, or a file that is gone or out of scope.
    Unread(ObjectId),
}

impl Candidate {
    fn id(&self) -> &ObjectId {
        match self {
            Self::File(Listed { id, .. }) | Self::Unread(id) => id,
        }
    }
}

fn candidates(catalog: &Catalog, given: &[ObjectId]) -> Vec<Candidate> {
    let mut all = Vec::from_iter(files(catalog).into_iter().map(Candidate::File));
    let given = given.iter().filter(|id| catalog.tree.size(id).is_some());
    let others = catalog.entries().ids().chain(given);
    all.extend(others.cloned().map(Candidate::Unread));
    // The sort is stable, so of several with one id the first stays.
    all.sort_by(|a, b| a.id().cmp(b.id()));
    all.dedup_by(|a, b| a.id() == b.id());
    all
}

/// The files that Git shows, and then those that aoci has recorded, which a rule may have brought in though Git ignores them.
fn files(Catalog { tree, snapshot, .. }: &Catalog) -> Vec<Listed> {
    // Where Git or the scope cannot say which files count, only the recorded ones are safe to read.
    let shown = match snapshot.scope.faults.is_empty() && tree.size(CONFIG).is_some() {
        true => inventory::unignored(&tree.repo, &snapshot.scope).ok(),
        false => None,
    };
    let ignored = shown.is_some();
    let recorded = snapshot.baseline.files.keys().cloned();
    let mut files = shown.unwrap_or_default().files;
    files.extend(recorded.map(|id| Listed { id, ignored }));
    files
}

struct Reader<'a, 'c> {
    catalog: &'a Catalog<'a>,
    given: &'c [ObjectId],
    /// Stands for the scope's configuration.
    rules: Key,
    cache: &'c Cache,
    splitter: Splitter,
}

impl<'a> Reader<'a, '_> {
    /// `None` for what has nothing to be found by.
    fn document(&mut self, candidate: &Candidate) -> Option<Document<'a>> {
        let id = candidate.id();
        let text = match candidate {
            Candidate::File(file) => self.source(file),
            Candidate::Unread(_) => None,
        };
        let entry = self.catalog.entries().get(id);
        let has_words = text.as_ref().is_some_and(|text| text.words() > 0.0);
        if entry.is_none() && !has_words && !self.given.contains(id) {
            return None;
        }
        let name = self.bag(if id.is_table() { id.name() } else { id });
        let line = entry.map(|entry| entry.with_path(id));
        Some(Document {
            line_bytes: line.as_ref().map(String::len),
            has_source: text.is_some(),
            id: id.clone(),
            entry,
            summary: line.map_or(name.clone(), |line| self.bag(&line)),
            name,
            text: text.unwrap_or_default(),
        })
    }

    fn bag(&mut self, text: &str) -> Bag {
        let key = Key::of(("text", text));
        let make = || self.cache.put(key, Bag::of(self.splitter.terms(text)).0);
        Bag(self.cache.get(key).unwrap_or_else(make))
    }

    /// `None` for a file that is gone or out of scope.
    fn source(&mut self, Listed { id, ignored }: &Listed) -> Option<Bag> {
        let (Catalog { tree, snapshot, .. }, path) = (self.catalog, &**id);
        if VOLUMES.contains(&path) {
            return None;
        }
        // The key is taken first, so an edit during the reading makes it useless and not wrong.
        let key = Key::of_file((path, ignored, self.rules), &tree.metadata(path)?);
        if let Some(saved) = key.and_then(|key| self.cache.get(key)) {
            return Some(Bag(saved));
        }
        // Asking the scope is slow, and a file that was saved under the same rules has passed already.
        snapshot.scope.role(path, *ignored)?;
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
    let mut text = tree.text(path).ok()?;
    if text.contains('\0') {
        text.clear();
    }
    if let Some((end, _)) = text.char_indices().nth(READ_CHARACTERS) {
        text.truncate(end);
    }
    Some(text)
}
