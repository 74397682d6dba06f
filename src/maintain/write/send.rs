//! Sends a request, settles its drafts by the answer, and replays one whose answer never came.

use std::time::{Duration, Instant};

use super::request::{Act, Request};
use super::session::Session;
use crate::aoci::refusal::Refusal;
use crate::aoci::update::{self, WriteAnswer};
use crate::base::{Error, Notice, Result, Status, files, text};
use crate::gate::blockers;
use crate::index::layout::TRANSACTIONS;
use crate::index::{Budget, Fault, Need, ObjectId};
use crate::maintain::reply::Remark;
use crate::store::Repo;

/// aoci breaks a dead owner's lock when it is 60 seconds old, and each try waits 10.
const LOCK_PATIENCE: Duration = Duration::from_secs(75);

#[derive(Debug, PartialEq, Eq)]
pub enum Sent {
    /// There was no draft to send.
    Nothing,
    Applied(Known),
    /// Nothing was written, and the drafts at fault are marked.
    Objected,
    /// Nothing was written, and aoci has to be asked again what it wants.
    Outdated(String),
}

/// What aoci has said of the index's alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    Nothing,
    /// A hint that it is time for the closing proof.
    Aligned,
    /// `aoci check` has passed.
    Checked,
    /// 0.2 has attached its own proof.
    Proven,
}

pub fn send(session: &mut Session, request: &Request) -> Result<Sent> {
    session.pace()?;
    let repo = session.author.repo;
    if let Some(path) = request.save(repo)? {
        return Ok(Sent::Outdated(format!("{path} changed")));
    }
    let before = repo.open_transactions();
    let answer = deliver(session, request)?;
    let sent = conclude(session, request, answer);
    // aoci can write, refuse all the same, and leave a transaction that only this request closes.
    if repo
        .open_transactions()
        .iter()
        .all(|name| before.contains(name))
    {
        Request::clear(repo)?;
    }
    sent
}

/// Sends the saved request again, if there is one.
pub fn replay(session: &mut Session) -> Result<()> {
    let repo = session.author.repo;
    let is_pending = !repo.open_transactions().is_empty();
    let request = match Request::load(repo) {
        Err(error) if error.status == Status::StateDamaged && is_pending => {
            return Err(stuck(
                error.detail("Only it could close the interrupted write."),
            ));
        }
        // With nothing to close, the drafts are all that is needed.
        Err(error) if error.status == Status::StateDamaged => return Request::clear(repo),
        loaded => loaded?,
    };
    // Only a batch is safe to send blindly. Anything else that left no transaction is planned anew.
    let Some(mut request) = request.filter(|request| is_pending || request.is_batch()) else {
        return Ok(());
    };
    if request.act == Act::Acknowledge {
        let Some(id) = repo.open_scope_change() else {
            return Ok(());
        };
        request.arguments = ["scope", "resume", "--transaction", &id].into();
    }
    match deliver(session, &request)? {
        WriteAnswer::Applied { .. } => settle(session, &request)?,
        _ if repo.open_transactions().is_empty() => {}
        WriteAnswer::Refused(_, cause) => return Err(cannot_close(repo, &request, &cause)?),
        WriteAnswer::Objected(faults) => {
            return Err(cannot_close(repo, &request, &faults[0].1.actual)?);
        }
    }
    Request::clear(repo)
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
    Ok(error.detail("Set the present version aside, put the copy in its place, go on, and then bring yours back."))
}

