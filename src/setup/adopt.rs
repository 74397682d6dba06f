//! Adopts an index whose Volumes are here without a Baseline that goes with them, as in a clone of a repository that
//! does not commit `.aoci/`.
//!
//! A plain scan would take every entry for current. So aoci scans a temporary folder instead, which holds the files
//! as they were at the Code Volume's last commit and a link to the real `.aoci/`. The Baseline that aoci writes there
//! makes every later change ordinary drift.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, io};

use anyhow::Context as _;
use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use super::{Locale, config};
use crate::aoci::Aoci;
use crate::base::{Error, Next, Result, Status, files};
use crate::git::Git;
use crate::index::layout::{BASELINE, CODE_VOLUME, VOLUMES};
use crate::index::scope::literal_glob;
use crate::index::{Config, Listed, ObjectId, Role, Scope, Tree, Volume};
use crate::store::{Repo, inventory, workspace};

const AOCI_FOLDER: &str = ".aoci";
const IGNORE_FILE: &str = ".aoci/.gitignore";
/// How many files' earlier versions are held in memory at once.
const BLOBS_AT_ONCE: usize = 200;

/// Gives an index without a scope the configuration of a new one, in the index's own locale.
///
/// aoci refuses to initialise such an index. Left alone it makes up a configuration that is always Chinese and
/// wants an entry for every test.
pub fn complete_config(repo: &Repo, aoci: &Aoci, profile: Option<&str>) -> Result<()> {
    if Config::read(repo)?.has_managed_scope() {
        return Ok(());
    }
    let locale = Locale::of_index(repo)?.to_string();
    let folder = TemporaryFolder::new(repo)?;
    let mut init = vec!["init", "--locale", &locale];
    if let Some(profile) = profile {
        init.extend(["--scope-profile", profile]);
    }
    folder.run(repo, aoci, &init)?;

    let fresh = Repo::open(folder.path.clone(), aoci.settings);
    let mut completed = config::read(&fresh)?;
    for (key, value) in config::read(repo)? {
        if key != "locale" && key != "managed_scope" {
            completed.insert(key, value);
        }
    }
    if !repo.has(IGNORE_FILE) {
        files::write(&repo.path(IGNORE_FILE), fresh.text(IGNORE_FILE)?)?;
    }
    config::write(repo, &completed)
}

/// Keeps in scope each file that has an entry. The rules that once brought it in were in the lost configuration.
pub fn keep_described_files(repo: &Repo, aoci: &Aoci) -> Result<()> {
    let scope = Scope::read(repo, aoci.binary.version().as_ref());
    let mut patterns = Vec::new();
    for id in Volume::read(repo, &[CODE_VOLUME])?.ids() {
        let is_left_out = scope.role(id, false) != Some(Role::Index)
            && !scope.bars(id, false)
            && !scope.has_user_rule_for(id);
        if is_left_out && repo.size(id).is_some() {
            patterns.push(literal_glob(id));
        }
    }
    config::add_rules(
        repo,
        aoci,
        "index",
        &patterns,
        "It had an entry when this configuration was made",
    )
}

/// Has aoci make the Baseline, in place of any that is there. Returns the commit that the entries were taken to
/// describe, or `None` if no commit has them and so every entry is to be confirmed.
pub fn scan(repo: &Repo, aoci: &Aoci) -> Result<Option<String>> {
    let commit = last_commit_of_volume(repo)?;
    let folder = TemporaryFolder::new(repo)?;
    let scope = Scope::read(repo, aoci.binary.version().as_ref());
    let committed = repo.git.as_ref().zip(commit.as_deref());
    fill(&folder.path, repo, &scope, committed)?;

    let link = folder.path.join(AOCI_FOLDER);
    link_folder(&repo.path(AOCI_FOLDER), &link).map_err(|cause| {
        let message = format!("cannot link {link} to the repository's {AOCI_FOLDER}: {cause}");
        let task =
            "set TMPDIR, or TEMP on Windows, to a folder that can hold links, and run this again.";
        Error::unusable(Status::IoError, message).needs_person(task, None)
    })?;
    if repo.has(BASELINE) {
        // aoci scans only where there is no Baseline.
        let replaced = workspace::open(repo)?.join("replaced-baseline.json");
        files::rename(repo.path(BASELINE).as_std_path(), replaced.as_std_path())
            .with_context(|| format!("cannot move {BASELINE} to {replaced}"))?;
    }
    folder.run(repo, aoci, &["scan"])?;
    Ok(commit)
}

