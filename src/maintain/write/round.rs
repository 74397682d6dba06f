//! Sends the drafts that one list of work can take.

use serde_json::{Value, json};

use super::request::{Act, Request};
use super::send::{self, Known, Sent, send};
use super::session::Session;
use crate::aoci::maintain::{self, Maintenance};
use crate::aoci::refusal::Refusal;
use crate::aoci::update::{self, Progress, UPDATE_ITEMS};
use crate::base::Result;
use crate::index::{Entry, Need, Snapshot, Tree};
use crate::maintain::drafts::{Draft, Drafts, Via};
use crate::maintain::order::{Task, Worklist};

/// Returns the answer to the last write.
pub fn run(session: &mut Session, work: &Worklist) -> Result<Sent> {
    let drafts = Drafts::load(session.author.repo)?;
    let verdicts = |need| {
        Vec::from_iter(
            work.with(need)
                .filter_map(|task| drafts.answer(task).cloned()),
        )
    };
    let (mut orphans, mut reviews) = (verdicts(Need::Orphan), verdicts(Need::Observed));
    // A saved order may be from before the checkout was narrowed.
    let hidden = session
        .author
        .repo
        .hidden_among(orphans.iter().map(|orphan| &orphan.path))?;
    orphans.retain(|orphan| !hidden.contains(&orphan.path));
    // aoci acknowledges all changed test files at once, so each must have been reviewed as it is now.
    if reviews.len() < work.with(Need::Observed).count() {
        reviews.clear();
    }
    match work.is_batch() {
        true => batches(session, work, orphans, reviews),
        false => unbound(session, work, orphans, reviews),
    }
}

/// The drafts that replace an entry which is up to date. aoci asks for none of them, so they go unbound.
pub fn rewrites(session: &Session) -> Result<Vec<Draft>> {
    let (repo, drafts) = (session.author.repo, Drafts::load(session.author.repo)?);
    let is_due = |draft: &&Draft| {
        draft.need == Need::Rewrite
            && draft.faults.is_empty()
            && session.refuses_unbound.is_none()
            && repo.digest(&draft.path) == draft.digest
    };
    let mut due: Vec<_> = drafts.all().filter(is_due).cloned().collect();
    if !due.is_empty() {
        let entries = Snapshot::read(repo)?.entries;
        // On another branch, the move that a draft follows has not happened.
        let is_elsewhere = |draft: &Draft, entry: &Entry| {
            let mut named = draft.line.iter().flat_map(Entry::named);
            draft.via == Via::Moved && named.any(|id| !entry.names(&id) && !repo.has(&id))
        };
        due.retain(|draft| {
            entries
                .get(&draft.path)
                .is_some_and(|entry| !is_elsewhere(draft, entry))
        });
    }
    Ok(due)
}

fn answers<'a>(
    drafts: &'a Drafts,
    tasks: impl Iterator<Item = &'a Task>,
) -> Vec<(&'a Task, &'a Draft)> {
    tasks
        .filter_map(|task| Some((task, drafts.answer(task)?)))
        .collect()
}

fn reviewer(session: &Session) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let name = session
        .author
        .caller
        .agent
        .unwrap_or_default()
        .replace(|c| !is_plain(c), "-");
    // aoci wants at least two characters, of which the first is a letter or a digit.
    match name.trim_start_matches(['.', '_', '-']) {
        "" => "aoci-driver".into(),
        letter if letter.len() == 1 => format!("agent-{letter}"),
        name => format!("{name:.64}"),
    }
}

fn confirmation(session: &Session, work: &Worklist) -> Value {
    json!({"review_digest": work.bindings.review, "reviewed_by": reviewer(session)})
}

/// Each batch that has all its drafts, code first. One update of both domains can wedge aoci.
fn batches(
    session: &mut Session,
    work: &Worklist,
    mut orphans: Vec<Draft>,
    mut reviews: Vec<Draft>,
) -> Result<Sent> {
    let (drafts, mut last) = (Drafts::load(session.author.repo)?, Sent::Nothing);
    for (id, of_tables) in [
        (&work.bindings.code_batch, false),
        (&work.bindings.database_batch, true),
    ] {
        let batch = || {
            work.entries()
                .filter(|task| task.path.is_table() == of_tables)
        };
        let answers = answers(&drafts, batch());
        if answers.is_empty() || answers.len() < batch().count() {
            continue;
        }
        let mut request = Request::update(&answers, id.as_deref());
        if !of_tables {
            orphans.truncate(UPDATE_ITEMS.saturating_sub(answers.len()));
            request = request.removing(&orphans);
            if !reviews.is_empty() {
                request.arguments["observe_review"] = confirmation(session, work);
                request.drafts.append(&mut reviews);
            }
        }
        last = send(session, &request)?;
        if !matches!(last, Sent::Applied(_)) {
            break;
        }
    }
    Ok(last)
}

