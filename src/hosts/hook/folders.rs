//! Finds the indexed repository that holds a path.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::base::files;
use crate::index::layout::MANIFEST;

fn is_indexed(folder: &Utf8Path) -> bool {
    let manifest = folder.join(MANIFEST).symlink_metadata();
    manifest.is_ok_and(|found| found.is_file())
}

/// The nearest folder at or above `path` that has an index.
pub fn holder(path: &Utf8Path) -> Option<&Utf8Path> {
    path.ancestors().find(|folder| is_indexed(folder))
}

/// True if `root` has an index and is still a real path. One from a record may have been replaced by a link.
pub fn is_indexed_root(root: &Utf8Path) -> bool {
    is_indexed(root) && files::real_path(root).is_ok_and(|real| real == root)
}

/// The real path of `path`, which need not exist.
///
/// It is `None` if a link leads out of an indexed repository or out of `agent_folder`. The agent can make such a link,
/// and a hook does not follow it. Other links, such as `/tmp` on macOS, are resolved.
pub fn resolve(path: &Utf8Path, agent_folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let mut real = Utf8PathBuf::new();
    for part in camino::absolute_utf8(path).ok()?.components() {
        if part == Utf8Component::ParentDir {
            real.pop();
            continue;
        }
        let parent = real.clone();
        real.push(part);
        if real.is_symlink() {
            real = files::real_path(&real).ok()?;
            let leaves =
                |folder: &Utf8Path| parent.starts_with(folder) && !real.starts_with(folder);
            if leaves(agent_folder) || holder(&parent).is_some_and(leaves) {
                return None;
            }
        }
    }
    // Where the file system ignores case, this gives each name that exists its stored spelling.
    for ancestor in real.ancestors() {
        if let Ok(mut stored) = files::real_path(ancestor) {
            stored.extend(real.strip_prefix(ancestor).ok()?);
            return Some(stored);
        }
    }
    None
}
