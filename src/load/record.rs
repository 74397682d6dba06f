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

impl ReaderRecord {
    /// The grade of the attempt that this agent has made on what it has loaded.
    pub fn grade(&self) -> Option<&Grade> {
        let digest = &self.load.as_ref()?.delivery.as_ref()?.manifest.body_sha256;
        let (_, grade) = self.grades.iter().find(|(graded, _)| graded == digest)?;
        Some(grade)
    }
}
