//! The small tree of files that a sequence changes.

use std::collections::BTreeMap;

use super::step::Path;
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
/// Files get here only when their folder moves.
const MOVED: [Path; 3] = ["lib/one.rs", "lib/two.rs", "lib/three.rs"];
pub const TESTS: [Path; 2] = ["tests/old.rs", "tests/new.rs"];
/// The one file outside an index in a subfolder. An index at the top has none.
pub const NOTES: Path = "../notes.txt";

/// The digest of each file that exists.
pub type Digests = BTreeMap<Path, String>;

pub fn paths() -> impl Iterator<Item = Path> {
    SOURCES.into_iter().chain(MOVED).chain(TESTS)
}

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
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

pub fn notes_digest(w: &World) -> Option<(Path, String)> {
    Some((NOTES, sha256(text(w, NOTES)?)))
}

fn text(w: &World, path: Path) -> Option<String> {
    std::fs::read_to_string(w.path(path)).ok()
}

#[derive(Default)]
pub struct Tree {
    edits: usize,
    /// The old and the new path of each file that was moved, or that Git may move along with its folder.
    pub renames: Vec<(Path, Path)>,
    /// What each file held before each change. `None` is its absence.
    earlier: BTreeMap<Path, Vec<Option<String>>>,
}

impl Tree {
    pub fn edit(&mut self, w: &World, path: Path) {
        self.edits += 1;
        let text = format!("pub const EDIT: u32 = {};\n", self.edits);
        self.change(w, path, Some(text));
    }

    pub fn edit_notes(&mut self, w: &World) {
        if w.exists(NOTES) {
            self.edit(w, NOTES);
        }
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

    /// Adds the final newline, or takes it away.
    pub fn reformat(&mut self, w: &World, path: Path) {
        if let Some(text) = text(w, path) {
            let reformatted = match text.strip_suffix('\n') {
                Some(line) => line.to_owned(),
                None => text + "\n",
            };
            self.change(w, path, Some(reformatted));
        }
    }

    /// Of a file or a folder.
    pub fn rename(&mut self, w: &World, old: Path, new: Path) {
        for (from, to) in pairs(old, new).filter(|(from, to)| from != to) {
            if w.exists(from) {
                self.change(w, to, text(w, from));
                self.change(w, from, None);
            }
            self.renames.push((from, to));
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

pub fn put(w: &World, path: Path, text: Option<String>) {
    match text {
        Some(text) => w.write(path, text),
        None if w.exists(path) => {
            w.remove(path);
            // As Git does, if the folder is empty.
            let _ = std::fs::remove_dir(w.path(path).parent().unwrap());
        }
        None => {}
    }
}
