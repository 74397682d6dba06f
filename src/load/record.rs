//! One agent's reading of one repository: its load, and its graded attempts.

use serde::{Deserialize, Serialize};

use super::paged::Load;
use crate::aoci::overview::{Grade, IndexPart};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ReaderRecord {
    pub load: Option<Load>,
    /// Each grade, with the digest of the body that it is for.
    pub grades: Vec<(String, Grade)>,
    /// The scope of a reload after a compaction that has not reached its end.
    pub reloading: Option<IndexPart>,
}

/// About 16,000 tokens. Less text than this cannot be what filled a model's context.
const MIN_OVERFLOW_BYTES: usize = 48_000;

impl ReaderRecord {
    /// True if the agent had read enough of a reload of `scope` to have filled its context again. With less, a second
    /// request is taken for a repeated command.
    pub fn was_reloading(&self, scope: IndexPart) -> bool {
        let Some(load) = self.load.as_ref().filter(|_| self.reloading == Some(scope)) else {
            return false;
        };
        let mut pages_read = 0;
        let mut bytes_read = 0;
        for (page, is_read) in load.pages.iter().zip(&load.read) {
            if *is_read {
                pages_read += 1;
                bytes_read += page.bytes.len();
            }
        }
        pages_read > 1 && bytes_read > MIN_OVERFLOW_BYTES
    }

    /// The grade of the attempt that this agent has made on what it has loaded.
    pub fn grade(&self) -> Option<&Grade> {
        let digest = &self.load.as_ref()?.delivery.as_ref()?.manifest.body_sha256;
        let (_, grade) = self.grades.iter().find(|(graded, _)| graded == digest)?;
        Some(grade)
    }
}
