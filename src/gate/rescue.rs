//! Saves what a restore from Git would overwrite: whole copies for a person, and entry lines for authoring.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::{files, text};
use crate::cli::context::Context;
use crate::index::baseline::Baseline;
use crate::index::volume;
use crate::store::lock::Lock;
use crate::store::repo::Repo;
use crate::store::{record, repo, workspace};

const LINES: &str = "rescued.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rescued {
    /// The repository path, or a table's `database://` name.
    pub path: String,
    /// As the Volume has it, starting with the bare name.
    pub line: String,
    /// The digest of the source that the line was written for. Empty when that is unknown.
    pub source_sha256: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Store {
    lines: Vec<Rescued>,
}

/// What [`save`] put aside.
#[derive(Debug)]
pub struct Saved {
    /// Holds a copy of each file.
    pub folder: Utf8PathBuf,
    pub lines: usize,
}

/// Copies the index files `names`, and keeps each of their entries that `commit` does not have.
pub fn save(ctx: &Context, commit: &str, names: &[&str]) -> Result<Saved> {
    let (repo, git, workspace) = (ctx.repo()?, ctx.git()?, ctx.workspace()?);
    let mut copies = Vec::new();
    for name in names {
        copies.extend(files::read_if_present(&repo.path(name))?.map(|bytes| (name, bytes)));
    }
    // Named by content, so that asking twice saves once.
    let digest = text::sha256(
        copies
            .iter()
            .map(|(_, bytes)| text::sha256(bytes))
            .collect::<String>(),
    );
    let folder = workspace.join("rescued").join(text::short(&digest));
    for (name, bytes) in &copies {
        files::write_durably(
            &folder.join(Utf8Path::new(name).file_name().unwrap_or(name)),
            bytes,
        )?;
    }

    let (sides, restored) = (
        baseline_sides(repo)?,
        serde_json::from_str(&git.text_at(commit, repo::BASELINE)?).ok(),
    );
    let mut found = Vec::new();
    for name in names
        .iter()
        .filter(|name| [repo::CODE_VOLUME, repo::DATABASE_VOLUME].contains(name))
    {
        let (before, now) = (git.text_at(commit, name)?, volume::read(repo, name)?);
        let kept: std::collections::HashSet<_> = volume::entries(&before, &repo.root)
            .into_iter()
            .map(|entry| (entry.path, entry.line))
            .collect();
        for volume::Entry { path, line, .. } in volume::entries(&now, &repo.root) {
            if !kept.contains(&(path.clone(), line)) {
                let source_sha256 = source_digest(&path, &sides, restored.as_ref());
                found.push(Rescued {
                    path,
                    line: line.to_owned(),
                    source_sha256,
                });
            }
        }
    }
    let lines = found.len();
    change(&workspace, |saved| {
        found.retain(|line| !saved.contains(line));
        saved.append(&mut found);
    })?;
    Ok(Saved { folder, lines })
}

/// The saved lines, oldest first. A merge can leave two for one path.
pub fn load(ctx: &Context) -> Result<Vec<Rescued>> {
    let Some(workspace) = workspace::existing(&ctx.settings, ctx.repo()?)? else {
        return Ok(Vec::new());
    };
    Ok(record::load::<Store>(&workspace.join(LINES))?
        .unwrap_or_default()
        .lines)
}

/// Drops the lines for `paths`, once they are drafts. The whole copies stay.
pub fn forget(ctx: &Context, paths: &[impl AsRef<str>]) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    change(&ctx.workspace()?, |saved| {
        saved.retain(|line| paths.iter().all(|path| path.as_ref() != line.path))
    })
}

fn change(workspace: &Utf8Path, change: impl FnOnce(&mut Vec<Rescued>)) -> Result<()> {
    let _lock = Lock::briefly(&workspace.join("rescued.lock"))?;
    let path = workspace.join(LINES);
    let mut store: Store = record::load(&path)?.unwrap_or_default();
    change(&mut store.lines);
    match store.lines.is_empty() {
        true => Ok(files::remove_if_present(&path)?),
        false => Ok(files::write_durably(&path, record::encode(&store)?)?),
    }
}

/// The digest that the Baseline on the disk gives `path`. Of a conflict's two, the one that the restore drops.
fn source_digest(path: &str, sides: &[Baseline], restored: Option<&Baseline>) -> String {
    let digest = |baseline: &Baseline| Some(baseline.files.get(path)?.sha256.clone());
    let mut digests: Vec<_> = sides.iter().filter_map(digest).collect();
    digests.dedup();
    if digests.len() > 1 {
        digests.retain(|candidate| Some(candidate) != restored.and_then(digest).as_ref());
    }
    if digests.len() == 1 {
        digests.remove(0)
    } else {
        String::new()
    }
}

/// The Baseline as each side of a conflict has it. Without a conflict the two are the same.
fn baseline_sides(repo: &Repo) -> Result<Vec<Baseline>> {
    let text = volume::read(repo, repo::BASELINE)?;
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
