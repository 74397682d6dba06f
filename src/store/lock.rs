//! OS file locks, which end with their process in any process namespace.

use std::fs::{File, TryLockError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use camino::Utf8Path;

use crate::base::{files, process};

/// Held until dropped. The file stays empty, because on Windows a locked file cannot be read.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Takes the lock if it comes free within `patience`.
    pub fn try_for(path: &Utf8Path, patience: Duration) -> Result<Option<Self>> {
        path.parent().map(files::create_dir).transpose()?;
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path);
        let file = file.with_context(|| format!("cannot open {path}"))?;
        let outcome = process::poll(patience, || match file.try_lock() {
            Ok(()) => Some(Ok(())),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(error)) => Some(Err(error)),
        });
        Ok(outcome
            .transpose()
            .with_context(|| format!("cannot lock {path}"))?
            .map(|()| Self(file)))
    }

    /// Takes a lock that others hold only for one read, change and write.
    pub fn briefly(path: &Utf8Path) -> Result<Self> {
        Self::try_for(path, Duration::from_secs(30))?
            .ok_or_else(|| anyhow!("another process has held {path} for 30 s"))
    }
}

impl Drop for Lock {
    /// Closing alone would not do while a child that another thread is starting still shares the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
