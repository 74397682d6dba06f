//! Sends the drafts that one list of work can take.

use serde_json::json;

use crate::aoci::maintain::Maintenance;
use crate::aoci::{maintain, update};
use crate::base::error::Result;
use crate::index::limits::UPDATE_ITEMS;
use crate::maintain::drafts::{Draft, Drafts};
use crate::maintain::order::work;
use crate::maintain::order::work::{Item, Need, Work};
use crate::maintain::write::request::{Act, Request};
use crate::maintain::write::send;
use crate::maintain::write::send::Sent;
use crate::maintain::write::session::Session;

/// The answer to the last write. `None` when there was nothing to send.
pub fn run(session: &mut Session, work: &Work) -> Result<Option<Sent>> {
    if work.is_batch() {
        batches(session, work)
    } else {
        unbound(session, work)
    }
}

fn answers<'a>(
    drafts: &'a Drafts,
    items: impl Iterator<Item = &'a Item>,
) -> Vec<(&'a Item, &'a Draft)> {
    items
        .filter_map(|item| Some((item, drafts.answer(item)?)))
        .collect()
}

fn verdicts(drafts: &Drafts, work: &Work, need: Need) -> Vec<Draft> {
    work.with(need)
        .filter_map(|item| drafts.answer(item).cloned())
        .collect()
}

/// aoci acknowledges all changed test files at once, so this is nothing unless each was reviewed as it is now.
fn reviews(drafts: &Drafts, work: &Work) -> Vec<Draft> {
    let reviewed = verdicts(drafts, work, Need::Observed);
    if reviewed.len() == work.with(Need::Observed).count() {
        reviewed
    } else {
        Vec::new()
    }
}

fn reviewer(session: &Session) -> String {
    let name = session
        .ctx
        .settings
        .agent
        .as_deref()
        .unwrap_or("aoci-driver");
    name.chars()
        .map(|c| {
            if c.is_ascii_alphanumeric() || "._-".contains(c) {
                c
            } else {
                '-'
            }
        })
        .take(64)
        .collect()
}

/// Each batch that has all its drafts, code first. One update of both domains can wedge aoci.
fn batches(session: &mut Session, work: &Work) -> Result<Option<Sent>> {
    let (drafts, mut last) = (Drafts::load(session.ctx)?, None);
    for (id, of_tables) in [
        (&work.bindings.code_batch, false),
        (&work.bindings.database_batch, true),
    ] {
        let batch = || work.entries().filter(|item| item.is_table() == of_tables);
        let answers = answers(&drafts, batch());
        if answers.is_empty() || answers.len() < batch().count() {
            continue;
        }
        let mut request = Request::update(&answers, id);
        if !of_tables {
            let mut orphans = verdicts(&drafts, work, Need::Orphan);
            orphans.truncate(UPDATE_ITEMS.saturating_sub(answers.len()));
            request = request.removing(&orphans);
            let reviews = reviews(&drafts, work);
            if !reviews.is_empty() {
                request.arguments["observe_review"] = confirmation(session, work);
                request.drafts.extend(reviews);
            }
        }
        match session.send(&request)? {
            applied @ Sent::Applied { .. } => last = Some(applied),
            refused => return Ok(Some(refused)),
        }
    }
    Ok(last)
}

fn confirmation(session: &Session, work: &Work) -> serde_json::Value {
    json!({"review_digest": work.bindings.review, "reviewed_by": reviewer(session)})
}

/// Test files, orphans, then entries. The first two are what keeps 0.1 from issuing a batch.
fn unbound(session: &mut Session, work: &Work) -> Result<Option<Sent>> {
    let drafts = Drafts::load(session.ctx)?;
    let reviews = reviews(&drafts, work);
    let mut last = (!reviews.is_empty())
        .then(|| acknowledge(session, work, reviews))
        .transpose()?;

    let (mut singly, mut together) = (verdicts(&drafts, work, Need::Orphan), Vec::new());
    if !singly.is_empty() && session.server()?.accepts(update::TOOL, "removals")? {
        (singly, together) = singly
            .into_iter()
            .partition(|orphan| work::is_table(&orphan.path));
    }
    for orphans in together.chunks(UPDATE_ITEMS) {
        last = Some(
            session.send(&Request::new(Act::Update, json!({}), Vec::new()).removing(orphans))?,
        );
    }
    for orphan in singly {
        let object = if work::is_table(&orphan.path) {
            orphan.path.clone()
        } else {
            format!("code:{}", orphan.path)
        };
        last = Some(session.send(&Request::new(
            Act::Remove,
            json!({"path": object}),
            vec![orphan],
        ))?);
    }

    while session.refuses_unbound.is_none() {
        let drafts = Drafts::load(session.ctx)?;
        let answers = answers(&drafts, work.entries());
        if answers.is_empty() {
            break;
        }
        let sent = last.insert(session.send(&Request::update(
            &answers[..answers.len().min(UPDATE_ITEMS)],
            "",
        ))?);
        // A refused line holds up no other.
        if !matches!(sent, Sent::Objected) {
            break;
        }
    }
    // A removal and an acknowledgement do not say whether anything is left.
    let nothing_left = work.later == 0
        && work
            .items
            .iter()
            .all(|item| session.has_applied(item).is_some());
    Ok(last.map(|sent| match sent {
        Sent::Applied { aligned, proof } => Sent::Applied {
            aligned: aligned || nothing_left,
            proof,
        },
        refused => refused,
    }))
}

fn acknowledge(session: &mut Session, work: &Work, reviews: Vec<Draft>) -> Result<Sent> {
    if work.bindings.review.is_empty() {
        let words = [
            "scope",
            "acknowledge",
            &format!("--reviewed-by={}", reviewer(session)),
        ];
        return session.send(&Request::new(Act::Acknowledge, words.into(), reviews));
    }
    session.pace()?;
    let arguments =
        json!({"intent": "observe_review", "observe_review": confirmation(session, work)});
    let reply: Maintenance = session.call(maintain::TOOL, arguments)?.parse()?;
    match reply.status.as_str() {
        "acknowledged" => {
            session.settled(&Request::new(Act::Acknowledge, json!([]), reviews))?;
            Ok(Sent::Applied {
                aligned: reply.terminal_proof.is_some(),
                proof: reply.terminal_proof,
            })
        }
        "human_approval_required" => Err(send::approval(
            &[vec![reply.message], reply.next_commands]
                .concat()
                .join("\n"),
        )),
        _ => Ok(Sent::Outdated(reply.message)),
    }
}
