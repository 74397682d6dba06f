//! Saved results under `tmp/<slug>/`, in dsh-aoci's layout, and the sweep that bounds them.

use std::fs;
use std::io::{ErrorKind, Write};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

use super::roots::StateRoot;
use crate::base::{clock, files, text};

const KEEP_FOR: Duration = Duration::from_secs(7 * 24 * 3600);
const KEEP_BYTES: u64 = 200 << 20;
const SWEEP_EVERY: Duration = Duration::from_secs(600);

/// A result on the disk, with what a reader needs to check it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SavedResult {
    /// The milliseconds in the file's name.
    pub id: u64,
    pub body_file: Utf8PathBuf,
    pub body_sha256: String,
    pub body_bytes: usize,
    pub end_marker: String,
}

pub fn dir(root: &StateRoot) -> Utf8PathBuf {
    root.dir.join("tmp")
}

/// Saves `body` whole as `<slug>-<label>-<milliseconds>.txt`.
pub fn save(root: &StateRoot, slug: &str, label: &str, body: &str) -> Result<SavedResult> {
    sweep_if_due(root);
    let (id, body_file) = create(
        &dir(root).join(slug),
        |id| format!("{slug}-{label}-{id}.txt"),
        body,
    )?;
    let end_marker = if body.contains("\n<<<AOCI_OVERVIEW_BODY_END/") {
        "present"
    } else {
        "unknown"
    };
    Ok(SavedResult {
        id,
        body_file,
        body_sha256: text::sha256(body),
        body_bytes: body.len(),
        end_marker: end_marker.into(),
    })
}

/// Writes a new file named after the present millisecond, or the first free one after it. It is private,
/// because a result can quote sources.
pub fn create(
    folder: &Utf8Path,
    name: impl Fn(u64) -> String,
    body: &str,
) -> Result<(u64, Utf8PathBuf)> {
    files::create_dir(folder)?;
    let mut id = clock::now_ms();
    loop {
        let path = folder.join(name(id));
        match files::create_private(path.as_std_path())
            .and_then(|mut file| file.write_all(body.as_bytes()))
        {
            Ok(()) => return Ok((id, path)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => id += 1,
            Err(error) => {
                let _ = fs::remove_file(&path);
                return Err(error).with_context(|| format!("cannot write {path}"));
            }
        }
    }
}

/// A file that the driver or dsh-aoci has saved.
#[derive(Debug)]
pub struct StoredFile {
    pub path: Utf8PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// What the driver and dsh-aoci have saved under `folder`, oldest first. No link is followed.
///
/// `--state-dir` may name any folder, so a file counts only if it is named as they name theirs.
pub fn list(folder: &Utf8Path) -> Vec<StoredFile> {
    let mut stored = Vec::new();
    let walk = WalkDir::new(folder).follow_root_links(false).max_depth(2);
    for entry in walk.into_iter().flatten() {
        if let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && let Ok(path) = Utf8PathBuf::try_from(entry.into_path())
            && is_ours(&path)
        {
            stored.push(StoredFile {
                path,
                bytes: metadata.len(),
                modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
            });
        }
    }
    stored.sort_by_key(|file| file.modified);
    stored
}

fn is_ours(path: &Utf8Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let folder = path
        .parent()
        .and_then(Utf8Path::file_name)
        .unwrap_or_default();
    let (stem, extension) = name.split_once('.').unwrap_or_default();
    let is_result = stem.starts_with(&format!("{folder}-"))
        && is_time(last_word(stem))
        && ["txt", "pages.json"].contains(&extension);
    // The names that `load/saved.rs` lists, in a folder of `StateRoot::repo_dir`.
    let is_agents = stem == "agent" || stem.strip_prefix("agent-").is_some_and(|id| is_hex(id, 12));
    let is_load = is_hex(last_word(folder), 12) && (is_agents || is_hex(stem, 32));
    is_result || is_load || is_reply(name)
}

/// Whether it is a name that the mjs driver gives a reply: `<milliseconds>-aoci_<tool>.json`.
pub fn is_reply(name: &str) -> bool {
    let parts = name
        .strip_suffix(".json")
        .and_then(|stem| stem.split_once("-aoci_"));
    parts.is_some_and(|(time, tool)| {
        is_time(time)
            && tool
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    })
}

fn last_word(name: &str) -> &str {
    name.rsplit_once('-').unwrap_or_default().1
}

fn is_time(word: &str) -> bool {
    word.len() == 13 && word.parse::<u64>().is_ok()
}

fn is_hex(word: &str, length: usize) -> bool {
    word.len() == length && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Removes a file that [`list`] gave, and its folder below `top` if that leaves it empty.
pub fn remove(file: &StoredFile, top: &Utf8Path) -> Result<()> {
    files::remove_if_present(&file.path)?;
    if let Some(folder) = file.path.parent()
        && folder != top
    {
        // This fails, as it should, unless the folder is empty.
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}

/// Removes saved results and loads that are too old or over the size limit, unless any process did so in the last ten minutes.
///
/// A file that cannot be removed waits for the next sweep.
pub fn sweep_if_due(root: &StateRoot) {
    let stamp = root.dir.join("cache").join("driver-sweep");
    let since = stamp
        .metadata()
        .and_then(|stamp| stamp.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    if since.is_some_and(|since| since < SWEEP_EVERY) || files::write(&stamp, "").is_err() {
        return;
    }
    for folder in [dir(root), root.dir.join("driver")]
        .iter()
        .filter(|folder| !folder.is_symlink())
    {
        let stored = list(folder);
        let mut total: u64 = stored.iter().map(|file| file.bytes).sum();
        for file in stored {
            let expired = file.modified.elapsed().is_ok_and(|age| age > KEEP_FOR);
            if (expired || total > KEEP_BYTES) && remove(&file, folder).is_ok() {
                total -= file.bytes;
            }
        }
    }
}
