//! Damage to the index's own files, and the commit to restore them from.
//!
//! Where Git has a Baseline, a new scan is never the way out: it would forget which entries are stale. Where Git has
//! none, the Baseline is *local* to its checkout, and `init` makes a new one from the Volume's last commit.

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
/// Git's staging area, as a revision.
const STAGE: &str = ":0";

/// The way to restore an absent Baseline from Git. `None` if it has to come from a scan.
pub fn deleted_baseline(repo: &Repo) -> Result<Option<Error>> {
    if is_baseline_local(repo)? {
        return Ok(None);
    }
    let Some(restore) = whole_commit(repo)? else {
        return Ok(None);
    };
    let error = Error::no(Status::BaselineMissing, format!("{BASELINE} was deleted"))
        .detail("A new scan would take every stale entry for current.");
    restore.offer(repo, error).map(Some)
}

/// Fails, with the way out, where an index without a Baseline has to be mended rather than scanned.
pub fn require_scannable(repo: &Repo) -> Result<()> {
    if let Some(error) = deleted_baseline(repo)? {
        return Err(error);
    }
    unreadable(repo)?.map_or(Ok(()), Err)
}

/// True if Git does not carry the Baseline: it never did, or the team has stopped committing it.
pub fn is_baseline_local(repo: &Repo) -> Result<bool> {
    let Some(git) = &repo.git else {
        return Ok(true);
    };
    if !git.tracked(&[BASELINE])?.is_empty() {
        return Ok(false);
    }
    if is_ignored(repo, BASELINE)? {
        return Ok(true);
    }
    if is_in_head(repo, BASELINE)? {
        return Ok(false);
    }
    // A commit that removes the Baseline and leaves the configuration is taken for a mistake.
    Ok(!is_in_head(repo, CONFIG)? || whole_commit(repo)?.is_none())
}

/// True if a local Baseline no longer goes with the committed Volumes, as after a pull or a change of branch.
pub fn is_baseline_superseded(repo: &Repo) -> Result<bool> {
    if Snapshot::read(repo)?.is_whole() || !repo.open_transactions().is_empty() {
        return Ok(false);
    }
    let is_readable = repo.has(CODE_VOLUME) && conflicted_volume(repo)?.is_none();
    Ok(is_readable && is_in_head(repo, CODE_VOLUME)? && is_baseline_local(repo)?)
}

