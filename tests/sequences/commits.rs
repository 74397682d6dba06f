//! The index and the files that commits hold.

use std::collections::BTreeMap;

use super::index::{BASELINE, Index, VOLUME};
use super::tree::{self, Digests};
use crate::support::{World, sha256};

#[derive(Clone)]
pub struct Commit {
    pub index: Index,
    pub files: Digests,
}

/// By their ids. Each is read once.
#[derive(Default)]
pub struct Commits(BTreeMap<String, Commit>);

impl Commits {
    pub fn get(&mut self, w: &World, id: &str) -> &Commit {
        self.0.entry(id.to_owned()).or_insert_with(|| read(w, id))
    }
}

/// What the next commit would hold. No file may conflict.
pub fn staged(w: &World) -> Commit {
    read(w, ":0")
}

fn read(w: &World, id: &str) -> Commit {
    let paths = Vec::from_iter([VOLUME, BASELINE].into_iter().chain(tree::paths()));
    let asked = String::from_iter(paths.iter().map(|path| format!("{id}:./{path}\n")));
    let git = w.program("git", ["cat-file", "--batch=%(objectsize)"]);
    let printed = git.stdin(asked).run().exits(0).stdout.clone();

    let mut rest = &*printed;
    let mut texts = BTreeMap::new();
    for path in paths {
        let size;
        (size, rest) = rest.split_once('\n').unwrap();
        // A file that the commit lacks has a word in place of its size.
        if let Ok(size) = size.parse::<usize>() {
            texts.insert(path, &rest[..size]);
            rest = &rest[size + 1..];
        }
    }
    let index = Index::parse(texts[VOLUME], texts[BASELINE]);
    let files = tree::paths().filter_map(|path| Some((path, sha256(texts.get(path)?))));
    Commit {
        index,
        files: files.collect(),
    }
}
