//! The small tree of files that a sequence changes.

use std::collections::BTreeMap;

use crate::step::Path;
use crate::support::{World, sha256};

pub const SOURCES: [Path; 6] = [
    "a/mod.rs",
    "b/mod.rs",
    "src/one.rs",
    "src/two.rs",
    "c/mod.rs",
    "src/three.rs",
];
/// How many of them exist at the start. The others are left for steps to add.
pub const FIRST_SOURCES: usize = 4;
pub const TESTS: [Path; 2] = ["tests/old.rs", "tests/new.rs"];

/// The digest of each file that exists.
pub type Digests = BTreeMap<Path, String>;

pub fn paths() -> impl Iterator<Item = Path> {
    SOURCES.into_iter().chain(TESTS)
}

/// The file or folder that an order spells so.
pub fn place(name: &str) -> Option<Path> {
    let folders = paths().map(|path| &path[..=path.find('/').unwrap()]);
    paths().chain(folders).find(|place| *place == name)
}

/// Each file that is `old` or in it, with the path that it has once `old` has become `new`.
pub fn pairs(old: Path, new: Path) -> impl Iterator<Item = (Path, Path)> {
    paths()
        .filter_map(move |from| Some((from, place(&format!("{new}{}", from.strip_prefix(old)?))?)))
}

pub fn digests(w: &World) -> Digests {
    let mut digests = Digests::new();
    for path in paths() {
        if let Some(text) = text(w, path) {
            digests.insert(path, sha256(text));
        }
    }
    digests
}

fn text(w: &World, path: Path) -> Option<String> {
    std::fs::read_to_string(w.path(path)).ok()
}

#[derive(Default)]
pub struct Tree {
    edits: usize,
    /// What each file held before each change. `None` is its absence.
    earlier: BTreeMap<Path, Vec<Option<String>>>,
}

impl Tree {
    pub fn edit(&mut self, w: &World, path: Path) {
        self.edits += 1;
        let text = format!("pub const EDIT: u32 = {};\n", self.edits);
        self.change(w, path, Some(text));
    }

    pub fn add(&mut self, w: &World, path: Path) {
        if !w.exists(path) {
            self.change(w, path, Some(first_text(path)));
        }
    }

    pub fn delete(&mut self, w: &World, path: Path) {
        if w.exists(path) {
            self.change(w, path, None);
        }
    }

    pub fn rename(&mut self, w: &World, from: Path, to: Path) {
        if from != to && w.exists(from) {
            self.change(w, to, text(w, from));
            self.change(w, from, None);
        }
    }

    pub fn revert(&mut self, w: &World, path: Path) {
        if let Some(text) = self.earlier.entry(path).or_default().pop() {
            put(w, path, text);
        }
    }

    fn change(&mut self, w: &World, path: Path, new: Option<String>) {
        self.earlier.entry(path).or_default().push(text(w, path));
        put(w, path, new);
    }
}

pub fn first_text(path: Path) -> String {
    format!("pub const HOME: &str = {path:?};\n")
}

fn put(w: &World, path: Path, text: Option<String>) {
    match text {
        Some(text) => w.write(path, text),
        None if w.exists(path) => w.remove(path),
        None => {}
    }
}
