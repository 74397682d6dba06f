//! What a sequence is made of.
//!
//! A step carries all its choices, and does nothing where it does not apply. So any step can be dropped
//! from a sequence, which is all that shrinking needs.

use std::fmt;

pub type Path = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub start: Start,
    pub layout: Layout,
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

/// Where the index is in the Git repository.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Top,
    Subfolder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Gives the file bytes that it never had, whether or not it exists.
    Edit(Path),
    /// The same, but it is not staged during a merge, as all other changes are.
    EditUnstaged(Path),
    /// Edits the one file that is outside an index in a subfolder.
    EditOutside,
    /// Creates the file, with the same bytes every time.
    Add(Path),
    Delete(Path),
    /// Changes only its final newline.
    Reformat(Path),
    /// A file, or a folder with its slash.
    Move(Path, Path),
    /// Undoes the last change to the file.
    Revert(Path),
    Commit,
    CommitOnly(Half),
    /// Commits any changes, and checks out the other of two branches.
    Switch,
    /// Brings work over from the other branch, or takes some back. Conflicts in sources are resolved at once.
    Join(Join),
    /// The driver's command.
    Merge,
    /// Git's `--abort`.
    Abort,
    /// Commits an open merge with our side's index.
    CommitOurs,
    /// Deletes what only this checkout knows of earlier work.
    Forget,
    /// The other of two agents runs the commands from now on.
    Handover,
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
    /// `status --rev`, beside the server's verdict on a clone.
    JudgeCommit(&'static str),
    /// An agent follows `next:` to the end.
    Follow(Lead),
}

/// The part of the work that a commit takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Half {
    Sources,
    Index,
    /// Without its Baseline.
    Volume,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    pub operation: Operation,
    pub strategy: Strategy,
    pub resolution: Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Merge,
    /// Of the other branch's commit before the last. After a merge in the other direction, that makes a criss-cross.
    MergeParent,
    Squash,
    Rebase,
    /// Of the other branch's last commit.
    CherryPick,
    /// Of the commit before the last.
    Revert,
    /// Takes the uncommitted work to the other branch.
    StashPop,
}

/// The side whose lines Git takes where they conflict, as `-X` sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Plain,
    Ours,
    Theirs,
}

/// What a source that conflicts becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution {
    Ours,
    Theirs,
    Anew,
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

    pub fn with(verb: Verb) -> Self {
        Self {
            verb,
            ..Self::PLAIN
        }
    }
}

/// Which of an order's items a reply answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    First,
    AllButFirst,
}

/// How an item that takes an entry is answered. All but `Retype` answer a move with `move`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Write,
    /// The one text that is not unique.
    WriteShared,
    /// Writes where the order shows nothing to keep, and keeps reformatted files with one line.
    Keep,
    /// Changes F, and takes a deleted file out of the entries that name it.
    Amend,
    /// Changes only S, so that two amendments need not conflict.
    AmendS,
    /// Writes and removes, even where a `move` would do.
    Retype,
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
    /// An `amend` of F, with this after it.
    BadAmend(&'static str),
    /// A `move` to nowhere, before the first line of any kind.
    BadMove,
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
    Merge,
    Claim {
        agent: usize,
    },
    /// The `next:` that was printed last, whatever has happened since.
    LastNext,
}

impl fmt::Display for Sequence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "  start: {:?}", self.start)?;
        writeln!(formatter, "  layout: {:?}", self.layout)?;
        writeln!(formatter, "  max bytes: {:?}", self.max_bytes)?;
        for step in &self.steps {
            writeln!(formatter, "  {step:?}")?;
        }
        Ok(())
    }
}
