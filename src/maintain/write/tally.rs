//! What one command has put into the index.

use std::fmt;

use serde::Serialize;

use crate::base::text;
use crate::maintain::order::work::Need;
use crate::maintain::write::request::Request;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub written: usize,
    pub kept: usize,
    pub removed: usize,
    pub reviewed: usize,
}

impl Tally {
    pub fn add(&mut self, request: &Request) {
        let count = |wanted: fn(Need) -> bool| {
            request
                .drafts
                .iter()
                .filter(|draft| wanted(draft.need))
                .count()
        };
        self.written += count(Need::takes_entry).saturating_sub(request.kept);
        self.kept += request.kept;
        self.removed += count(|need| need == Need::Orphan);
        self.reviewed += count(|need| need == Need::Observed);
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `rest`, after the counts if there are any.
    pub fn then(&self, rest: &str) -> String {
        if self.is_empty() {
            rest.to_owned()
        } else {
            format!("{self}; {rest}")
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.written, "written"),
            (self.kept, "kept"),
            (self.removed, "removed"),
            (self.reviewed, "reviewed"),
        ];
        let parts = counts
            .iter()
            .filter(|(n, _)| *n > 0)
            .map(|(n, word)| format!("{} {word}", text::thousands(*n)));
        f.write_str(&if self.is_empty() {
            "nothing to write".to_owned()
        } else {
            parts.collect::<Vec<_>>().join(", ")
        })
    }
}
