//! `<repo>/.aoci/driver/`, the one folder that sandboxed and unconfined shells can share.
//!
//! A clone can bring anything, so the folder is refused when Git tracks any of it or a link is involved.

use camino::{Utf8Path, Utf8PathBuf};

use super::repo::Repo;
use crate::base::{Error, Next, Result, Status, files, text};
use crate::git::Git;

pub const FOLDER: &str = ".aoci/driver";
/// The write that was sent last, while its outcome is unknown.
pub const REQUEST: &str = "request.json";
/// Replies that could not be read, or that lay among the sources. Nothing ever deletes them.
pub const REPLIES: &str = ".aoci/driver/replies";
/// Text that did not go into the index. Nothing ever deletes it.
pub const UNUSED: &str = ".aoci/driver/unused.txt";
/// Says which state of Git's index was found not to track the folder, to save asking Git each time.
const STAMP: &str = "untracked";

/// The folder, checked and created.
pub fn open(repo: &Repo) -> Result<Utf8PathBuf> {
    let dir = check(repo)?;
    if !dir.join(".gitignore").exists() {
        files::write(&dir.join(".gitignore"), "*\n")?;
    }
    Ok(dir)
}

/// The folder, checked, if there is one. Creates nothing.
pub fn existing(repo: &Repo) -> Result<Option<Utf8PathBuf>> {
    repo.path(FOLDER)
        .symlink_metadata()
        .is_ok()
        .then(|| check(repo))
        .transpose()
}

fn check(repo: &Repo) -> Result<Utf8PathBuf> {
    let dir = repo.root.join(".aoci").join("driver");
    let inside = files::names_in(&dir).into_iter().map(|name| dir.join(name));
    if let Some(link) = [repo.path(".aoci"), dir.clone()]
        .into_iter()
        .chain(inside)
        .find(|path| path.is_symlink())
    {
        return Err(Error::unusable(
            Status::StateRefused,
            format!("{link} is a link, so the driver keeps no state there"),
        )
        .detail("Remove the link, then run this again."));
    }
    if let Some(git) = repo.git.as_ref().filter(|_| dir.exists()) {
        refuse_if_tracked(git, &dir)?;
    }
    Ok(dir)
}

fn refuse_if_tracked(git: &Git, dir: &Utf8Path) -> Result<()> {
    let git_folder = git.folder().unwrap_or_default();
    // A clone cannot bring a matching stamp: it cannot know when its own index will be written.
    let index = git_folder
        .join("index")
        .metadata()
        .and_then(|index| Ok((index.modified()?, index.len())))
        .ok();
    let stamp = text::sha256(format!("{git_folder} {index:?}"));
    if index.is_none()
        || files::read_if_present(&dir.join(STAMP))?.is_some_and(|saved| saved == stamp.as_bytes())
    {
        return Ok(());
    }
    // Without case, because Windows and macOS check `.AOCI/Driver` out into the same folder.
    if let Some(file) = git.tracked(&[&format!(":(icase){FOLDER}")])?.first() {
        return Err(Error::unusable(Status::StateRefused, format!("Git tracks {file}, so the driver does not trust {FOLDER}"))
            .detail("That folder is local state. Remove it from Git and from the disk; its files stay in Git's history.")
            .next(Next::git(["rm", "-r", "--", FOLDER])));
    }
    if dir.join(".gitignore").exists() {
        // A read-only checkout asks Git each time.
        let _ = files::write(&dir.join(STAMP), stamp);
    }
    Ok(())
}