fn conflicted_volume(repo: &Repo) -> Result<Option<&'static str>> {
    for name in ENTRY_VOLUMES {
        if volume::conflict_marker(&repo.text(name)?).is_some() {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// The way out when aoci reports, as `reason`, that a Volume is not the one in the Baseline.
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
    restore_written(repo, name, Status::VolumeAltered)
}

/// The file that keeps aoci from reading the index, if we can tell.
pub fn unreadable(repo: &Repo) -> Result<Option<Error>> {
    if let Err(absent) = repo.require_index() {
        if !is_in_head(repo, MANIFEST)? {
            return Ok(Some(absent));
        }
        let error = damage(repo, MANIFEST, Status::IndexInvalid)?;
        return from_head(repo, error, MANIFEST).map(Some);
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
        return restore_written(repo, BASELINE, Status::BaselineInvalid).map(Some);
    }
    if let Some(name) = snapshot.altered(&ENTRY_VOLUMES).first() {
        return restore_written(repo, name, Status::IndexInvalid).map(Some);
    }
    if !repo.has(BASELINE)
        && let Some(name) = conflicted_volume(repo)?
    {
        return restore_written(repo, name, Status::IndexInvalid).map(Some);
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
        Some(head) if is_in_head(repo, name)? && is_uncommitted(repo, name)? => {
            head.offer(repo, error)
        }
        _ => Ok(no_commit(error)),
    }
}

/// What is wrong with the file `name`: conflict markers, its absence, or else what `status` says.
fn damage(repo: &Repo, name: &str, status: Status) -> Result<Error> {
    if let Some(line) = volume::conflict_marker(&repo.text(name)?) {
        let message = format!("{name} has conflict markers, from line {line}");
        return Ok(Error::no(Status::MergeConflict, message));
    }
    let fault = if !repo.has(name) {
        "was deleted"
    } else if status == Status::VolumeAltered {
        "was changed outside aoci"
    } else {
        "is not valid"
    };
    Ok(Error::no(status, format!("{name} {fault}")))
}

fn no_commit(error: Error) -> Error {
    let task =
        "no commit here has a whole copy, so undo the change by hand, or fetch more history.";
    error.needs_person(task, None)
}

/// The way out when `name`, a Volume or the Baseline, is damaged. Each vouches for the other, so they are restored
/// together.
fn restore_written(repo: &Repo, name: &'static str, status: Status) -> Result<Error> {
    let mut error = damage(repo, name, status)?;
    if is_baseline_local(repo)? || is_ignored(repo, CODE_VOLUME)? {
        return without_whole_commit(repo, name, error);
    }
    if is_merging(repo) {
        error.status = Status::MergeConflict;
        return Ok(error
            .detail("Git cannot merge an index. The driver can, with the work of both sides.")
            .next(Next::merge()));
    }
    match whole_commit(repo)? {
        Some(restore) => restore.offer(repo, error),
        None => Ok(no_commit(error)),
    }
}

/// The same where Git carries only the Volumes, only the Baseline, or neither.
fn without_whole_commit(repo: &Repo, name: &'static str, mut error: Error) -> Result<Error> {
    // A Volume that aoci itself cannot parse is not mended by a scan.
    let is_invalid = error.status == Status::IndexInvalid && is_uncommitted(repo, name)?;
    if !is_invalid && is_baseline_superseded(repo)? {
        if error.status == Status::VolumeAltered {
            error.message = format!("{name} is not the one that this checkout's Baseline records");
        }
        return Ok(error
            .detail("Git has no Baseline, so this checkout needs a new one.")
            .next(Next::driver(["init"])));
    }
    if is_in_head(repo, name)? {
        return from_head(repo, error, name);
    }
    let other_way = format!(
        "Or mend the Volumes, move {BASELINE} elsewhere, and confirm every entry again after "
    );
    Ok(no_commit(error).line(other_way, Next::driver(["init"])))
}

/// True if a merge can be the cause of a broken index. `merge` needs a committed Baseline on each side.
pub fn is_merging(repo: &Repo) -> bool {
    let Some(git) = &repo.git else {
        return false;
    };
    matches!(git.last_merge(), Ok(Some(_))) && matches!(is_baseline_local(repo), Ok(false))
}

/// The first step towards mending an index that cannot be read.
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

/// A way to restore files from a commit.
struct Restore<'a> {
    git: &'a Git,
    commit: String,
    names: Vec<&'static str>,
}

/// The commits that `names` could be restored from: HEAD, and then each older commit that changed one of them.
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
    /// Adds the way out to `error`.
    ///
    /// A restore from a commit overwrites what is staged too. So a version that is only staged is brought back first.
    /// If that one is damaged as well, it is then in the work tree, where the next round saves it.
    fn offer(&self, repo: &Repo, error: Error) -> Result<Error> {
        let stage = self.git.tree(STAGE);
        let mut staged_names = Vec::new();
        let mut is_only_staged = false;
        for &name in &self.names {
            let Some(staged) = stage.read(name)?.map(without_cr) else {
                continue;
            };
            staged_names.push(name);
            let copies = [repo.read(name)?, read_from_head(repo, name)?];
            is_only_staged |= !copies
                .into_iter()
                .flatten()
                .any(|copy| without_cr(copy) == staged);
        }
        if !is_only_staged {
            return self.save_and_offer(repo, error);
        }
        let from_stage = Restore {
            git: self.git,
            commit: STAGE.into(),
            names: staged_names,
        };
        from_stage.save_and_offer(repo, error)
    }

    /// Saves the files, and only then adds the command that overwrites them.
    fn save_and_offer(&self, repo: &Repo, mut error: Error) -> Result<Error> {
        let Self { git, commit, names } = self;
        let source = (commit != STAGE).then(|| text::short(commit));
        let checkout = Next::git(["checkout"])
            .words(source)
            .word("--")
            .words(names);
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

fn is_ignored(repo: &Repo, name: &str) -> Result<bool> {
    match &repo.git {
        Some(git) => git.ignores(name),
        None => Ok(false),
    }
}

pub fn is_in_head(repo: &Repo, name: &str) -> Result<bool> {
    Ok(read_from_head(repo, name)?.is_some())
}

fn read_from_head(repo: &Repo, name: &str) -> Result<Option<Vec<u8>>> {
    repo.git
        .as_ref()
        .map_or(Ok(None), |git| git.tree("HEAD").read(name))
}

/// True if a file differs from HEAD's in more than its line ends.
fn is_uncommitted(repo: &Repo, name: &str) -> Result<bool> {
    Ok(repo.read(name)?.map(without_cr) != read_from_head(repo, name)?.map(without_cr))
}

fn without_cr(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.retain(|byte| *byte != b'\r');
    bytes
}
