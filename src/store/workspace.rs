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
/// Copies of the sources that this write describes.
pub const REQUEST_SOURCES: &str = "request-sources";
/// Copies of the sources that were described last.
pub const DESCRIBED: &str = "described";
/// The words of the sources, for `brief`.
pub const BRIEF_CACHE: &str = "brief.cache";
/// Replies that could not be read, or that lay among the sources. Nothing ever deletes them.
pub const REPLIES: &str = ".aoci/driver/replies";
/// Text that did not go into the index. Nothing ever deletes it.
pub const UNUSED: &str = ".aoci/driver/unused.txt";
/// Says which state of Git's index was found not to track the folder, to save asking Git each time.
const STAMP: &str = "untracked";

/// The folder, checked and created.
pub fn open(repo: &Repo) -> Result<Utf8PathBuf> {
    let folder = check(repo)?;
    let ignore_file = folder.join(".gitignore");
    if !ignore_file.exists() {
        files::write(&ignore_file, "*\n")?;
    }
    Ok(folder)
}

/// The folder, checked, if there is one. Creates nothing.
pub fn existing(repo: &Repo) -> Result<Option<Utf8PathBuf>> {
    if repo.path(FOLDER).symlink_metadata().is_err() {
        return Ok(None);
    }
    check(repo).map(Some)
}

/// The files in the folder that hold text from the sources, and that no unfinished write needs.
pub fn copies_of_sources(repo: &Repo) -> Result<Vec<Utf8PathBuf>> {
    let Some(folder) = existing(repo)? else {
        return Ok(Vec::new());
    };
    let mut subfolders = vec![folder.join(DESCRIBED)];
    if !folder.join(REQUEST).exists() {
        subfolders.push(folder.join(REQUEST_SOURCES));
    }
    let mut copies = vec![folder.join(BRIEF_CACHE)];
    for subfolder in subfolders {
        for name in files::names_in(&subfolder) {
            copies.push(subfolder.join(name));
        }
    }
    copies.retain(|copy| files::size(copy).is_some());
    Ok(copies)
}

fn check(repo: &Repo) -> Result<Utf8PathBuf> {
    let folder = repo.root.join(".aoci").join("driver");
    let mut paths = vec![repo.path(".aoci"), folder.clone()];
    for name in files::names_in(&folder) {
        paths.push(folder.join(name));
    }
    if let Some(link) = paths.iter().find(|path| path.is_symlink()) {
        let message = format!("{link} is a link, so the driver keeps no state there");
        return Err(Error::unusable(Status::StateRefused, message)
            .detail("Remove the link, then run this again."));
    }
    if let Some(git) = &repo.git
        && folder.exists()
        && repo.state_is_untracked.get().is_none()
    {
        refuse_if_tracked(git, &folder)?;
        repo.state_is_untracked.get_or_init(|| ());
    }
    Ok(folder)
}

fn refuse_if_tracked(git: &Git, folder: &Utf8Path) -> Result<()> {
    let git_folder = git.folder().unwrap_or_default();
    let Ok(git_index) = git_folder.join("index").metadata() else {
        return Ok(());
    };
    // A clone cannot bring a matching stamp: it cannot know when its own index will be written.
    let modified = git_index.modified().ok();
    let stamp = text::sha256(format!("{git_folder} {modified:?} {}", git_index.len()));
    let saved = files::read_if_present(&folder.join(STAMP))?;
    if saved.as_deref() == Some(stamp.as_bytes()) {
        return Ok(());
    }

    // Without case, because Windows and macOS check `.AOCI/Driver` out into the same folder.
    if let Some(file) = git.tracked(&[&format!(":(icase){FOLDER}")])?.first() {
        let message = format!("Git tracks {file}, so the driver does not trust {FOLDER}");
        let advice = "That folder is local state. Remove it from Git and from the disk; its files stay in Git's history.";
        return Err(Error::unusable(Status::StateRefused, message)
            .detail(advice)
            .next(Next::git(["rm", "-r", "--", FOLDER])));
    }
    if folder.join(".gitignore").exists() {
        // A read-only checkout asks Git each time.
        let _ = files::write(&folder.join(STAMP), stamp);
    }
    Ok(())
}
