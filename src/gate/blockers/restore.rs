//! Damage to the index's own files, and the commit to restore them from.
//!
//! Deleting the Baseline and scanning again is never the way out: it accepts every stale entry.

use crate::aoci::facts::Reason;
use crate::base::{Error, Next, Result, Status, text};
use crate::gate::rescue;
use crate::git::Git;
use crate::index::layout::{
    BASELINE, CODE_VOLUME, CONFIG, DATABASE_VOLUME, ENTRY_VOLUMES, MANIFEST, META_VOLUME, WRITTEN,
};
use crate::index::{Config, Snapshot, Tree, volume};
use crate::store::Repo;

/// How many of the index's commits are searched for a whole one.
const SEARCH_DEPTH: usize = 50;

pub fn missing_baseline(repo: &Repo) -> Result<Error> {
    let missing = |cause| Error::no(Status::BaselineMissing, cause);
    if let Some(restore) = whole_commit(repo)? {
        let error = missing(format!("{BASELINE} was deleted"));
        return restore.offer(
            repo,
            error.detail("A new scan would take every stale entry for current."),
        );
    }
    let mut error = missing(format!(
        "the repository has not been scanned: there is no {BASELINE}"
    ));
    if let entries @ 1.. = Snapshot::read(repo)?.entries.ids().len() {
        let entries = text::count(entries, "entry");
        error = error.detail(format!(
            "No commit has one. A scan takes the {entries} there now for current."
        ));
    }
    Ok(error.next(Next::aoci(["scan"])))
}

pub fn altered_volume(repo: &Repo, reason: &Reason) -> Result<Error> {
    let name = if reason.code.starts_with("database") {
        DATABASE_VOLUME
    } else {
        CODE_VOLUME
    };
    let snapshot = Snapshot::read(repo)?;
    if snapshot.baseline.digest(name).is_none() {
        let error = Error::no(
            Status::VolumeUnrecorded,
            format!("{BASELINE} has no record of {name}"),
        );
        return Ok(error.needs_person(&reason.safe_repair_action, None));
    }
    if snapshot.altered(&[name]).is_empty() {
        let message = format!("{name} was being written, and is whole now");
        return Ok(Error::no(Status::WriteUnderWay, message).next(Next::verify()));
    }
    together(repo, damage(repo, name, Status::VolumeAltered)?)
}

/// The file that keeps aoci from reading the index, if we can tell.
pub fn unreadable(repo: &Repo) -> Result<Option<Error>> {
    if let Err(absent) = repo.require_index() {
        if in_head(repo, MANIFEST)?.is_none() {
            return Ok(Some(absent));
        }
        return from_head(
            repo,
            damage(repo, MANIFEST, Status::IndexInvalid)?,
            MANIFEST,
        )
        .map(Some);
    }
    if let Err(error) = Config::read(repo) {
        let task = format!("mend {CONFIG}, which holds the team's choices.");
        return Ok(Some(error.needs_person(task, None)));
    }
    let has_volumes = repo.has(META_VOLUME) || repo.has(CODE_VOLUME);
    if !has_volumes && !repo.text(MANIFEST)?.contains("#AOCI-ROOT-MANIFEST") {
        let message = "aoci.txt is a legacy index in a single file, which the driver cannot keep";
        let task = "migrate it to Volumes and approve the result. Begin with: ";
        let start = Next::aoci(["cognition", "onboard", "start"]);
        return Ok(Some(
            Error::no(Status::LegacyIndex, message).needs_person(task, start),
        ));
    }
    let snapshot = Snapshot::read(repo)?;
    if snapshot.baseline_fault.is_some() && repo.has(BASELINE) {
        return together(repo, damage(repo, BASELINE, Status::BaselineInvalid)?).map(Some);
    }
    if let Some(name) = snapshot.altered(&ENTRY_VOLUMES).first() {
        return together(repo, damage(repo, name, Status::IndexInvalid)?).map(Some);
    }
    // These two are edited by hand, so one that differs from the Baseline need not be the damaged one.
    let suspects = snapshot.altered(&[MANIFEST, META_VOLUME]);
    for name in &suspects {
        if is_uncommitted(repo, name)? {
            return from_head(repo, damage(repo, name, Status::IndexInvalid)?, name).map(Some);
        }
    }
    let Some(&name) = suspects.first() else {
        return Ok(None);
    };
    let error = damage(repo, name, Status::IndexInvalid)?;
    for restore in candidates(repo, &[name])? {
        if snapshot.describes(&restore.git.tree(&restore.commit), name) {
            return restore.offer(repo, error).map(Some);
        }
    }
    Ok(Some(no_commit(error)))
}

/// The way out for a file that was damaged since the last commit.
pub fn from_head(repo: &Repo, error: Error, name: &'static str) -> Result<Error> {
    match candidates(repo, &[name])?.first() {
        Some(head) if in_head(repo, name)?.is_some() && is_uncommitted(repo, name)? => {
            head.offer(repo, error)
        }
        _ => Ok(no_commit(error)),
    }
}

