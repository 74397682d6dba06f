//! The index as it lies in the work tree, for a caller without aoci.

use crate::aoci::overview::Scope;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, input};
use crate::cli::context::Context;
use crate::gate::blockers;
use crate::index::volume;
use crate::store::repo;

/// The scope's Volumes, each under its name. The manifest is not asked for paths: a clone could name any file.
pub fn read(ctx: &Context, scope: Scope) -> Result<String> {
    let mut body = String::new();
    for name in scope.volumes() {
        let path = ctx.repo()?.path(name);
        match files::if_present(path.symlink_metadata()) {
            Ok(None)
                if scope != Scope::All
                    && [repo::CODE_VOLUME, repo::DATABASE_VOLUME].contains(name) =>
            {
                return Err(super::chain::scope_absent(scope));
            }
            Ok(None) => continue,
            Ok(Some(found)) if !found.is_file() => {
                return Err(Error::no(
                    Status::VolumeRefused,
                    format!("{path} is not a regular file, so it was not read"),
                )
                .detail("A Volume is never a link or a folder. Put the file itself there."));
            }
            _ => {}
        }
        let text = input::read(&path)?;
        refuse_conflict(ctx, name, &text)?;
        body.push_str(&format!("--- {name} ---\n"));
        body.push_str(&text);
        if !body.ends_with('\n') {
            body.push('\n');
        }
    }
    Ok(body)
}

/// Fails if a merge left its markers in one of the scope's Volumes. aoci would deliver both sides as the index.
pub fn refuse_conflicts(ctx: &Context, scope: Scope) -> Result<()> {
    let repo = ctx.repo()?;
    // Anything but a regular file is for aoci to refuse.
    let mut present = scope.volumes().iter().filter(|name| {
        repo.path(name)
            .symlink_metadata()
            .is_ok_and(|m| m.is_file())
    });
    present.try_for_each(|name| refuse_conflict(ctx, name, &volume::read(repo, name)?))
}

fn refuse_conflict(ctx: &Context, name: &str, text: &str) -> Result<()> {
    let Some(line) = volume::conflict_marker(text) else {
        return Ok(());
    };
    let diagnosis = blockers::diagnose(ctx, "");
    if diagnosis.status == Status::MergeConflict {
        return Err(diagnosis);
    }
    // The Baseline has taken the markers in, or there is none to tell a whole commit by.
    Err(Error::no(
        Status::MergeConflict,
        format!("{name} has conflict markers, from line {line}"),
    )
    .detail("Take the Volumes and .aoci/baseline.json from one commit that has none.")
    .next(Next::git(["log", "--oneline", "--", name])))
}
