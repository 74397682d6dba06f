//! Whole replies: keeping one that cannot be used, and knowing one that was saved among the sources.
//!
//! What a file looks like says nothing: it is a reply only if its very text was submitted.

use std::collections::HashSet;

use super::Repo;
use super::workspace::{self, REPLIES};
use crate::base::{Error, Next, Result, Status, files, input, text};
use crate::index::{ObjectId, Tree};

/// The file with the fingerprint of each submitted reply, one on a line.
const SUBMITTED: &str = "submitted.txt";

/// Records that `reply` was submitted.
pub fn remember(repo: &Repo, reply: &str) -> Result<()> {
    let path = workspace::open(repo)?.join(SUBMITTED);
    files::append(&path, &format!("{}\n", fingerprint(reply)))?;
    Ok(())
}

/// A pipe may add a line end to a file's text, so the whitespace around it does not count.
fn fingerprint(reply: &str) -> String {
    text::short_sha256(reply.trim())
}

/// Those of `candidates` that are saved replies. A file that Git tracks is a source.
pub fn stray_replies<'a>(
    repo: &Repo,
    candidates: impl Iterator<Item = &'a ObjectId>,
) -> Result<Vec<ObjectId>> {
    let Some(folder) = workspace::existing(repo)? else {
        return Ok(Vec::new());
    };
    let Some(record) = files::read_if_present(&folder.join(SUBMITTED))? else {
        return Ok(Vec::new());
    };
    let record = String::from_utf8_lossy(&record);
    let submitted: HashSet<&str> = record.lines().collect();

    let mut replies = Vec::new();
    for id in candidates {
        if repo.size(id).is_some_and(|size| size <= input::LIMIT_BYTES)
            && let Ok(Some(bytes)) = repo.read(id)
            && let Ok(text) = input::decode(&bytes, id)
            && submitted.contains(fingerprint(&text).as_str())
        {
            replies.push(id.clone());
        }
    }
    if let Some(git) = &repo.git
        && !replies.is_empty()
    {
        let tracked = git.tracked(&[])?;
        replies.retain(|id| !tracked.contains(id));
    }
    Ok(replies)
}

/// `None` if there are no `replies`.
pub fn stray_reply_error(replies: &[ObjectId]) -> Option<Error> {
    let first = replies.first()?;
    let message = format!("{first} is a saved reply. Move it, or `git add` it");
    let advice =
        "Keep replies outside the repository or in .aoci/driver/, where they need no entry.";
    let error = Error::no(Status::StrayReply, message).detail(advice);
    Some(error.next(Next::driver(["clean", "--replies"])))
}

/// Moves a reply out of the sources, and returns its new path.
pub fn move_reply_away(repo: &Repo, id: &ObjectId) -> Result<String> {
    let copy = keep_reply_bytes(repo, &repo.read(id)?.unwrap_or_default())?;
    files::remove_if_present(&repo.path(id))?;
    Ok(copy)
}

/// Saves the bytes of a reply as they are, and returns the path.
pub fn keep_reply_bytes(repo: &Repo, bytes: &[u8]) -> Result<String> {
    workspace::open(repo)?;
    let path = format!("{REPLIES}/{}.txt", text::short_sha256(bytes));
    files::write_durably(&repo.path(&path), bytes)?;
    Ok(path)
}
