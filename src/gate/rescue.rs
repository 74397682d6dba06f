//! Saves what a restore from Git would overwrite: whole copies for a person, and entry lines for authoring.

use std::collections::HashSet;

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::{Result, files, json, text};
use crate::index::layout::{BASELINE, CODE_VOLUME, ENTRY_VOLUMES};
use crate::index::{Baseline, Digest, Entry, ObjectId, Snapshot, Tree, volume};
use crate::store::{Lock, Repo, record, workspace};

const FILE: &str = "rescued.json";
/// How many of the index's commits are searched for a line.
const SEARCH_DEPTH: usize = 50;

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

/// Copies the index files `names`, and keeps each of their entries that none of the `known` has.
///
/// Returns the folder of the copies, and the number of those entries.
pub fn save(repo: &Repo, known: &[&Snapshot], names: &[&str]) -> Result<(Utf8PathBuf, usize)> {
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

    // Git's merge of a Volume can leave a line under the heading of another folder, so the text alone counts.
    let entries = known.iter().flat_map(|known| known.entries.iter());
    let known = HashSet::<String>::from_iter(entries.map(|(_, line)| line.to_string()));
    let mut found = Vec::new();
    for name in names.iter().filter(|name| ENTRY_VOLUMES.contains(name)) {
        for (_, path, line) in volume::entries(&repo.text(name)?, &repo.root) {
            if !known.contains(&line.to_string()) {
                found.push(Rescued {
                    path,
                    line,
                    source_sha256: None,
                });
            }
        }
    }
    bind(repo, &mut found)?;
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

/// Finds the digest that each line was written for.
///
/// After a merge the Baseline on the disk has one side's digest beside the other side's line. So a line is bound as
/// in a commit that has it. Only one that no commit has was typed here, for the file that the Baseline records.
fn bind(repo: &Repo, lines: &mut [Rescued]) -> Result<()> {
    let mut is_committed = vec![false; lines.len()];
    if let Some(git) = repo.git.as_ref().filter(|_| !lines.is_empty()) {
        for commit in git.commits_anywhere(&[CODE_VOLUME, BASELINE], SEARCH_DEPTH)? {
            let tree = git.tree(&commit);
            let side = Snapshot::read(&tree)?;
            let is_whole = side.is_whole();
            for (rescued, is_committed) in lines.iter_mut().zip(&mut is_committed) {
                if is_whole && side.entries.get(&rescued.path) == Some(&rescued.line) {
                    *is_committed = true;
                    let recorded = side.baseline.digest(&rescued.path);
                    if rescued.source_sha256.is_none() || recorded == repo.digest(&rescued.path) {
                        rescued.source_sha256 = recorded;
                    }
                }
            }
            if lines
                .iter()
                .all(|rescued| rescued.source_sha256 == repo.digest(&rescued.path))
                && !is_committed.contains(&false)
            {
                break;
            }
        }
    }
    // One with conflict markers cannot be read, and then nothing says what such a line is for.
    let baseline = Baseline::read(repo).ok().flatten().unwrap_or_default();
    for (rescued, _) in lines
        .iter_mut()
        .zip(is_committed)
        .filter(|(_, is_committed)| !is_committed)
    {
        rescued.source_sha256 = baseline.digest(&rescued.path);
    }
    Ok(())
}