/// What is wrong with the file `name`: conflict markers, its absence, or else what `status` says.
fn damage(repo: &Repo, name: &str, status: Status) -> Result<Error> {
    let (status, fault) = match volume::conflict_marker(&repo.text(name)?) {
        Some(line) => (
            Status::MergeConflict,
            format!("has conflict markers, from line {line}"),
        ),
        None if !repo.has(name) => (status, "was deleted".into()),
        None if status == Status::VolumeAltered => (status, "was changed outside aoci".into()),
        None => (status, "is not valid".into()),
    };
    Ok(Error::no(status, format!("{name} {fault}")))
}

fn no_commit(error: Error) -> Error {
    let task =
        "no commit here has a whole copy, so undo the change by hand, or fetch more history.";
    error.needs_person(task, None)
}

/// The Volumes and the Baseline vouch for each other, so they go back together.
fn together(repo: &Repo, error: Error) -> Result<Error> {
    if is_merging(repo) {
        let error = Error {
            status: Status::MergeConflict,
            ..error
        };
        return Ok(error
            .detail("Git cannot merge an index. The driver can, with the work of both sides.")
            .next(Next::merge()));
    }
    match whole_commit(repo)? {
        Some(restore) => restore.offer(repo, error),
        None => Ok(no_commit(error)),
    }
}

/// Whether a merge can be the cause of a broken index.
pub fn is_merging(repo: &Repo) -> bool {
    repo.git
        .as_ref()
        .is_some_and(|git| matches!(git.last_merge(), Ok(Some(_))))
}

/// Towards mending an index that cannot be read.
pub fn first_step(repo: &Repo) -> Next {
    if is_merging(repo) {
        Next::merge()
    } else {
        Next::verify()
    }
}

/// The newest commit whose Volumes are the ones that its Baseline records.
fn whole_commit(repo: &Repo) -> Result<Option<Restore<'_>>> {
    for mut restore in candidates(repo, &WRITTEN)? {
        let commit = restore.commit.clone();
        let tree = restore.git.tree(&commit);
        let snapshot = Snapshot::read(&tree)?;
        let is_recorded = |name: &str| name == BASELINE || snapshot.baseline.digest(name).is_some();
        restore
            .names
            .retain(|name| is_recorded(name) || repo.has(name));
        if snapshot.is_whole() && restore.names.iter().all(|name| is_recorded(name)) {
            return Ok(Some(restore));
        }
    }
    Ok(None)
}

/// Files to take from a commit.
struct Restore<'a> {
    git: &'a Git,
    commit: String,
    names: Vec<&'static str>,
}

/// From HEAD, then from each older commit that changed `names`.
fn candidates<'a>(repo: &'a Repo, names: &[&'static str]) -> Result<Vec<Restore<'a>>> {
    let mut all = Vec::new();
    if let Some(git) = &repo.git {
        for commit in git.commits_touching(names, SEARCH_DEPTH)? {
            let commit = if all.is_empty() {
                "HEAD".into()
            } else {
                commit
            };
            all.push(Restore {
                git,
                commit,
                names: names.to_vec(),
            });
        }
    }
    Ok(all)
}

impl Restore<'_> {
    /// Saves the files, and only then adds the command that overwrites them.
    fn offer(&self, repo: &Repo, mut error: Error) -> Result<Error> {
        let Self { git, commit, names } = self;
        let checkout = Next::git(["checkout", text::short(commit), "--"]).words(names);
        if !names.iter().any(|name| repo.has(name)) {
            return Ok(error.next(checkout));
        }
        match rescue::save(repo, &[&Snapshot::read(&git.tree(commit))?], names) {
            Ok((folder, lines)) => {
                error = error.detail(format!("A copy is saved in {folder}."));
                if lines > 0 {
                    let entries = text::count(lines, "entry");
                    error = error.detail(format!(
                        "The restore drops {entries}, saved as drafts for maintenance."
                    ));
                }
            }
            // A read-only checkout, with nothing in it that Git does not hold.
            Err(_)
                if names
                    .iter()
                    .all(|name| matches!(is_uncommitted(repo, name), Ok(false))) => {}
            Err(cause) => {
                error = error.detail(format!("Its uncommitted lines could not be saved: {cause}"));
                let task = format!(
                    "copy {} elsewhere before anything is restored from Git.",
                    names.join(" and ")
                );
                return Ok(error.needs_person(task, None));
            }
        }
        Ok(error.next(checkout))
    }
}

fn in_head(repo: &Repo, name: &str) -> Result<Option<Vec<u8>>> {
    repo.git
        .as_ref()
        .map_or(Ok(None), |git| git.tree("HEAD").read(name))
}

/// Whether a file is not as HEAD has it, line ends aside.
fn is_uncommitted(repo: &Repo, name: &str) -> Result<bool> {
    let plain = |mut bytes: Vec<u8>| {
        bytes.retain(|byte| *byte != b'\r');
        bytes
    };
    Ok(repo.read(name)?.map(plain) != in_head(repo, name)?.map(plain))
}
