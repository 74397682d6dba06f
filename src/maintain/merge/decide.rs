//! The three-way merge of one file's entries.
//!
//! A side's entry has *new words* if it differs from the base's. New words are written if their author saw the file's
//! present bytes and the other side does not contradict them. All others are asked about or set aside.

use crate::index::Entry;
use crate::index::line::{Question, Side};

/// What one side says about one file.
pub struct SideEntry {
    pub side: Side,
    /// With today's paths in its name and its R.
    pub entry: Entry,
    /// True if it was written for the file's present bytes.
    pub fits: bool,
    /// True if it was written for the base's bytes.
    pub is_for_base: bool,
}

pub struct Decision {
    /// The three-way result.
    pub entry: Entry,
    /// The side that it counts as, if all of it was written for the file's present bytes and none is disputed.
    pub written_by: Option<Side>,
    /// The new words that went into it, or that it contradicts.
    pub question: Question,
    /// New words for bytes that the merge has dropped.
    pub dropped: Option<SideEntry>,
}

/// `first` is the side whose entry fits the file, or else ours.
pub fn decide(base: Option<&Entry>, first: SideEntry, second: Option<SideEntry>) -> Decision {
    let mut decision = Decision {
        entry: first.entry.clone(),
        written_by: first.fits.then_some(first.side),
        question: Question::default(),
        dropped: None,
    };
    if base != Some(&first.entry) {
        decision
            .question
            .sides
            .insert(first.side, first.entry.clone());
    }
    let Some(second) = second else {
        return decision;
    };
    let joined = Entry::join(base, &first.entry, &second.entry);
    if joined.entry == first.entry && !joined.has_conflict {
        return decision;
    }
    if first.fits && !second.fits && !second.is_for_base {
        decision.dropped = Some(second);
        return decision;
    }

    decision.entry = joined.entry;
    decision.question.is_disputed = joined.has_conflict;
    decision.written_by = (second.fits && !joined.has_conflict).then_some(second.side);
    decision.question.sides.insert(second.side, second.entry);
    decision
}
