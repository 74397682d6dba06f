//! OS file locks. Unlike a pid file, one is released when its process ends, even in another process namespace.

use std::fs::{File, TryLockError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use camino::Utf8Path;

use crate::base::{files, process};

/// Held until dropped. The file stays empty, because on Windows a locked file cannot be read.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Takes the lock if it comes free within `timeout`.
    pub fn try_for(path: &Utf8Path, timeout: Duration) -> Result<Option<Self>> {
        if let Some(folder) = path.parent() {
            files::create_dir(folder)?;
        }
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)
            .with_context(|| format!("cannot open {path}"))?;
        let outcome = process::poll(timeout, || match file.try_lock() {
            Ok(()) => Some(Ok(())),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(error)) => Some(Err(error)),
        });
        let Some(locked) = outcome else {
            return Ok(None);
        };
        locked.with_context(|| format!("cannot lock {path}"))?;
        Ok(Some(Self(file)))
    }

    /// Takes a lock that others hold only for one read, change and write.
    pub fn briefly(path: &Utf8Path) -> Result<Self> {
        Self::try_for(path, Duration::from_secs(30))?
            .ok_or_else(|| anyhow!("another process has held {path} for 30 s"))
    }
}

impl Drop for Lock {
    /// Closing the file may not release the lock, because a child that another thread is starting can share it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
