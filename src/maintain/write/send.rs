//! Sends a request, and settles its drafts by the answer.

use std::time::{Duration, Instant};

use super::receipts;
use super::request::{Act, Request};
use super::session::Session;
use crate::aoci::refusal::Refusal;
use crate::aoci::update::{self, WriteAnswer};
use crate::base::{Error, Next, Notice, Result, Status};
use crate::gate::blockers;
use crate::index::{Fault, Need, ObjectId, Snapshot, Tree};
use crate::maintain::carry;
use crate::maintain::drafts::Via;
use crate::maintain::order::Task;
use crate::maintain::reply::Remark;
use crate::store::{Repo, earlier};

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
    /// Nothing was written, and these entries have to be reworded first.
    Waits(Vec<Task>),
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
    carry::before_write(repo, &request.drafts);
    let before = repo.open_transactions();
    let mut answer = deliver(session, request)?;
    if request.act == Act::Remove && receipts::close_removals(repo)? {
        answer = WriteAnswer::APPLIED;
    }
    if matches!(answer, WriteAnswer::Refused(Refusal::Unbound, _))
        && !request.is_batch()
        && receipts::forget_finished_pass(repo)?
    {
        answer = deliver(session, request)?;
    }
    if is_taken_for_a_repeat(repo, request, &answer)? {
        let renewed = request.renewed();
        renewed.save(repo)?;
        answer = deliver(session, &renewed)?;
    }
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

/// Whether aoci has left an update unwritten because it wrote the same one before, as on another branch.
fn is_taken_for_a_repeat(repo: &Repo, request: &Request, answer: &WriteAnswer) -> Result<bool> {
    Ok(match answer {
        WriteAnswer::Refused(Refusal::SeenBefore, _) => true,
        WriteAnswer::Applied {
            is_repeat: true, ..
        } => {
            let snapshot = Snapshot::read(repo)?;
            request
                .drafts
                .iter()
                .any(|draft| !draft.path.is_table() && !draft.is_settled(&snapshot))
        }
        _ => false,
    })
}

/// Makes the call, again and again while aoci's own lock is in the way.
pub fn deliver(session: &mut Session, request: &Request) -> Result<WriteAnswer> {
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
        WriteAnswer::Applied {
            aligned, proven, ..
        } => {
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
        WriteAnswer::Stopped(stop) => return Err(stop.error()),
    };
    if refusal == Refusal::Unbound && !request.is_batch() {
        session.refuses_unbound = Some(cause.clone());
    }
    if request.act == Act::Remove
        && let Some(tasks) = twins(session.author.repo, &request.drafts[0].path)?
    {
        return Ok(Sent::Waits(tasks));
    }
    match refusal {
        Refusal::Outdated
        | Refusal::SeenBefore
        | Refusal::WorkFirst
        | Refusal::Unbound
        | Refusal::Locked => Ok(Sent::Outdated(cause)),
        Refusal::OverBudget => {
            let cause = "these entries would put the index over its budget";
            Err(blockers::raise_budget(Error::no(Status::OverBudget, cause)))
        }
        Refusal::NeedsPerson => Err(approval(&cause)),
        Refusal::Other | Refusal::PassOpen | Refusal::NotAligned => {
            let error = Error::no(Status::AociRefused, "aoci refused the write").detail(cause);
            Err(error.needs_person(
                "mend what aoci names. The lines are saved for ",
                Next::maintain(),
            ))
        }
    }
}

/// Before rc21 aoci finds an entry by its text, and cannot remove one that another file has too.
fn twins(repo: &Repo, orphan: &ObjectId) -> Result<Option<Vec<Task>>> {
    let (snapshot, mut tasks) = (Snapshot::read(repo)?, Vec::new());
    for twin in snapshot.entries.twins(orphan) {
        if repo.size(twin).is_none() {
            let message = format!(
                "this aoci cannot remove the entries of {orphan} and {twin}, because they are the same"
            );
            let task = "upgrade aoci; or restore one of the files, and delete it again once maintenance has had its entry reworded.";
            return Err(Error::no(Status::TwinEntries, message).needs_person(task, None));
        }
        let why =
            format!("the entry of {orphan} is the same, and cannot be removed until they differ");
        tasks.push(Task::to_reword(&snapshot, twin, why)?);
    }
    Ok((!tasks.is_empty()).then_some(tasks))
}

/// Counts a request that aoci has carried out, and drops its drafts.
pub fn settle(session: &mut Session, request: &Request) -> Result<()> {
    let tally = &mut session.tally;
    for draft in &request.drafts {
        match (draft.via, draft.need) {
            (Via::Carried, _) => tally.carried += 1,
            (Via::Moved, Need::Orphan) => tally.moved += 1,
            (Via::Moved, Need::New | Need::Changed) => {}
            (_, Need::Orphan) => tally.removed += 1,
            (_, Need::Observed) => tally.reviewed += 1,
            _ => tally.written += 1,
        }
    }
    let kept = request.kept.min(tally.written);
    (tally.written, tally.kept) = (tally.written - kept, tally.kept + kept);
    session.applied.extend_from_slice(&request.drafts);
    let described = request
        .drafts
        .iter()
        .filter_map(|draft| Some((&draft.path, draft.digest?)));
    earlier::keep(session.author.repo, described);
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
        "aoci wants the review of the observed files approved",
    );
    error
        .needs_person("in a terminal, they follow what aoci says:", None)
        .detail(said)
}
