//! A broken promise.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// The index holds text that is not a whole line that an author meant.
    WrongText,
    /// An entry or a review is bound to bytes that its author did not see.
    WrongBytes,
    /// The entry for unchanged bytes got other words, and nobody asked for that.
    UnaskedChange,
    /// An R did not follow a `move`.
    Dangling,
    /// An order lists a file whose present bytes were described or reviewed before.
    AskedTwice,
    /// A merge has dropped what one side wrote.
    DroppedWork,
    /// A command has taken away what the user had staged or written.
    LostWork,
    /// `next:` commits a merge whose index does not fit the staged files.
    StaleMerge,
    /// `merge` did not refuse while sources conflicted.
    HastyMerge,
    /// Git can neither go on nor go back.
    GitIsStuck,
    /// A line won over its own correction.
    CorrectionIgnored,
    /// A line is not in the index, a draft, or a file that the output names.
    LostLine,
    /// An entry left the index, and nobody asked for that.
    LostEntry,
    /// The driver and the server disagree.
    FalseVerdict,
    /// `status --rev` and the server in a fresh clone disagree.
    FalseCommitVerdict,
    /// `verify --since` passed a change that made drift.
    FalsePassSince,
    /// Following `next:` does not end.
    Endless,
    /// It ends, but neither aligned nor at a task for a person.
    DeadEnd,
    /// It asks for a person where nothing calls for one.
    NeedlessPerson,
    OverLimit,
    BadExit,
    /// The harness gave up, as it does on a `next:` that a shell would mangle.
    Panic,
}

#[derive(Debug)]
pub struct Fault {
    pub rule: Rule,
    pub detail: String,
}

pub type Checked<T = ()> = Result<T, Fault>;

impl Rule {
    pub fn broken<T>(self, detail: impl Into<String>) -> Checked<T> {
        Err(Fault {
            rule: self,
            detail: detail.into(),
        })
    }
}
