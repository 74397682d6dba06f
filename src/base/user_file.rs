//! Changing a file that belongs to the user, such as a host's settings or `AGENTS.md`.
//!
//! Only the text changes. The owner, the permissions and every link to the file stay as they are, or the file is
//! refused before anything is written.

use std::fs::{self, File};
use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};

use super::files;

/// Gives the file at `path` new text, or creates it.
///
/// A read-only file is refused, even for root. A file or folder that root creates gets the owner of the folder above.
pub fn rewrite(path: &Utf8Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let target = follow_link(path)?;
    write(&target, bytes.as_ref()).with_context(|| format!("cannot write {path}"))
}

/// Removes a file that held only our text. One that is linked cannot go without breaking the link, so it stays and
/// holds `empty_text`.
pub fn remove_or_empty(path: &Utf8Path, empty_text: &str) -> Result<()> {
    rewrite(path, empty_text)?;
    let metadata = path
        .symlink_metadata()
        .with_context(|| format!("cannot read {path}"))?;
    if metadata.is_symlink() || system::has_hard_links(&metadata) {
        return Ok(());
    }
    files::remove_if_present(path)
}

fn follow_link(path: &Utf8Path) -> Result<Utf8PathBuf> {
    if path.is_symlink() {
        files::real_path(path).with_context(|| format!("cannot follow the link {path}"))
    } else {
        Ok(path.to_owned())
    }
}

fn write(path: &Utf8Path, bytes: &[u8]) -> Result<()> {
    let folder = files::folder_of(path);
    let original = open_for_writing(path)?;
    create_folders(folder)?;

    // The new text goes to a copy first, so that a full disk fails before the original is touched.
    let mut copy = files::new_file_in(folder)?;
    let mut can_rename = true;
    match &original {
        Some(original) => can_rename = system::copy_attributes(original, copy.as_file())?,
        None => system::inherit_owner(copy.path(), folder),
    }
    copy.write_all(bytes)?;
    copy.as_file().sync_data()?;
    let copy = copy.into_temp_path();

    match original {
        Some(original) if !can_rename => {
            if let Err(error) = overwrite(original, bytes) {
                bail!(
                    "{error}; its whole new text is in {}",
                    copy.keep()?.display()
                );
            }
            Ok(())
        }
        _ => Ok(files::rename(&copy, path.as_std_path())?),
    }
}

/// `None` if there is no such file. Opening it shows that this user may change it, which a rename would not check.
fn open_for_writing(path: &Utf8Path) -> Result<Option<File>> {
    let Some(metadata) = files::if_present(path.metadata())? else {
        return Ok(None);
    };
    if !metadata.is_file() {
        bail!("it is not a regular file");
    }
    if metadata.permissions().readonly() {
        bail!("it is read-only, and was left as it is");
    }
    Ok(Some(File::options().write(true).open(path)?))
}

fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}

fn create_folders(folder: &Utf8Path) -> io::Result<()> {
    let parent = files::folder_of(folder);
    if folder.exists() || parent == folder {
        return Ok(());
    }
    create_folders(parent)?;
    fs::create_dir_all(folder)?;
    system::inherit_owner(folder.as_std_path(), parent);
    Ok(())
}

#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::unix::fs::{MetadataExt, fchown, lchown};
    use std::path::Path;

    use camino::Utf8Path;

    pub fn has_hard_links(metadata: &Metadata) -> bool {
        metadata.nlink() > 1
    }

    /// Gives `copy` the owner and mode of `original`. True if it can then take the original's place with no loss.
    pub fn copy_attributes(original: &File, copy: &File) -> io::Result<bool> {
        let metadata = original.metadata()?;
        let has_same_owner = fchown(copy, Some(metadata.uid()), Some(metadata.gid())).is_ok();
        copy.set_permissions(metadata.permissions())?;
        Ok(has_same_owner && !has_hard_links(&metadata) && !may_have_acl(original))
    }

    /// Linux keeps access control lists and security labels in extended attributes.
    #[cfg(target_os = "linux")]
    fn may_have_acl(file: &File) -> bool {
        use std::os::fd::AsRawFd;
        // SAFETY: with a size of 0 the call writes nothing, and only returns the length of the list.
        unsafe { libc::flistxattr(file.as_raw_fd(), std::ptr::null_mut(), 0) > 0 }
    }

    #[cfg(not(target_os = "linux"))]
    fn may_have_acl(_: &File) -> bool {
        true
    }

    /// Under `sudo`, a new file in the user's folder would be root's, and the user could not change it.
    pub fn inherit_owner(new: &Path, folder: &Utf8Path) {
        // SAFETY: geteuid has no preconditions.
        let is_root = unsafe { libc::geteuid() } == 0;
        if is_root && let Ok(metadata) = folder.metadata() {
            // Some file systems have no owners.
            let _ = lchown(new, Some(metadata.uid()), Some(metadata.gid()));
        }
    }
}

/// The standard library shows neither a file's access control list nor its hard links on Windows. So an existing file
/// is always overwritten in place, which keeps both.
#[cfg(windows)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    use camino::Utf8Path;

    pub fn has_hard_links(_: &Metadata) -> bool {
        false
    }

    pub fn copy_attributes(_original: &File, _copy: &File) -> io::Result<bool> {
        Ok(false)
    }

    /// A new file inherits its folder's access control list.
    pub fn inherit_owner(_new: &Path, _folder: &Utf8Path) {}
}
