//! Uses an agent's one graded attempt: opens a new delivery of the body that it read, confirms that delivery, and sends
//! the answers to its challenge.

use std::time::Duration;

use super::chain::{self, Chain};
use super::handover::{Reader, nothing_loaded};
use super::paged::Load;
use super::request::load_again;
use super::saved::SavedLoads;
use crate::aoci::overview::{self, Challenge, Grade, IndexPart, Testimony};
use crate::base::{Error, Next, Result, Status, text};
use crate::steps::Audited;

/// How long to wait for another `attest` of the same agent when the time budget is lifted.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub enum Attestation {
    Graded(Grade, IndexPart, Testimony),
    /// The attempt was spent already, and nothing was sent.
    GradedBefore(Grade),
    /// The proof takes this long, which would pass the time budget.
    NeedsTime(Duration),
}

/// Attests this agent's load, with the `answers` that it has for a challenge.
///
/// `unrecorded` is the scope and digest that the last page gave where it could record nothing.
pub fn attest(
    reader: &Reader,
    aoci: Result<Audited>,
    answers: impl Fn(&Challenge) -> Result<Testimony>,
    unrecorded: Option<(IndexPart, &str)>,
) -> Result<Attestation> {
    let timeout = reader.caller.time_left().unwrap_or(LONGEST_WAIT);
    let saved = reader.saved.as_ref();
    let _attempt = saved.map(|saved| saved.lock_attempt(timeout)).transpose()?;
    let record = reader.record();
    if let Some(grade) = record.grade()
        && let Some(load) = &record.load
        && let Some(read) = &load.delivery
    {
        let grade = recheck_grade(&mut aoci?, read, grade.clone())?;
        return Ok(Attestation::GradedBefore(grade));
    }
    let (Some(saved), Some(load)) = (saved, &record.load) else {
        // Where a record would have been kept, its absence means that nothing was read.
        if saved.is_some_and(SavedLoads::is_persistent) {
            return Err(nothing_loaded());
        }
        let (scope, digest) = unrecorded.ok_or_else(nothing_loaded)?;
        let aoci = &mut aoci?;
        let delivery = reopen(aoci, scope, digest)?.run_to_end(aoci)?;
        let testimony = answers(questions(&delivery)?)?;
        let grade = prove(aoci, &delivery, &testimony)?.ok_or_else(unconfirmed)?;
        return Ok(Attestation::Graded(grade, scope, testimony));
    };
    let delivery = &mut fully_read(load)?.clone();
    let testimony = answers(questions(delivery)?)?;
    let aoci = &mut aoci?;
    let whole_chain = delivery.chunks > 1 && overview::wants_whole_chain(&mut aoci.server)?;
    delivery.is_replayed = whole_chain;
    if !reader.caller.has_time_for(delivery.time_to_prove()) {
        return Ok(Attestation::NeedsTime(delivery.time_to_prove()));
    }
    let mut grade = replay_and_prove(aoci, delivery, &testimony, whole_chain)?;
    if grade.is_none() && !whole_chain {
        // aoci did not count the first chunk as a delivery, so it wants all of them after all.
        grade = replay_and_prove(aoci, delivery, &testimony, true)?;
    }
    let grade = grade.ok_or_else(unconfirmed)?;
    saved.update(|record| {
        record
            .grades
            .push((delivery.manifest.body_sha256.clone(), grade.clone()));
        record.reloading = None;
        Ok(Attestation::Graded(grade, delivery.scope, testimony))
    })
}

/// An earlier grade, unless the index has changed since. It is lowered if the sources have.
fn recheck_grade(aoci: &mut Audited, read: &Chain, mut grade: Grade) -> Result<Grade> {
    let now = Chain::open(aoci, read.scope, None)?.manifest;
    if now.body_sha256 != read.manifest.body_sha256 {
        return Err(chain::changed(read.scope, "since you read it"));
    }
    if now.aligned == Some(false) && grade.level > 3 {
        grade.level = 3;
        grade.model_full_cognition_reliable = false;
    }
    Ok(grade)
}

fn fully_read(load: &Load) -> Result<&Chain> {
    let Some(delivery) = &load.delivery else {
        let message =
            "the index was read from the Volume files, so there is no challenge to answer";
        return Err(Error::no(Status::Unverified, message)
            .detail("Only a load through aoci can be attested."));
    };
    let unread = load.unread();
    let Some(first) = unread.first() else {
        return Ok(delivery);
    };
    let pages = text::count(unread.len(), "page");
    let message = format!("this agent has {pages} left to read; your attempt is not spent");
    Err(Error::no(Status::PagesUnread, message).next(Next::driver(["page"]).word(first)))
}

/// aoci grades a proof only in the process that has delivered the body.
fn replay_and_prove(
    aoci: &mut Audited,
    read: &Chain,
    testimony: &Testimony,
    whole_chain: bool,
) -> Result<Option<Grade>> {
    let mut replay = reopen(aoci, read.scope, &read.manifest.body_sha256)?;
    if whole_chain {
        replay = replay.run_to_end(aoci)?;
    }
    if replay.is_whole() && replay.challenge != read.challenge {
        let message = "this aoci asks another challenge than the one that you were given";
        let error = Error::no(Status::IndexChanged, message).detail("Your attempt is not spent.");
        return Err(error.next(load_again(read.scope).word("--fresh")));
    }
    prove(aoci, read, testimony)
}

fn reopen(aoci: &mut Audited, scope: IndexPart, digest: &str) -> Result<Chain> {
    let opened = Chain::open(aoci, scope, None)?;
    let now = &opened.manifest.body_sha256;
    if text::short(now) == text::short(digest) && now.starts_with(digest) {
        return Ok(opened);
    }
    Err(chain::changed(
        scope,
        "since you read it; your attempt is not spent",
    ))
}

fn prove(aoci: &mut Audited, delivery: &Chain, testimony: &Testimony) -> Result<Option<Grade>> {
    let proof = overview::proof(
        delivery.scope,
        &delivery.manifest,
        questions(delivery)?,
        testimony,
    );
    Grade::read(&chain::ask(aoci, delivery.scope, &proof)?)
}

fn questions(delivery: &Chain) -> Result<&Challenge> {
    let message = "the load had no entries, so there is no challenge to answer";
    delivery
        .questions()
        .ok_or(Error::no(Status::NoChallenge, message))
}

fn unconfirmed() -> Error {
    let message = "aoci did not count its own delivery as complete; your attempt is not spent";
    Error::unusable(Status::DeliveryUnconfirmed, message)
}
