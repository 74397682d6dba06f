//! The examinations behind `doctor`. A failure comes with its fix.

use camino::Utf8PathBuf;

use crate::base::{Error, Next, Result, Settings, Status, files};
use crate::gate::Estimate;
use crate::git::Git;
use crate::index::layout::{BASELINE, VOLUMES};
use crate::store::{Repo, workspace};

/// Git's version, if it works in `repo`.
pub fn git(settings: &Settings, repo: Option<&Repo>) -> Result<String> {
    let git = Git::new(settings, repo.map_or(".".into(), |repo| &repo.root));
    if repo.is_some_and(|repo| repo.has(".git")) {
        git.require_working()?;
    }
    Ok(String::from_utf8_lossy(&git.output(&["--version"])?)
        .trim()
        .into())
}

/// Fails unless the index is whole, and a clone would get it.
pub fn index(repo: &Repo, estimate: &Estimate) -> Result<()> {
    if let Some(fault) = estimate.faults.first() {
        let message = format!("{}{}", fault.target, fault.aside());
        return Err(Error::no(Status::Blocked, message).next(estimate.next()));
    }
    let mut names = [&VOLUMES[..], &[BASELINE]].concat();
    names.retain(|name| repo.has(name));
    let ignored = repo.git.as_ref().map(|git| git.ignored(&names));
    let ignored = ignored.transpose()?.unwrap_or_default();
    let Some(name) = ignored.first() else {
        return Ok(());
    };
    Err(Error::no(
        Status::IndexIgnored,
        format!("Git ignores {name}, so no clone gets the index"),
    )
    .detail("Remove the ignore rule, or track the files in spite of it.")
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
