//! Replies that were saved among the sources, where aoci asks for an entry for each.

use super::parse::{Line, Says, WHITESPACE_ONLY, parse, says};
use crate::base::{Error, Next, Result, Status, files, input, text};
use crate::index::{ObjectId, Tree, typed};
use crate::store::Repo;
use crate::store::workspace::{self, REPLIES};

/// How many of a file's first lines tell what it is.
const SAMPLE_LINES: usize = 20;

/// Those of `files` that are replies. One that Git tracks is meant to be a source.
pub fn among<'a>(repo: &Repo, files: impl Iterator<Item = &'a ObjectId>) -> Result<Vec<ObjectId>> {
    let mut replies: Vec<_> = files
        .filter(|id| is_reply(repo, id) == Some(true))
        .cloned()
        .collect();
    if let Some(git) = repo.git.as_ref().filter(|_| !replies.is_empty()) {
        let tracked = git.tracked(&[])?;
        replies.retain(|id| !tracked.contains(id));
    }
    Ok(replies)
}

fn is_reply(repo: &Repo, id: &ObjectId) -> Option<bool> {
    repo.size(id).filter(|size| *size <= 1 << 20)?;
    let text = input::decode(&repo.read(id).ok()??, id).ok()?;
    let mut lines = parse(&text, id).ok()?;
    lines.truncate(SAMPLE_LINES);
    let is_statement = |line: &&Line| match says(typed::undecorated(&line.typed).1) {
        Some((_, Says::Entry(parts))) => parts.rest.contains(" | R:"),
        Some(("", Says::Reviewed) | (WHITESPACE_ONLY, Says::Keep)) => true,
        // It is a command of Windows' shells too.
        Some((_, Says::Move(paths))) => {
            paths.contains(['/', '.'])
                && ![".bat", ".cmd", ".ps1"].iter().any(|end| id.ends_with(end))
        }
        Some((_, Says::Amend(fields))) => !fields.is_empty(),
        Some((name, _)) => name.contains(['/', '.']) && !name.contains(' '),
        None => false,
    };
    // A model may put a sentence before its lines, and one after them.
    let statements = lines.iter().filter(is_statement).count();
    Some(statements > 0 && statements * 3 >= lines.len())
}

/// `None` if there are no `replies`.
pub fn error(replies: &[ObjectId]) -> Option<Error> {
    let message = format!(
        "{} is a reply, and where it is aoci wants an entry for it",
        replies.first()?
    );
    let advice = "Keep replies outside the repository or in .aoci/driver/. If it is a source after all, have Git track it.";
    Some(
        Error::no(Status::StrayReply, message)
            .detail(advice)
            .next(Next::driver(["clean", "--replies"])),
    )
}

/// Moves a reply out of aoci's sight, and returns its new path.
pub fn put_away(repo: &Repo, id: &ObjectId) -> Result<String> {
    let copy = keep(repo, &repo.read(id)?.unwrap_or_default())?;
    files::remove_if_present(&repo.path(id))?;
    Ok(copy)
}

/// Saves the bytes of a reply as they are, and returns the path.
pub fn keep(repo: &Repo, bytes: &[u8]) -> Result<String> {
    workspace::open(repo)?;
    let path = format!("{REPLIES}/{}.txt", text::short_sha256(bytes));
    files::write_durably(&repo.path(&path), bytes)?;
    Ok(path)
}
