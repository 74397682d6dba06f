//! Saved results under `tmp/<slug>/`, in dsh-aoci's layout, and the sweep that bounds them.

use std::fs::{
    File, {self},
};
use std::io::{ErrorKind, Write};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{files, text};
use crate::store::Root;

const KEEP_FOR: Duration = Duration::from_secs(7 * 24 * 3600);
const KEEP_BYTES: u64 = 200 << 20;
const SWEEP_EVERY: Duration = Duration::from_secs(600);

/// A result on the disk, with what a reader needs to check it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Saved {
    /// The milliseconds in the file's name.
    pub id: u64,
    pub body_file: Utf8PathBuf,
    pub body_sha256: String,
    pub body_bytes: usize,
    pub end_marker: String,
}

impl Saved {
    /// The four metadata lines.
    pub fn lines(&self) -> String {
        let Self {
            body_file,
            body_sha256,
            body_bytes,
            end_marker,
            ..
        } = self;
        let body_file = text::inline(body_file.as_str());
        format!(
            "body_file={body_file}\nbody_sha256={body_sha256}\nbody_bytes={body_bytes}\nend_marker={end_marker}\n"
        )
    }
}

pub fn dir(root: &Root) -> Utf8PathBuf {
    root.dir.join("tmp")
}

/// Saves `body` whole as `<slug>-<label>-<milliseconds>.txt`. The caller has redacted it.
pub fn save(root: &Root, slug: &str, label: &str, body: &str) -> Result<Saved> {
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
    Ok(Saved {
        id,
        body_file,
        body_sha256: text::sha256(body),
        body_bytes: body.len(),
        end_marker: end_marker.into(),
    })
}

/// Writes a new file named after the present millisecond, or the first free one after it.
pub fn create(
    folder: &Utf8Path,
    name: impl Fn(u64) -> String,
    body: &str,
) -> Result<(u64, Utf8PathBuf)> {
    files::create_dir(folder)?;
    let mut id = crate::base::clock::now_ms();
    loop {
        let path = folder.join(name(id));
        match File::create_new(&path).and_then(|mut file| file.write_all(body.as_bytes())) {
            Ok(()) => return Ok((id, path)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => id += 1,
            Err(error) => {
                let _ = fs::remove_file(&path);
                return Err(error).with_context(|| format!("cannot write {path}"));
            }
        }
    }
}

/// A file or link under a swept folder.
#[derive(Debug)]
pub struct Stored {
    pub path: Utf8PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

/// Everything under `folder`, oldest first. Links are listed, never followed.
pub fn list(folder: &Utf8Path) -> Vec<Stored> {
    let mut stored = Vec::new();
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in folder
            .read_dir_utf8()
            .into_iter()
            .filter(|_| !folder.is_symlink())
            .flatten()
            .flatten()
        {
            match entry.metadata() {
                Ok(found) if found.is_dir() => folders.push(entry.into_path()),
                Ok(found) => {
                    let modified = found.modified().unwrap_or(SystemTime::UNIX_EPOCH);
                    stored.push(Stored {
                        path: entry.into_path(),
                        bytes: found.len(),
                        modified,
                    });
                }
                Err(_) => {}
            }
        }
    }
    stored.sort_by_key(|file| file.modified);
    stored
}

/// Sweeps saved results and deliveries, unless any process did so in the last ten minutes.
///
/// A file that cannot be removed waits for the next sweep.
pub fn sweep_if_due(root: &Root) {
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
            if (expired || total > KEEP_BYTES) && fs::remove_file(&file.path).is_ok() {
                total -= file.bytes;
            }
        }
        for entry in folder.read_dir_utf8().into_iter().flatten().flatten() {
            // Succeeds only for an empty folder.
            let _ = fs::remove_dir(entry.path());
        }
    }
}