fn last_commit_of_volume(repo: &Repo) -> Result<Option<String>> {
    let Some(git) = &repo.git else {
        return Ok(None);
    };
    let Some(commit) = git.commits_touching(&[CODE_VOLUME], 1)?.pop() else {
        return Ok(None);
    };
    // The oldest commit of a shallow clone seems to add every file, however old the Volume is.
    if git.commit(&format!("{commit}^"))?.is_none() && git.is_shallow()? {
        let message =
            format!("this shallow clone cannot tell which files changed after {CODE_VOLUME}");
        let error = Error::no(Status::BaselineMissing, message)
            .detail("Fetch the whole history, and then run this again.");
        return Err(error.next(Next::git(["fetch", "--unshallow"])));
    }
    Ok(Some(commit))
}

/// Puts in `folder` each file as its entry describes it. A file is left out where that version is unknown, and
/// aoci then reports its entry as unbaselined.
fn fill(
    folder: &Utf8Path,
    repo: &Repo,
    scope: &Scope,
    committed: Option<(&Git, &str)>,
) -> Result<()> {
    let entries = Volume::read(repo, &[CODE_VOLUME])?;
    let mut unchanged: BTreeSet<_> = VOLUMES.into_iter().map(ObjectId::new).collect();
    // What Git knows nothing about is taken as it is, unless an entry depends on it.
    for Listed { id, ignored } in inventory::take(repo, scope)?.files {
        let is_outside_git = committed.is_none() || ignored;
        if is_outside_git && entries.get(&id).is_none() && scope.role(&id, ignored).is_some() {
            unchanged.insert(id);
        }
    }
    if let Some((git, commit)) = committed {
        let committed_entries = Volume::read(&git.tree(commit), &[CODE_VOLUME])?;
        let listing = git.listing(Some(commit))?;
        let mut changed = BTreeMap::new();
        for (id, blob) in listing.files {
            let is_relevant = files::is_plain_path(&id)
                && !VOLUMES.contains(&&*id)
                && scope.role(&id, false).is_some()
                && entries.get(&id) == committed_entries.get(&id);
            if is_relevant && listing.differing.contains(&id) {
                changed.insert(id, blob);
            } else if is_relevant {
                unchanged.insert(id);
            }
        }
        write_blobs(folder, git, changed)?;
    }
    for id in unchanged.iter().filter(|id| repo.size(id).is_some()) {
        let copy = folder.join(&**id);
        files::create_dir(copy.parent().unwrap_or(folder))?;
        fs::copy(repo.path(id), &copy).with_context(|| format!("cannot copy {id} to {copy}"))?;
    }
    Ok(())
}

fn write_blobs(folder: &Utf8Path, git: &Git, blobs: BTreeMap<ObjectId, String>) -> Result<()> {
    let (ids, names): (Vec<_>, Vec<_>) = blobs.into_iter().unzip();
    for (ids, names) in ids.chunks(BLOBS_AT_ONCE).zip(names.chunks(BLOBS_AT_ONCE)) {
        for (id, bytes) in ids.iter().zip(git.read_all(names)?) {
            if let Some(bytes) = bytes {
                files::write(&folder.join(&**id), bytes)?;
            }
        }
    }
    Ok(())
}

/// A private folder that is deleted when this is dropped. A link in it is deleted too, and never followed.
struct TemporaryFolder {
    path: Utf8PathBuf,
    _guard: TempDir,
}

impl TemporaryFolder {
    fn new(repo: &Repo) -> Result<Self> {
        let guard = match files::private_temporary_folder() {
            Ok(guard) => guard,
            // A sandbox may leave nothing writable but the repository.
            Err(_) => files::private_temporary_folder_in(workspace::open(repo)?)?,
        };
        let path = files::real_path(guard.path()).context("cannot resolve a temporary folder")?;
        Ok(Self {
            path,
            _guard: guard,
        })
    }

    /// Runs aoci with this folder as its repository.
    fn run(&self, repo: &Repo, aoci: &Aoci, words: &[&str]) -> Result<()> {
        let mut here = Aoci::new(aoci.binary, repo, aoci.settings);
        here.root = &self.path;
        here.write(words)?.ok().map(drop)
    }
}

#[cfg(unix)]
fn link_folder(target: &Utf8Path, link: &Utf8Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// A symbolic link needs a privilege on Windows, and a junction does not.
#[cfg(windows)]
fn link_folder(target: &Utf8Path, link: &Utf8Path) -> io::Result<()> {
    use std::os::windows::process::CommandExt;

    if std::os::windows::fs::symlink_dir(target, link).is_ok() && link.is_dir() {
        return Ok(());
    }
    // The paths go through variables, whose values cmd does not expand again.
    let output = std::process::Command::new("cmd")
        .raw_arg(r#"/d /v:off /c mklink /J "%AOCI_LINK%" "%AOCI_TARGET%""#)
        .env("AOCI_LINK", link)
        .env("AOCI_TARGET", target.as_str().replace('/', "\\"))
        .output()?;
    if link.is_dir() {
        return Ok(());
    }
    Err(io::Error::other(
        String::from_utf8_lossy(&output.stderr).trim(),
    ))
}
