//! Damage to the index's own files, and the commit to restore them from.
//!
//! Deleting the Baseline and scanning again is never the way out: it accepts every stale entry.

use crate::aoci::facts::Finding;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::gate::blockers::needs_person;
use crate::gate::rescue;
use crate::index::baseline::Baseline;
use crate::index::config::Config;
use crate::index::{config, volume};
use crate::store::repo::{BASELINE, CODE_VOLUME, DATABASE_VOLUME, MANIFEST, META_VOLUME, Repo};

/// How many of the index's commits are searched for a whole one.
const SEARCH_DEPTH: usize = 50;

pub fn missing_baseline(ctx: &Context) -> Result<Error> {
    let repo = ctx.repo()?;
    if let Some((commit, names)) = whole_commit(ctx)? {
        let error = Error::no(Status::BaselineMissing, format!("{BASELINE} was deleted"))
            .detail("A new scan would take every stale entry for current.");
        return restore(ctx, error, &commit, &names);
    }
    let error = Error::no(
        Status::BaselineMissing,
        format!("the repository has not been scanned: there is no {BASELINE}"),
    );
    let warning = match volume::load(repo)?.len() {
        0 => String::new(),
        n => format!(
            "No commit has one. A scan takes the {} there now for current.",
            text::count(n, "entry")
        ),
    };
    Ok(error.detail(warning).next(Next::aoci(["scan"])))
}

pub fn altered_volume(ctx: &Context, finding: &Finding) -> Result<Error> {
    let repo = ctx.repo()?;
    let name = if finding.code.starts_with("database") {
        DATABASE_VOLUME
    } else {
        CODE_VOLUME
    };
    let baseline = Baseline::load(repo)?.unwrap_or_default();
    if !baseline.files.contains_key(name) {
        let error = Error::no(
            Status::VolumeUnrecorded,
            format!("{BASELINE} has no record of {name}"),
        );
        return Ok(needs_person(error, &finding.safe_repair_action));
    }
    if !baseline
        .altered(repo, &[name], Config::load(repo)?.tolerates_line_endings())?
        .is_empty()
    {
        return restore_together(
            ctx,
            damage(
                repo,
                name,
                Status::VolumeAltered,
                "was changed outside aoci",
            )?,
        );
    }
    Ok(Error::no(
        Status::WriteUnderWay,
        format!("{name} was being written, and is whole now"),
    )
    .next(Next::driver(["verify"])))
}

/// The file that keeps aoci from reading the index, if we can tell.
pub fn unreadable(ctx: &Context) -> Result<Option<Error>> {
    let repo = ctx.repo()?;
    if let Err(absent) = repo.require_index() {
        return match committed(ctx, "HEAD", MANIFEST)? {
            Some(_) => from_head(
                ctx,
                damage(repo, MANIFEST, Status::IndexInvalid, "")?,
                &[MANIFEST],
            )
            .map(Some),
            None => Ok(Some(absent)),
        };
    }
    if let Err(error) = Config::load(repo) {
        return Ok(Some(needs_person(
            error,
            format!("mend {}, which holds the team's choices.", config::CONFIG),
        )));
    }
    if is_legacy(repo)? {
        let error = Error::no(
            Status::LegacyIndex,
            "aoci.txt is a legacy index in a single file, which the driver cannot keep",
        );
        let start = ctx.spell(&Next::aoci(["cognition", "onboard", "start"]));
        return Ok(Some(needs_person(
            error,
            format!("migrate it to Volumes and approve the result. Begin with: {start}"),
        )));
    }
    let Ok(baseline) = Baseline::load(repo) else {
        return restore_together(
            ctx,
            damage(repo, BASELINE, Status::BaselineInvalid, "is not valid")?,
        )
        .map(Some);
    };
    let baseline = baseline.unwrap_or_default();
    if let Some(name) = baseline
        .altered(repo, &[CODE_VOLUME, DATABASE_VOLUME], true)?
        .first()
    {
        return restore_together(
            ctx,
            damage(repo, name, Status::IndexInvalid, "is not valid")?,
        )
        .map(Some);
    }
    // These two are edited by hand, so one that differs from the Baseline need not be the damaged one.
    let mut suspects = baseline.altered(repo, &[MANIFEST, META_VOLUME], true)?;
    let uncommitted = uncommitted(ctx, &suspects)?;
    if !uncommitted.is_empty() {
        suspects = uncommitted;
    }
    let Some(name) = suspects.first() else {
        return Ok(None);
    };
    let error = damage(repo, name, Status::IndexInvalid, "is not valid")?;
    for commit in commits(ctx, &[name])? {
        let recorded = committed(ctx, &commit, name)?
            .is_some_and(|bytes| baseline.files[*name].matches(&bytes, true));
        if recorded || (commit == "HEAD" && !self::uncommitted(ctx, &[name])?.is_empty()) {
            return restore(ctx, error, &commit, &[name]).map(Some);
        }
    }
    Ok(Some(no_commit(error)))
}

/// The way out for files that were damaged since the last commit.
pub fn from_head(ctx: &Context, error: Error, names: &[&str]) -> Result<Error> {
    let in_head = committed(ctx, "HEAD", names[0])?.is_some();
    if in_head && !uncommitted(ctx, names)?.is_empty() {
        restore(ctx, error, "HEAD", names)
    } else {
        Ok(no_commit(error))
    }
}

