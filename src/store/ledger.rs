//! The two logs that dsh-aoci also reads and writes: events and runs, one JSON object a line.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use super::lock::Lock;
use super::roots::StateRoot;
use crate::base::files;

/// A log that has grown past this loses its older half.
pub const LIMIT_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    Events,
    Runs,
}

impl Log {
    pub fn path(self, root: &StateRoot) -> Utf8PathBuf {
        match self {
            Self::Events => root.dir.join("audit").join("aoci-events.jsonl"),
            Self::Runs => root.dir.join("evidence").join("runs.jsonl"),
        }
    }

    /// Adds one line, in one write, because dsh-aoci appends without our lock.
    pub fn append(self, root: &StateRoot, record: &Value) -> Result<()> {
        let _lock = lock(root)?;
        let path = self.path(root);
        if let Some(folder) = path.parent() {
            files::create_dir(folder)?;
        }
        let length = append_line(&path, record).with_context(|| format!("cannot write {path}"))?;
        if length > LIMIT_BYTES as u64 {
            let bytes = files::read_if_present(&path)?.unwrap_or_default();
            let newer = &bytes[bytes.len().saturating_sub(LIMIT_BYTES / 2)..];
            // The cut falls inside a line, whose rest is dropped too.
            let line_end = newer.iter().position(|byte| *byte == b'\n');
            files::write(&path, &newer[line_end.map_or(0, |at| at + 1)..])?;
        }
        Ok(())
    }

    /// The records in the order written. A damaged line is skipped.
    pub fn read(self, root: &StateRoot) -> Result<Vec<Value>> {
        let bytes = files::read_if_present(&self.path(root))?.unwrap_or_default();
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let records = text
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok());
        Ok(records.filter(|record| record["ts"].is_string()).collect())
    }
}

/// Returns the log's new length.
fn append_line(path: &Utf8Path, record: &Value) -> std::io::Result<u64> {
    let mut file = File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)?;
    let mut last = *b"\n";
    if file.seek(SeekFrom::End(0))? > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A writer that was killed may have left half a line, and ours must not be joined to it.
    let lead = if last == *b"\n" { "" } else { "\n" };
    file.write_all(format!("{lead}{record}\n").as_bytes())?;
    file.stream_position()
}

/// Excludes other drivers from the ledgers of `root`.
pub(super) fn lock(root: &StateRoot) -> Result<Lock> {
    Lock::briefly(&root.dir.join("locks").join("driver.ledgers"))
}