/// Makes the call, again and again while aoci's own lock is in the way.
fn deliver(session: &mut Session, request: &Request) -> Result<WriteAnswer> {
    let (start, arguments) = (Instant::now(), &request.arguments);
    for attempt in (0..).take_while(|_| start.elapsed() < LOCK_PATIENCE) {
        let answer = match request.act {
            Act::Update => WriteAnswer::of_update(session.call(update::TOOL, arguments.clone())?)?,
            Act::Remove => {
                WriteAnswer::of_removal(session.call(update::REMOVE_TOOL, arguments.clone())?)
            }
            Act::Acknowledge => {
                let words = arguments.as_array().into_iter().flatten();
                let words: Vec<_> = words
                    .filter_map(|word| word.as_str())
                    .chain(["--json"])
                    .collect();
                WriteAnswer::of_command(&session.timed(|aoci| aoci.write(&words))?)
            }
        };
        if !matches!(answer, WriteAnswer::Refused(Refusal::Locked, _)) {
            return Ok(answer);
        }
        if attempt == 0 {
            session.author.caller.tell(Notice::WaitingForAocisLock);
        }
        session.afford("aoci's lock is still held")?;
        std::thread::sleep(Duration::from_millis(200));
    }
    let message = "another client has held aoci's lock for more than a minute";
    Err(Error::no(Status::WriterBusy, message))
}

fn conclude(session: &mut Session, request: &Request, answer: WriteAnswer) -> Result<Sent> {
    let (refusal, cause) = match answer {
        WriteAnswer::Applied { aligned, proven } => {
            settle(session, request)?;
            return Ok(Sent::Applied(match (aligned, proven) {
                (false, _) => Known::Nothing,
                (true, false) => Known::Aligned,
                (true, true) => Known::Proven,
            }));
        }
        WriteAnswer::Objected(faults) if mark(session, request, &faults)? => {
            return Ok(Sent::Objected);
        }
        WriteAnswer::Objected(faults) => (Refusal::Other, faults[0].1.actual.clone()),
        WriteAnswer::Refused(refusal, cause) => (refusal, cause),
    };
    if refusal == Refusal::Unbound && !request.is_batch() {
        session.refuses_unbound = Some(cause.clone());
    }
    match refusal {
        Refusal::Outdated | Refusal::WorkFirst | Refusal::Unbound | Refusal::Locked => {
            Ok(Sent::Outdated(cause))
        }
        Refusal::OverBudget => {
            let cause = "these entries would put the index over its budget";
            Err(blockers::over_budget(cause, &Budget::default()))
        }
        Refusal::NeedsPerson => Err(approval(&cause)),
        Refusal::Other => {
            Err(Error::no(Status::AociRefused, "aoci refused the write").detail(cause))
        }
    }
}

/// Counts a request that aoci has carried out, and drops its drafts.
pub fn settle(session: &mut Session, request: &Request) -> Result<()> {
    let tally = &mut session.tally;
    for draft in &request.drafts {
        match draft.need {
            Need::New | Need::Changed | Need::Review => tally.written += 1,
            Need::Orphan => tally.removed += 1,
            Need::Observed => tally.reviewed += 1,
        }
    }
    let kept = request.kept.min(tally.written);
    (tally.written, tally.kept) = (tally.written - kept, tally.kept + kept);
    session.applied.extend_from_slice(&request.drafts);
    session
        .author
        .change_drafts(|drafts| request.drafts.iter().for_each(|draft| drafts.retire(draft)))
}

/// Marks the drafts that aoci objects to. Returns whether there were any.
fn mark(
    session: &mut Session,
    request: &Request,
    objections: &[(ObjectId, Fault)],
) -> Result<bool> {
    let known = session.objections.len();
    session.author.change_drafts(|drafts| {
        for draft in &request.drafts {
            let mut faults = Vec::new();
            for (path, fault) in objections
                .iter()
                .filter(|(path, _)| *path == draft.path)
                .cloned()
            {
                faults.push(fault.clone());
                session.objections.push(Remark {
                    line: None,
                    path: Some(path),
                    fault,
                });
            }
            drafts.refuse(draft, faults);
        }
    })?;
    Ok(session.objections.len() > known)
}

/// `said` is aoci's reason, and the commands that it gives for the approval.
pub fn approval(said: &str) -> Error {
    let error = Error::no(
        Status::ApprovalRequired,
        "aoci wants the review of the test files approved",
    );
    error
        .needs_person("in a terminal, they follow what aoci says:", None)
        .detail(said)
}