/// Test files, orphans, then entries. The first two are what keeps 0.1 from issuing a batch.
fn unbound(
    session: &mut Session,
    work: &Worklist,
    mut orphans: Vec<Draft>,
    reviews: Vec<Draft>,
) -> Result<Sent> {
    let mut last = Sent::Nothing;
    if !reviews.is_empty() {
        last = acknowledge(session, work, reviews)?;
    }
    if !orphans.is_empty() && session.aoci.accepts(update::TOOL, "removals")? {
        let files: Vec<_> = orphans
            .extract_if(.., |orphan| !orphan.path.is_table())
            .collect();
        for files in files.chunks(UPDATE_ITEMS) {
            last = send(
                session,
                &Request::new(Act::Update, json!({}), Vec::new()).removing(files),
            )?;
            // Removals alone have no line by which to renew them, so they go one by one instead.
            if matches!(&last, Sent::Outdated(cause) if Refusal::of(cause) == Refusal::SeenBefore) {
                orphans.extend_from_slice(files);
            }
        }
    }
    let mut rewordings = Vec::new();
    for orphan in orphans {
        let arguments = json!({"path": orphan.path.reference()});
        match send(session, &Request::new(Act::Remove, arguments, vec![orphan]))? {
            Sent::Waits(tasks) => rewordings.extend(tasks),
            sent => last = sent,
        }
    }
    last = entries(session, work)?.unwrap_or(last);
    if !rewordings.is_empty() {
        return Ok(Sent::Waits(rewordings));
    }
    // A removal and an acknowledgement do not say whether anything is left.
    let is_all = work.later == 0
        && !work.tasks.is_empty()
        && work
            .tasks
            .iter()
            .all(|task| session.applied_for(task).is_some());
    Ok(if is_all && last == Sent::Applied(Known::Nothing) {
        Sent::Applied(Known::Aligned)
    } else {
        last
    })
}

/// The entries that have a draft, and the rewrites. `None` if there are none.
fn entries(session: &mut Session, work: &Worklist) -> Result<Option<Sent>> {
    let mut last = None;
    while session.refuses_unbound.is_none() {
        let (drafts, rewrites) = (Drafts::load(session.author.repo)?, rewrites(session)?);
        // aoci refuses every update while one entry is too long, so those go in together.
        if !work
            .with(Need::Rewrite)
            .all(|task| rewrites.iter().any(|draft| draft.is_for(task)))
        {
            break;
        }
        let as_task = |draft: &Draft| Task {
            digest: draft.digest,
            ..Task::new(draft.path.clone(), draft.need)
        };
        let rewritten = Vec::from_iter(rewrites.iter().map(as_task));
        let asked = work.entries().filter(|task| task.need != Need::Rewrite);
        let mut answers = answers(&drafts, rewritten.iter().chain(asked));
        if answers.is_empty() {
            break;
        }
        answers.truncate(UPDATE_ITEMS);
        // A refused line holds up no other.
        let sent = last.insert(send(session, &Request::update(&answers, None))?);
        if !matches!(sent, Sent::Objected | Sent::Applied(_)) {
            break;
        }
    }
    Ok(last)
}

fn acknowledge(session: &mut Session, work: &Worklist, reviews: Vec<Draft>) -> Result<Sent> {
    let words = [
        "scope",
        "acknowledge",
        &format!("--reviewed-by={}", reviewer(session)),
    ];
    let request = Request::new(Act::Acknowledge, words.into(), reviews);
    if work.bindings.review.is_none() {
        return send(session, &request);
    }
    session.pace()?;
    let arguments =
        json!({"intent": "observe_review", "observe_review": confirmation(session, work)});
    let reply: Maintenance = session.call(maintain::TOOL, arguments)?.parse()?;
    match reply.status {
        Progress::Acknowledged => {
            send::settle(session, &request)?;
            let proven = reply.terminal_proof.holds();
            Ok(Sent::Applied(if proven {
                Known::Proven
            } else {
                Known::Nothing
            }))
        }
        Progress::HumanApprovalRequired => {
            let said = format!("{}\n{}", reply.message, reply.next_commands.join("\n"));
            Err(send::approval(&said))
        }
        _ => Ok(Sent::Outdated(reply.message)),
    }
}