fn is_legacy(repo: &Repo) -> Result<bool> {
    let manifest = volume::read(repo, MANIFEST)?;
    let has_volumes = [META_VOLUME, CODE_VOLUME]
        .iter()
        .any(|name| repo.path(name).exists());
    Ok(!has_volumes && !manifest.contains("#AOCI-ROOT-MANIFEST"))
}

/// What is wrong with the file `name`: its absence, conflict markers, or else `fault`.
fn damage(repo: &Repo, name: &str, status: Status, fault: &str) -> Result<Error> {
    Ok(match volume::conflict_marker(&volume::read(repo, name)?) {
        Some(line) => Error::no(
            Status::MergeConflict,
            format!("{name} has conflict markers, from line {line}"),
        ),
        None if !repo.path(name).exists() => Error::no(status, format!("{name} was deleted")),
        None => Error::no(status, format!("{name} {fault}")),
    })
}

fn no_commit(error: Error) -> Error {
    needs_person(
        error,
        "no commit here has a whole copy, so undo the change by hand, or fetch more history.",
    )
}

/// The Volumes and the Baseline vouch for each other, so they go back together.
fn restore_together(ctx: &Context, error: Error) -> Result<Error> {
    match whole_commit(ctx)? {
        Some((commit, names)) => restore(ctx, error, &commit, &names),
        None => Ok(no_commit(error)),
    }
}

/// The newest commit whose Volumes are the ones that its Baseline records, and the files to take from it.
fn whole_commit(ctx: &Context) -> Result<Option<(String, Vec<&'static str>)>> {
    let repo = ctx.repo()?;
    'commits: for commit in commits(ctx, &[CODE_VOLUME, DATABASE_VOLUME, BASELINE])? {
        let baseline = committed(ctx, &commit, BASELINE)?
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Some(Baseline { files }) = baseline else {
            continue;
        };
        let mut names = vec![CODE_VOLUME, DATABASE_VOLUME];
        names.retain(|name| files.contains_key(*name) || repo.path(name).exists());
        for name in &names {
            let copy = files.get(*name).zip(committed(ctx, &commit, name)?);
            if !copy.is_some_and(|(recorded, bytes)| recorded.matches(&bytes, true)) {
                continue 'commits;
            }
        }
        names.push(BASELINE);
        return Ok(Some((commit, names)));
    }
    Ok(None)
}

/// Saves the files, and only then gives the command that overwrites them.
fn restore(ctx: &Context, error: Error, commit: &str, names: &[&str]) -> Result<Error> {
    let checkout = Next::git([&["checkout", text::short(commit), "--"], names].concat());
    if names
        .iter()
        .all(|name| ctx.repo().is_ok_and(|repo| !repo.path(name).exists()))
    {
        return Ok(error.next(checkout));
    }
    Ok(match rescue::save(ctx, commit, names) {
        Ok(rescue::Saved { folder, lines: 0 }) => error
            .detail(format!("A copy is saved in {folder}."))
            .next(checkout),
        Ok(rescue::Saved { folder, lines }) => error
            .detail(format!("A copy is saved in {folder}."))
            .detail(format!(
                "The restore drops {}, saved as drafts for maintenance.",
                text::count(lines, "entry")
            ))
            .next(checkout),
        // A read-only checkout, with nothing in it that Git does not hold.
        Err(_) if uncommitted(ctx, names)?.is_empty() => error.next(checkout),
        Err(cause) => needs_person(
            error.detail(format!("Its uncommitted lines could not be saved: {cause}")),
            format!(
                "copy {} elsewhere before anything is restored from Git.",
                names.join(" and ")
            ),
        ),
    })
}

/// HEAD, then the older commits that changed `names`.
fn commits(ctx: &Context, names: &[&str]) -> Result<Vec<String>> {
    let mut commits = ctx
        .git_if_any()?
        .map(|git| git.commits_touching(names, SEARCH_DEPTH))
        .transpose()?
        .unwrap_or_default();
    if let Some(newest) = commits.first_mut() {
        *newest = "HEAD".into();
    }
    Ok(commits)
}

fn committed(ctx: &Context, commit: &str, name: &str) -> Result<Option<Vec<u8>>> {
    Ok(ctx
        .git_if_any()?
        .map(|git| git.file_at(commit, name))
        .transpose()?
        .flatten())
}

/// Those of `names` that are not as HEAD has them, line ends aside.
fn uncommitted<'a>(ctx: &Context, names: &[&'a str]) -> Result<Vec<&'a str>> {
    let plain = |bytes: Option<Vec<u8>>| {
        bytes.map(|bytes| {
            bytes
                .into_iter()
                .filter(|b| *b != b'\r')
                .collect::<Vec<_>>()
        })
    };
    let mut differing = Vec::new();
    for name in names {
        if plain(files::read_if_present(&ctx.repo()?.path(name))?)
            != plain(committed(ctx, "HEAD", name)?)
        {
            differing.push(*name);
        }
    }
    Ok(differing)
}
