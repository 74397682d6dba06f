//! What an author means by one line of a reply.

use super::step::Path;

#[derive(Clone)]
pub struct Said {
    pub path: Path,
    /// The digest of the bytes that its author saw, if the file existed.
    pub seen: Option<String>,
    pub meaning: Meaning,
    /// New text has a mark that no other line has.
    pub mark: Option<String>,
}

#[derive(Clone)]
pub enum Meaning {
    /// This text is true of the file.
    Entry(String),
    /// So is this one, which the order showed.
    Kept(String),
    /// So is this, but it gives way to any line about the file itself.
    KeptWithOthers(String),
    /// These fields replace those of the entry that was shown, or of the author's own last line.
    Amend {
        fields: String,
        shown: Option<String>,
    },
    /// The path, a file or a folder, is where this one has moved to.
    Move(Path),
    Remove,
    Reviewed,
}

impl Said {
    /// Whether nothing of `earlier`'s new words is left. An `amend` keeps the fields that it does not name.
    pub fn corrects(&self, earlier: &Self) -> bool {
        !matches!(self.meaning, Meaning::Amend { .. }) || self.amends_s() == earlier.amends_s()
    }

    /// All other lines have their mark in F.
    fn amends_s(&self) -> bool {
        matches!(&self.meaning, Meaning::Amend { fields, .. } if fields.starts_with("S:"))
    }

    /// Whether it takes the place of an earlier line about its file.
    pub fn replaces(&self) -> bool {
        !matches!(self.meaning, Meaning::KeptWithOthers(_) | Meaning::Move(_))
    }
}
