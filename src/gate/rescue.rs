//! Saves what a restore from Git would overwrite: whole copies for a person, and entry lines for authoring.

use std::collections::HashSet;

use camino::{Utf8Path, Utf8PathBuf};

use crate::base::{Result, files, text};
use crate::index::layout::{BASELINE, CODE_VOLUME, ENTRY_VOLUMES};
use crate::index::line::{Kind, Origin, State};
use crate::index::{Baseline, Line, Snapshot, Tree, volume};
use crate::store::{Lines, Repo, workspace};

/// How many of the index's commits are searched for a line.
const SEARCH_DEPTH: usize = 50;

/// Copies the index files `names`, and stores each of their entries that none of the `known` indexes has.
///
/// Returns the folder of the copies, and the number of those entries.
pub fn save(repo: &Repo, known: &[&Snapshot], names: &[&str]) -> Result<(Utf8PathBuf, usize)> {
    let folder = copy_files(repo, names)?;

    // Git's merge of a Volume can leave a line under the heading of another folder, so the text alone counts.
    let entries = known.iter().flat_map(|index| index.entries.iter());
    let known_texts: HashSet<String> = entries.map(|(_, entry)| entry.to_string()).collect();
    let mut rescued = Vec::new();
    for name in names.iter().filter(|name| ENTRY_VOLUMES.contains(name)) {
        for (_, path, entry) in volume::entries(&repo.text(name)?, &repo.root) {
            if !known_texts.contains(&entry.to_string()) {
                rescued.push(Line {
                    state: State::Held,
                    ..Line::new(&path, None, Kind::Changed(entry), Origin::Rescued)
                });
            }
        }
    }

    let count = rescued.len();
    if count > 0 {
        bind(repo, &mut rescued)?;
        Lines::default().change(repo, |lines| {
            for line in rescued {
                lines.put(line);
            }
        })?;
    }
    Ok((folder, count))
}

/// Returns the folder of the copies. It is named by their content, so that asking twice saves once.
fn copy_files(repo: &Repo, names: &[&str]) -> Result<Utf8PathBuf> {
    let mut copies = Vec::new();
    let mut digests = String::new();
    for name in names {
        if let Some(bytes) = repo.read(name)? {
            digests += &text::sha256(&bytes);
            copies.push((Utf8Path::new(name), bytes));
        }
    }
    let rescued = workspace::open(repo)?.join("rescued");
    let folder = rescued.join(text::short_sha256(digests));
    for (name, bytes) in &copies {
        files::write_durably(&folder.join(name.file_name().unwrap_or_default()), bytes)?;
    }
    Ok(folder)
}

/// Gives each line the digest that it was written for.
///
/// After a merge the Baseline on the disk has one side's digest beside the other side's line. So a line is bound as
/// in a commit that has it. Only one that no commit has was typed here, for the file that the Baseline records.
fn bind(repo: &Repo, lines: &mut [Line]) -> Result<()> {
    let is_current = |line: &Line| line.digest == repo.digest(&line.path);
    let mut is_committed = vec![false; lines.len()];
    if let Some(git) = &repo.git {
        for commit in git.commits_anywhere(&[CODE_VOLUME, BASELINE], SEARCH_DEPTH)? {
            let tree = git.tree(&commit);
            let index = Snapshot::read(&tree)?;
            if !index.is_whole() {
                continue;
            }
            for (line, is_committed) in lines.iter_mut().zip(&mut is_committed) {
                if index.entries.get(&line.path) != line.entry() {
                    continue;
                }
                *is_committed = true;
                let recorded = index.baseline.digest(&line.path);
                if line.digest.is_none() || recorded == repo.digest(&line.path) {
                    line.digest = recorded;
                }
            }
            if !is_committed.contains(&false) && lines.iter().all(is_current) {
                break;
            }
        }
    }

    // A Baseline with conflict markers cannot be read, and then nothing says what such a line is for.
    let baseline = Baseline::read(repo).ok().flatten().unwrap_or_default();
    for (line, is_committed) in lines.iter_mut().zip(is_committed) {
        if !is_committed {
            line.digest = baseline.digest(&line.path);
        }
    }
    Ok(())
}
