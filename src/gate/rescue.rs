//! Saves what a restore from Git would overwrite: whole copies for a person, and entry lines for authoring.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::{Result, files, json, text};
use crate::index::layout::{BASELINE, ENTRY_VOLUMES};
use crate::index::{Baseline, Digest, Entry, ObjectId, Snapshot, Tree, volume};
use crate::store::{Lock, Repo, record, workspace};

const FILE: &str = "rescued.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rescued {
    pub path: ObjectId,
    pub line: Entry,
    /// Of the source that the line was written for, if that is known.
    #[serde(with = "json::or_empty")]
    pub source_sha256: Option<Digest>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct RescuedFile {
    lines: Vec<Rescued>,
}

/// Copies the index files `names`, and keeps each of their entries that `restored` does not have.
///
/// Returns the folder of the copies, and the number of those entries.
pub fn save(repo: &Repo, restored: &dyn Tree, names: &[&str]) -> Result<(Utf8PathBuf, usize)> {
    let mut copies = Vec::new();
    for name in names {
        copies.extend(repo.read(name)?.map(|bytes| (Utf8Path::new(name), bytes)));
    }
    // Named by content, so that asking twice saves once.
    let digests: String = copies
        .iter()
        .map(|(_, bytes)| text::sha256(bytes))
        .collect();
    let folder = workspace::open(repo)?
        .join("rescued")
        .join(text::short_sha256(digests));
    for (name, bytes) in &copies {
        files::write_durably(&folder.join(name.file_name().unwrap_or_default()), bytes)?;
    }

    let (sides, restored) = (baseline_sides(repo)?, Snapshot::read(restored)?);
    let mut found = Vec::new();
    for name in names.iter().filter(|name| ENTRY_VOLUMES.contains(name)) {
        for (_, path, line) in volume::entries(&repo.text(name)?, &repo.root) {
            if restored.entries.get(&path) != Some(&line) {
                let source_sha256 = source_digest(&path, &sides, &restored.baseline);
                found.push(Rescued {
                    path,
                    line,
                    source_sha256,
                });
            }
        }
    }
    let count = found.len();
    change(repo, |saved| {
        found.retain(|line| !saved.contains(line));
        saved.append(&mut found);
    })?;
    Ok((folder, count))
}

/// The saved lines, oldest first. A merge can leave two for one path.
pub fn load(repo: &Repo) -> Result<Vec<Rescued>> {
    let saved = workspace::existing(repo)?.map(|dir| record::load::<RescuedFile>(&dir.join(FILE)));
    Ok(saved.transpose()?.flatten().unwrap_or_default().lines)
}

/// Drops `lines`, once they are drafts. The whole copies stay.
pub fn forget(repo: &Repo, lines: &[Rescued]) -> Result<()> {
    change(repo, |saved| saved.retain(|line| !lines.contains(line)))
}

fn change(repo: &Repo, change: impl FnOnce(&mut Vec<Rescued>)) -> Result<()> {
    let path = workspace::open(repo)?.join(FILE);
    let _lock = Lock::briefly(&path.with_extension("lock"))?;
    let mut saved: RescuedFile = record::load(&path)?.unwrap_or_default();
    change(&mut saved.lines);
    match saved.lines.is_empty() {
        true => Ok(files::remove_if_present(&path)?),
        false => Ok(files::write_durably(&path, record::encode(&saved)?)?),
    }
}

/// The digest that the Baseline on the disk gives `path`. Of a conflict's two, the one that the restore drops.
fn source_digest(path: &str, sides: &[Baseline], restored: &Baseline) -> Option<Digest> {
    let mut digests: Vec<_> = sides.iter().filter_map(|side| side.digest(path)).collect();
    digests.dedup();
    if digests.len() > 1 {
        digests.retain(|digest| Some(*digest) != restored.digest(path));
    }
    digests.pop().filter(|_| digests.is_empty())
}

/// The Baseline as each side of a conflict has it. Without a conflict the two are the same.
fn baseline_sides(repo: &Repo) -> Result<Vec<Baseline>> {
    let text = repo.text(BASELINE)?;
    let side = |wanted: &str| {
        let mut marker = ">>>>>>>";
        let lines = text.lines().filter(|line| {
            let met = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"]
                .into_iter()
                .find(|mark| line.starts_with(mark));
            marker = met.unwrap_or(marker);
            met.is_none() && [wanted, ">>>>>>>"].contains(&marker)
        });
        serde_json::from_str(&lines.collect::<String>()).ok()
    };
    Ok(["<<<<<<<", "======="]
        .into_iter()
        .filter_map(side)
        .collect())
}
