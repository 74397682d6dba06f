//! Closes a write whose answer never came.

use super::request::{Act, Request};
use super::session::Session;
use super::{receipts, send};
use crate::aoci::update::WriteAnswer;
use crate::base::{Error, Next, Result, Status, files, text};
use crate::gate::rescue;
use crate::index::layout::TRANSACTIONS;
use crate::index::{Need, Snapshot};
use crate::maintain::drafts::{Draft, Drafts, Via};
use crate::store::Repo;
use crate::store::workspace::{self, REQUEST};

/// Sends the saved request again, if there is one.
pub fn run(session: &mut Session) -> Result<()> {
    let repo = session.author.repo;
    receipts::close_removals(repo)?;
    let is_pending = !repo.open_transactions().is_empty();
    let mut request = match Request::load(repo) {
        Ok(Some(request)) => request,
        Err(error) if error.status == Status::StateDamaged && is_pending => {
            return Err(stuck(
                error.detail("Only it could close the interrupted write."),
            ));
        }
        // With nothing to close, the drafts are all that is needed.
        Err(error) if error.status == Status::StateDamaged => return Request::clear(repo),
        other => return other.map(drop),
    };
    if request.act == Act::Acknowledge && is_pending {
        let Some(id) = repo.open_scope_change() else {
            return Ok(());
        };
        request.arguments = ["scope", "resume", "--transaction", &id].into();
    }
    if is_pending && may_be_undone(repo, &request) && receipts::drop_idle_updates(repo)? {
        return Request::clear(repo);
    }
    let corrections = corrections(&request, &Drafts::load(repo)?);
    // Only a batch is safe to send blindly. Anything else that left no transaction is planned anew.
    if is_pending || (request.is_batch() && corrections.is_empty()) {
        let answer = send::deliver(session, &request)?;
        receipts::close_removals(repo)?;
        match answer {
            WriteAnswer::Applied { .. } => {
                request
                    .drafts
                    .retain(|sent| corrections.iter().all(|draft| draft.path != sent.path));
                send::settle(session, &request)?;
            }
            _ if repo.open_transactions().is_empty() => {}
            WriteAnswer::Refused(..) if receipts::drop_idle_updates(repo)? => {}
            WriteAnswer::Refused(_, cause) => return Err(cannot_close(repo, &request, &cause)?),
            WriteAnswer::Objected(faults) => {
                return Err(cannot_close(repo, &request, &faults[0].1.actual)?);
            }
            WriteAnswer::Stopped(stop) => return Err(stop.error()),
        }
    }
    insist(session, corrections)?;
    Request::clear(repo)
}

/// Whether it does something that Git's `--abort` may have taken back, and that aoci would do all the same.
fn may_be_undone(repo: &Repo, request: &Request) -> bool {
    request.drafts.iter().any(|draft| match draft.need {
        Need::Orphan => !draft.path.is_table() && repo.has(&draft.path),
        Need::Rewrite => draft.via == Via::Carried,
        _ => false,
    })
}

/// The drafts that have taken the place of a line of `request`, for the same bytes.
fn corrections(request: &Request, drafts: &Drafts) -> Vec<Draft> {
    let mut corrections = Vec::new();
    for sent in request
        .drafts
        .iter()
        .filter(|sent| sent.line.is_some() && !sent.path.is_table())
    {
        let held = drafts.get(&sent.path).filter(|held| {
            held.digest == sent.digest && held.line.is_some() && held.line != sent.line
        });
        corrections.extend(held.cloned());
    }
    corrections
}

/// Where the corrected line has gone in, aoci will not ask for its file again. So the correction becomes a rewrite.
fn insist(session: &Session, mut corrections: Vec<Draft>) -> Result<()> {
    if corrections.is_empty() {
        return Ok(());
    }
    let snapshot = Snapshot::read(session.author.repo)?;
    corrections.retain(|draft| draft.is_settled(&snapshot));
    session.author.change_drafts(|drafts| {
        for draft in corrections {
            drafts.put(Draft {
                need: Need::Rewrite,
                ..draft
            });
        }
    })
}

fn stuck(error: Error) -> Error {
    error.needs_person(
        format!("move the receipt out of {TRANSACTIONS}. The drafts are safe."),
        None,
    )
}

fn cannot_close(repo: &Repo, request: &Request, cause: &str) -> Result<Error> {
    let changed = request.changed_sources(repo)?;
    if changed.is_empty() {
        let message = "aoci refuses the request that would close its interrupted write";
        return Ok(stuck(
            Error::no(Status::RecoveryRefused, message).detail(cause),
        ));
    }
    let sources = text::count(changed.len(), "source");
    let message = format!("an interrupted write cannot be closed, because {sources} changed since");
    let mut error = Error::no(Status::SourceChanged, message);
    for (draft, copy) in changed {
        error = error.line(
            format!("{}: as it was, in {}", draft.path, files::portable(&copy)),
            None,
        );
    }
    let task = "set the present version aside, put the copy in its place, and bring yours back after running ";
    Ok(error.needs_person(task, Next::maintain()))
}

/// Whether a write or a restore has left something that the loop has to take up.
pub fn has_unfinished(repo: &Repo) -> Result<bool> {
    Ok(repo.has(&format!("{}/{REQUEST}", workspace::FOLDER)) || !rescue::load(repo)?.is_empty())
}
