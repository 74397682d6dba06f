//! Whoever ran the command: its name, its patience, and the way to tell it something in passing.

use std::time::{Duration, Instant};

use super::error::Error;

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// `None` for the default agent.
    pub agent: Option<&'a str>,
    /// The end of the time budget. `None` when it is lifted.
    pub deadline: Option<Instant>,
    pub listener: &'a dyn Listener,
}

impl Caller<'_> {
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    pub fn has_time_for(&self, work: Duration) -> bool {
        self.time_left().is_none_or(|left| work <= left)
    }

    pub fn tell(&self, notice: Notice) {
        self.listener.hear(notice);
    }
}

pub trait Listener {
    fn hear(&self, notice: Notice);
}

/// What a job has to say beside its result. `cli/console.rs` has the words.
#[derive(Debug)]
pub enum Notice {
    /// What is being done, how much of it is done, and how much there is.
    Progress(&'static str, u64, u64),
    /// With the name of whoever holds the writers' lock.
    WaitingForWriter(String),
    WaitingForAocisLock,
    /// With the address.
    #[cfg(feature = "download")]
    Downloading(String),
    /// `waits` says that this call goes on to the end of it.
    SlowLoad {
        time: Duration,
        chunks: usize,
        waits: bool,
    },
    EntriesNotNumbered,
    PagesCutAgain,
    /// With their number.
    DamagedDrafts(usize),
    /// With the paths of lines that the index did not need.
    UnusedLines(Vec<String>),
    /// With the number of drafts that other lines took the place of.
    ReplacedDrafts(usize),
    /// With the number of entries that it had left.
    PassDropped(usize),
    /// With the paths of indexed files that Git does not track.
    Untracked(Vec<String>),
    /// Earlier work that fits these paths, from a commit or else from this checkout.
    Carried {
        commit: Option<String>,
        paths: Vec<String>,
    },
    /// With the files whose line in a merge gave way to the other side's.
    Outdone(Vec<String>),
    /// With the number of lines that were written into a conflicted Volume, and the folder of its copy.
    Rescued(usize, String),
    /// With the paths of entries whose R names a file that has just lost its own.
    Dangling(Vec<String>),
    /// With what will block the index once the listed work is done.
    Remains(Error),
    ProjectNotRecorded(Error),
}
