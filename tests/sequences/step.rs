//! What a sequence is made of.
//!
//! A step carries all its choices, and does nothing where it does not apply. So any step can be dropped
//! from a sequence, which is all that shrinking needs.

use std::fmt;

pub type Path = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub start: Start,
    pub max_bytes: Option<usize>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Aligned,
    /// Aligned, and two files of one bare name have the same line.
    Twins,
    /// Scanned, with no entry yet.
    Unwritten,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Gives the file bytes that it never had, whether or not it exists.
    Edit(Path),
    /// Creates the file, with the same bytes every time.
    Add(Path),
    Delete(Path),
    Move(Path, Path),
    /// Undoes the last change to the file.
    Revert(Path),
    Commit,
    /// Commits, and checks out the other of two branches.
    Switch,
    Maintain,
    Optimize(Path),
    Claim {
        agent: usize,
        size: usize,
    },
    Release {
        agent: usize,
    },
    Reply(Reply),
    /// Lies in wait for the first call that gets that far.
    Kill(Death),
    /// The last command of the driver's again, with the same input.
    Repeat,
    Verify,
    VerifySince(&'static str),
    Status,
    /// An agent follows `next:` to the end.
    Follow(Lead),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply {
    /// How many orders were printed after the one that it answers. A second reply to one is a correction.
    pub age: usize,
    pub part: Part,
    pub verb: Verb,
    /// Of its first entry line.
    pub flaw: Option<Flaw>,
    pub partial: bool,
    pub piped: bool,
}

impl Reply {
    pub const PLAIN: Self = Self {
        age: 0,
        part: Part::Whole,
        verb: Verb::Write,
        flaw: None,
        partial: false,
        piped: false,
    };
}

/// Which of an order's items a reply answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    First,
    AllButFirst,
}

/// How an item that takes an entry is answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Write,
    /// The one text that is not unique.
    WriteShared,
    /// Writes where the order shows nothing to keep.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    BadTag,
    /// The end of S is on a line of its own, and starts with this word.
    Wrapped(&'static str),
    Trailing(&'static str),
    FullWidth,
    ProseFlood,
    Latin1,
    /// In a fence, after a bullet. The driver forgives that.
    Decorated,
}

/// The moment at which aoci dies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Death {
    Before(&'static str),
    InWrite(&'static str),
    After(&'static str),
}

/// The first command of an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    Maintain,
    Verify,
    Claim {
        agent: usize,
    },
    /// The `next:` that was printed last, whatever has happened since.
    LastNext,
}

impl fmt::Display for Sequence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (start, max_bytes) = (self.start, self.max_bytes);
        writeln!(formatter, "  start: {start:?}, max bytes: {max_bytes:?}")?;
        for step in &self.steps {
            writeln!(formatter, "  {step:?}")?;
        }
        Ok(())
    }
}
