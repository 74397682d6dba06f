//! The examinations behind `doctor`. A failure comes with its fix.

use camino::Utf8PathBuf;

use crate::base::{Error, Next, Result, Settings, Status, files};
use crate::gate::Estimate;
use crate::git::Git;
use crate::index::layout::{BASELINE, CONFIG, VOLUMES};
use crate::store::{Repo, workspace};

/// Git's version, if it works in `repo`.
pub fn git(settings: &Settings, repo: Option<&Repo>) -> Result<String> {
    let git = Git::new(settings, repo.map_or(".".into(), |repo| &repo.root));
    if repo.is_some_and(|repo| repo.has(".git")) {
        git.require_working()?;
    }
    let version = git.output(&["--version"])?;
    Ok(String::from_utf8_lossy(&version).trim().into())
}

/// Fails unless the index is whole.
pub fn index(estimate: &Estimate) -> Result<()> {
    let Some(fault) = estimate.faults.first() else {
        return Ok(());
    };
    let message = format!("{}{}", fault.target, fault.aside());
    Err(Error::no(Status::Blocked, message).next(estimate.next()))
}

/// Fails if Git ignores files of the index. A team may want that, so `doctor` only warns.
pub fn shared_with_clones(repo: &Repo) -> Result<()> {
    let Some(git) = &repo.git else {
        return Ok(());
    };
    let mut names = [&VOLUMES[..], &[BASELINE, CONFIG]].concat();
    names.retain(|name| repo.has(name));
    let ignored = git.ignored(&names)?;
    let message = match ignored.iter().find(|name| VOLUMES.contains(&&***name)) {
        Some(volume) => format!("Git ignores {volume}, so no clone gets the index"),
        None if ignored.contains(BASELINE) => {
            format!(
                "Git ignores {BASELINE}, so each clone has to work out which entries are current"
            )
        }
        None => return Ok(()),
    };
    Err(Error::no(Status::IndexIgnored, message)
        .detail(
            "If that is not intended, remove the ignore rule, or track the files in spite of it.",
        )
        .next(Next::git(["add", "--force", "--"]).words(&ignored)))
}

/// The folder of the drafts, if it can be written.
pub fn drafts_folder(repo: &Repo) -> Result<Utf8PathBuf> {
    match workspace::open(repo) {
        Ok(dir) if files::writable(&dir) => Ok(dir),
        Err(error) if error.status == Status::StateRefused => Err(error),
        _ => {
            let message = format!("{} is not writable", repo.path(workspace::FOLDER));
            let advice = "Reading and verifying work. Maintaining needs a writable checkout.";
            Err(Error::no(Status::StateUnwritable, message).detail(advice))
        }
    }
}
