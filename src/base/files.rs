//! File operations whose errors name the file, and writes that are all or nothing.

use std::fs;
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;
use sha2::{Digest, Sha256};

/// The bytes of a file, or `None` when there is no such file.
pub fn read_if_present(path: &Utf8Path) -> Result<Option<Vec<u8>>> {
    if_present(fs::read(path)).with_context(|| format!("cannot read {path}"))
}

/// The size of a regular file. `None` for anything else, such as a link.
pub fn size(path: &Utf8Path) -> Option<u64> {
    let found = path.symlink_metadata().ok()?;
    found.is_file().then_some(found.len())
}

pub fn remove_if_present(path: &Utf8Path) -> Result<()> {
    if_present(fs::remove_file(path))
        .map(drop)
        .with_context(|| format!("cannot remove {path}"))
}

/// Removes a file, and each folder up to and including `top` that this leaves empty.
pub fn remove_with_empty_folders(path: &Utf8Path, top: &Utf8Path) -> Result<()> {
    remove_if_present(path)?;
    for folder in path.ancestors().skip(1) {
        if !folder.starts_with(top) || fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

pub fn remove_folder(path: &Utf8Path) -> Result<()> {
    if_present(fs::remove_dir_all(path))
        .map(drop)
        .with_context(|| format!("cannot remove {path}"))
}

/// Turns the error for a missing file into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// The names in a folder, sorted. A folder that cannot be read has none.
pub fn names_in(dir: &Utf8Path) -> Vec<String> {
    let entries = dir.read_dir_utf8().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_owned()).collect();
    names.sort();
    names
}

pub fn create_dir(path: &Utf8Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {path}"))
}

/// Creates a folder if it is absent, and lets only its owner into it.
pub fn create_private_dir(path: &Utf8Path) -> Result<()> {
    create_dir(path)?;
    #[cfg(unix)]
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
        .with_context(|| format!("cannot change the permissions of {path}"))?;
    Ok(())
}

/// A folder in the OS temp that only its owner can enter. It is deleted when the result is dropped.
pub fn private_temporary_folder() -> Result<tempfile::TempDir> {
    private_temporary_folder_in(std::env::temp_dir())
}

pub fn private_temporary_folder_in(parent: impl AsRef<Path>) -> Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("aoci-driver-");
    #[cfg(unix)]
    builder.permissions(fs::Permissions::from_mode(0o700));
    builder
        .tempdir_in(parent)
        .context("cannot create a temporary folder")
}

/// False for a name such as `../x`, which would lead out of its folder.
pub fn is_plain_path(path: &str) -> bool {
    let mut components = Utf8Path::new(path).components();
    components.all(|part| matches!(part, camino::Utf8Component::Normal(_)))
}

/// Creates a new file that only its owner can read. On Windows it gets the access rights of its folder.
pub fn create_private(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create_new(true).open(path)
}

/// True if `dir` exists or can be created, and a file can be created in it.
pub fn writable(dir: &Utf8Path) -> bool {
    fs::create_dir_all(dir)
        .and_then(|()| tempfile::tempfile_in(dir))
        .is_ok()
}

/// Replaces `path` atomically, creating its folder. For a file of the user's own, see `user_file::rewrite`.
pub fn write(path: &Utf8Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), Kind::Ordinary).with_context(|| format!("cannot write {path}"))
}

/// Like [`write`], but flushes to the disk first. Use it for authored text, which cannot be computed again.
pub fn write_durably(path: &Utf8Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), Kind::Durable).with_context(|| format!("cannot write {path}"))
}

/// Like [`write`], but only the owner can read the file. Use it for whatever holds text from a source, which may be secret.
pub fn write_privately(path: &Utf8Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), Kind::Private).with_context(|| format!("cannot write {path}"))
}

pub fn append(path: &Utf8Path, text: &str) -> Result<fs::File> {
    let file = fs::File::options().create(true).append(true).open(path);
    let written = file.and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file));
    written.with_context(|| format!("cannot write {path}"))
}

pub fn write_json(path: &Utf8Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// The kinds of file that [`replace`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Ordinary,
    Durable,
    Private,
}

fn replace(path: &Utf8Path, bytes: &[u8], kind: Kind) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let mut file = match kind {
        Kind::Private => tempfile::Builder::new().make_in(folder, create_private)?,
        Kind::Ordinary | Kind::Durable => new_file_in(folder)?,
    };
    file.as_file_mut().write_all(bytes)?;
    if kind == Kind::Durable {
        file.as_file().sync_data()?;
    }
    rename(&file.into_temp_path(), path.as_std_path())
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(super) fn folder_of(path: &Utf8Path) -> &Utf8Path {
    let parent = path.parent().filter(|dir| !dir.as_str().is_empty());
    parent.unwrap_or(Utf8Path::new("."))
}

/// A temporary file with the permissions of any new file, where `tempfile` would choose 0600.
pub(super) fn new_file_in(folder: &Utf8Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))
}

/// Renames, waiting up to two seconds on Windows for a virus scanner or a reader to let go.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows)
            && (error.kind() == io::ErrorKind::PermissionDenied
                || error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    for attempt in 0..10 {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => {
                std::thread::sleep(Duration::from_millis(2 << attempt))
            }
            result => return result,
        }
    }
    fs::rename(from, to)
}

pub fn sha256(path: &Utf8Path) -> Result<String> {
    let digest = || -> io::Result<String> {
        let mut file = fs::File::open(path)?;
        let mut hasher = Sha256::new();
        let mut block = vec![0; 64 << 10];
        loop {
            match file.read(&mut block)? {
                0 => return Ok(hex::encode(hasher.finalize())),
                n => hasher.update(&block[..n]),
            }
        }
    };
    digest().with_context(|| format!("cannot read {path}"))
}

/// The real path: no links, and on Windows no `\\?\` prefix.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<Utf8PathBuf> {
    Utf8PathBuf::try_from(dunce::canonicalize(path)?).map_err(|error| error.into_io_error())
}

/// The real path of a folder that exists.
pub fn real_folder(path: &Utf8Path) -> Option<Utf8PathBuf> {
    real_path(path).ok().filter(|folder| folder.is_dir())
}

/// A path spelled so that PowerShell and Git Bash both take it.
pub fn portable(path: &Utf8Path) -> String {
    if cfg!(windows) {
        path.as_str().replace('\\', "/")
    } else {
        path.to_string()
    }
}
