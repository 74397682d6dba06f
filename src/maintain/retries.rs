//! Tells a fault that may pass from one that keeps coming, so that following `next:` always ends.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use super::drafts::Author;
use crate::base::{Error, Status, files, text};
use crate::store::{record, workspace};

/// After these the same work can simply be tried again.
const PASSING: [Status; 5] = [
    Status::WriterBusy,
    Status::WriteConflict,
    Status::AociDied,
    Status::AociTimeout,
    Status::IoError,
];
const RETRIES: usize = 2;

/// The fault that an agent's last commands have ended with.
#[derive(Serialize, Deserialize)]
struct Streak {
    fault: String,
    times: usize,
}

pub fn may_pass(error: &Error) -> bool {
    error.next.is_none() && PASSING.contains(&error.status)
}

/// Counts `error`, and says whether to try again. Where it cannot even be counted, nothing else can be written either.
pub fn allow(author: Author, error: &Error) -> bool {
    let (path, fault) = (file(author), text::short_sha256(&error.message));
    let earlier = record::load_cache::<Streak>(&path).filter(|streak| streak.fault == fault);
    let times = earlier.map_or(1, |streak| streak.times.saturating_add(1));
    workspace::open(author.repo).is_ok()
        && record::save(&path, &Streak { fault, times }).is_ok()
        && times <= RETRIES
}

/// For a command that got somewhere.
pub fn reset(author: Author) {
    if workspace::existing(author.repo).is_ok() {
        let _ = files::remove_if_present(&file(author));
    }
}

fn file(author: Author) -> Utf8PathBuf {
    let agent = text::short_sha256(author.caller.agent.unwrap_or_default());
    author
        .repo
        .path(workspace::FOLDER)
        .join(format!("faults-{agent}.json"))
}
