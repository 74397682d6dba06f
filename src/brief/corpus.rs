//! The corpus that a task is matched against: each entry, each file in the scope, and the recent commits.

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

/// How much of one file is read. A longer file is mostly data, whose words would fill the cache.
const MAX_CHARACTERS: usize = 100_000;

/// A file or a table that can be ranked.
pub struct Document<'a> {
    pub id: ObjectId,
    pub entry: Option<&'a Entry>,
    /// The length of its entry, with the full path.
    pub line_bytes: Option<usize>,
    /// True if it is a file that exists and is in the scope.
    pub has_source: bool,
    /// The terms of its path, or of a table's name.
    pub name: Bag,
    /// The terms of its path and its entry.
    pub summary: Bag,
    /// The terms of the file itself.
    pub text: Bag,
}

impl Document<'_> {
    /// True if the R field of its entry names `id`.
    pub fn names(&self, id: &ObjectId) -> bool {
        self.entry.is_some_and(|entry| entry.names(id))
    }
}

pub struct Corpus<'a> {
    /// Sorted by id.
    pub documents: Vec<Document<'a>>,
    /// The newest first.
    pub commits: Vec<Commit>,
}

impl<'a> Corpus<'a> {
    /// Reads the corpus. The `given` files, which the caller named, are included even if they have no entry and no text.
    pub fn gather(catalog: &'a Catalog, given: &[ObjectId]) -> Self {
        let cache = Cache::open(catalog.tree);
        let (documents, records) = thread::scope(|scope| {
            let records = scope.spawn(|| commits::recent(&catalog.tree.repo, &cache));
            let documents = read_documents(catalog, given, &cache);
            (documents, joined(records))
        });
        cache.save();
        let commits = commits::parse(&records, |path| index_of(&documents, path));
        Self { documents, commits }
    }
}

/// The index of the document `id` in the sorted `documents`.
fn index_of(documents: &[Document], id: &str) -> Option<usize> {
    let found = documents.binary_search_by_key(&id, |document| &document.id);
    found.ok()
}

/// Reads the documents on several threads.
fn read_documents<'a>(
    catalog: &'a Catalog,
    given: &[ObjectId],
    cache: &Cache,
) -> Vec<Document<'a>> {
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
        let documents = share
            .iter()
            .filter_map(|candidate| reader.document(candidate));
        Vec::from_iter(documents)
    })
}

/// Something that may become a document.
enum Candidate {
    /// A file, which is read if it is in the scope.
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
    // The sort is stable, so where an id is both a `File` and `Unread`, the `File` stays.
    all.sort_by(|a, b| a.id().cmp(b.id()));
    all.dedup_by(|a, b| a.id() == b.id());
    all
}

/// The files that Git lists, followed by those in the Baseline. A scope rule can include a file that Git ignores.
fn files(catalog: &Catalog) -> Vec<Listed> {
    let scope = &catalog.snapshot.scope;
    // If Git or the scope cannot say which files count, only the Baseline's are safe to read.
    let knows_scope = scope.faults.is_empty() && catalog.tree.size(CONFIG).is_some();
    let listed = if knows_scope {
        inventory::unignored(&catalog.tree.repo, scope).ok()
    } else {
        None
    };
    // Duplicates are dropped later, so a file of the Baseline stays only if Git left it out.
    let ignored = listed.is_some();
    let mut files = listed.unwrap_or_default().files;
    for id in catalog.snapshot.baseline.files.keys() {
        files.push(Listed {
            id: id.clone(),
            ignored,
        });
    }
    files
}

/// Makes documents on one thread.
struct Reader<'a, 'c> {
    catalog: &'a Catalog<'a>,
    given: &'c [ObjectId],
    /// A hash of the scope's configuration.
    rules: Key,
    cache: &'c Cache,
    splitter: Splitter,
}

impl<'a> Reader<'a, '_> {
    /// `None` if the candidate has no entry and no words, and the caller did not name it.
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
        if let Some(saved) = self.cache.get(key) {
            return Bag(saved);
        }
        let bag = Bag::of(self.splitter.terms(text));
        Bag(self.cache.put(key, bag.0))
    }

    /// The terms of a file's text. `None` if it is gone or out of scope.
    fn source(&mut self, Listed { id, ignored }: &Listed) -> Option<Bag> {
        let tree = self.catalog.tree;
        let path: &str = id;
        if VOLUMES.contains(&path) {
            return None;
        }
        // The key is taken before the read. After an edit in between, the value is never found again.
        let key = Key::of_file((path, ignored, self.rules), &tree.metadata(path)?);
        if let Some(saved) = key.and_then(|key| self.cache.get(key)) {
            return Some(Bag(saved));
        }
        // The scope check is slow, so it comes after the cache: a file cached under the same rules has passed it.
        self.catalog.snapshot.scope.role(path, *ignored)?;
        let bag = Bag::of(self.splitter.terms(&source_text(tree, path)?));
        if let Some(key) = key {
            self.cache.put(key, bag.0.clone());
        }
        Some(bag)
    }
}

/// The start of a file's text. It is empty for a binary file, and for one over aoci's size limit.
fn source_text(tree: &Guarded, path: &str) -> Option<String> {
    if tree.size(path)? > scope::SOURCE_LIMIT_BYTES {
        return Some(String::new());
    }
    let mut text = tree.text(path).ok()?;
    if text.contains('\0') {
        text.clear();
    }
    if let Some((end, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        text.truncate(end);
    }
    Some(text)
}
