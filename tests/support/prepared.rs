//! Copies the result of a set-up step from an earlier world, in place of starting aoci for it again.
//!
//! Before 0.2, aoci writes the repository's absolute path into the Volume's headings, and the Baseline records that
//! Volume's digest. A plain copy would therefore be a clone, which aoci reads by other rules. So a copy gets the new
//! world's path and the digests that follow from it, and equals what the step would have built there.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex};

use camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

use super::{World, sha256};

/// Stands for the name of a world's temporary folder.
const WORLD: &str = "[WORLD]";

/// The text of each file by its path within the world, and `None` for each folder.
type Files = BTreeMap<Utf8PathBuf, Option<String>>;

/// What one step did in the world that ran it.
struct Prepared {
    world_name: String,
    changed: Files,
}

/// By a digest of the step and of everything in the world before it.
static PREPARED: Mutex<BTreeMap<String, Arc<Prepared>>> = Mutex::new(BTreeMap::new());

impl World {
    /// Runs `build`, or copies what it did in an earlier world with the same files and variables.
    ///
    /// `step` must hold all else that `build` depends on. `build` may add and change files, but must remove none.
    pub fn prepare(&self, step: &str, build: impl FnOnce()) {
        let Some(before) = self.files() else {
            return build();
        };
        let inputs = format!("{step} {} {:?} {before:?}", self.aoci, self.variables());
        let key = sha256(inputs.replace(self.name(), WORLD));
        let prepared = PREPARED.lock().unwrap().get(&key).cloned();
        if let Some(prepared) = prepared {
            return self.copy(&prepared);
        }

        build();
        let Some(mut changed) = self.files() else {
            return;
        };
        changed.retain(|path, text| before.get(path) != Some(text));
        // The receipt of a write has digests of Volumes that no longer exist, and those cannot be computed anew.
        let has_receipt = changed
            .keys()
            .any(|path| path.starts_with("repo/.aoci/transactions"));
        if !has_receipt {
            let world_name = self.name().to_owned();
            let prepared = Arc::new(Prepared {
                world_name,
                changed,
            });
            PREPARED.lock().unwrap().insert(key, prepared);
        }
    }

    /// The only part of a world's path that differs between worlds. Its length is always the same.
    fn name(&self) -> &str {
        self.root.file_name().unwrap()
    }

    /// `None` if the world has something that text cannot stand for, such as a link or a binary file.
    fn files(&self) -> Option<Files> {
        let mut files = Files::new();
        for found in WalkDir::new(&self.root).min_depth(1) {
            let found = found.ok()?;
            let path = Utf8Path::from_path(found.path())?;
            let text = if found.file_type().is_dir() {
                None
            } else if found.file_type().is_file() {
                Some(fs::read_to_string(path).ok()?)
            } else {
                return None;
            };
            files.insert(path.strip_prefix(&self.root).ok()?.to_owned(), text);
        }
        Some(files)
    }

    fn copy(&self, prepared: &Prepared) {
        let old_name = &prepared.world_name;
        let mut replacements = vec![(old_name.clone(), self.name().to_owned())];
        for text in prepared.changed.values().flatten() {
            if text.contains(old_name) {
                replacements.push((sha256(text), sha256(text.replace(old_name, self.name()))));
            }
        }
        for (path, text) in &prepared.changed {
            let path = self.root.join(path);
            let Some(mut text) = text.clone() else {
                fs::create_dir_all(path).unwrap();
                continue;
            };
            for (old, new) in &replacements {
                text = text.replace(old, new);
            }
            self.write(path, text);
        }
    }
}
