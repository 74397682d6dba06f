//! What a change touches, for a gate that should not fail for other people's drift.

use std::collections::BTreeSet;

use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::cli::context::Context;
use crate::gate::findings::{Item, Kind};
use crate::git::Git;
use crate::index::{config, volume};
use crate::store::repo;

#[derive(Debug)]
pub struct Touched {
    /// The commit that the change starts from.
    pub base: String,
    /// Files and tables.
    targets: BTreeSet<String>,
}

impl Touched {
    /// Everything between `revision`'s fork point and the work tree.
    pub fn since(ctx: &Context, revision: &str) -> Result<Self> {
        let (repo, (git, commit)) = (ctx.repo()?, resolve(ctx, revision)?);
        // Without a fork point the plain difference is used, which can only hold more.
        let base = git.fork_point(&commit)?.unwrap_or(commit);
        let mut targets = git.changed(&[&base])?;
        targets.extend(git.untracked()?);
        // Adding, rewording or dropping an entry touches its file too.
        for name in [repo::CODE_VOLUME, repo::DATABASE_VOLUME] {
            if targets.contains(name) {
                let lines = |text: &str| -> BTreeSet<_> {
                    volume::entries(text, &repo.root)
                        .into_iter()
                        .map(|e| (e.path, e.line.to_owned()))
                        .collect()
                };
                let (before, now) = (
                    lines(&git.text_at(&base, name)?),
                    lines(&volume::read(repo, name)?),
                );
                targets.extend(
                    before
                        .symmetric_difference(&now)
                        .map(|(path, _)| path.clone()),
                );
            }
        }
        Ok(Self { base, targets })
    }

    /// Whether `item` is this change's to answer for.
    pub fn covers(&self, item: &Item) -> bool {
        matches!(item.kind, Kind::Fault | Kind::Evidence)
            || self.targets.contains(&item.target)
            || (item.is_database() && self.targets.contains(config::DATABASE_BASELINE))
    }
}

/// The commit that a `--since` names.
pub fn resolve(ctx: &Context, revision: &str) -> Result<(Git, String)> {
    let Some(git) = ctx.git_if_any()? else {
        return Err(Error::usage(
            Status::BadRevision,
            format!("--since needs Git, and {} is not in Git", ctx.repo()?.root),
        ));
    };
    if let Some(commit) = git.commit(revision.trim())? {
        return Ok((git, commit));
    }
    let error = Error::usage(
        Status::BadRevision,
        format!("--since {revision} names no commit in this repository"),
    );
    Err(match git.is_shallow()? {
        true => error
            .detail("This is a shallow clone. Fetch that revision first, or the whole history."),
        false => error,
    })
}
