//! One agent's reading of one repository: its load, and its graded attempts.

use serde::{Deserialize, Serialize};

use super::paged::Load;
use crate::aoci::overview::{Grade, IndexPart};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ReaderRecord {
    pub load: Option<Load>,
    /// Each with its body's digest.
    pub grades: Vec<(String, Grade)>,
    /// The scope of a reload after a compaction that has not reached its end.
    pub reloading: Option<IndexPart>,
}

/// About 16,000 tokens. Less than this has filled no model's context.
const LEAST_TO_OVERFLOW: usize = 48_000;

impl ReaderRecord {
    /// Whether the agent was well into a reload of `scope`. Before that, asking again is only a repeated command.
    pub fn was_reloading(&self, scope: IndexPart) -> bool {
        let Some(load) = self.load.as_ref().filter(|_| self.reloading == Some(scope)) else {
            return false;
        };
        let read = load
            .pages
            .iter()
            .zip(&load.read)
            .filter(|(_, is_read)| **is_read);
        let sizes: Vec<_> = read.map(|(page, _)| page.bytes.len()).collect();
        sizes.len() > 1 && sizes.iter().sum::<usize>() > LEAST_TO_OVERFLOW
    }
    /// The grade of the attempt that this agent has made on what it has loaded.
    pub fn grade(&self) -> Option<&Grade> {
        let digest = &self.load.as_ref()?.delivery.as_ref()?.manifest.body_sha256;
        let (_, grade) = self.grades.iter().find(|(graded, _)| graded == digest)?;
        Some(grade)
    }
}
