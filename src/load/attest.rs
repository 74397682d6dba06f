//! Spends an agent's one attempt: opens a fresh delivery of the body that it read, and sends both proof halves.

use camino::Utf8Path;

use crate::aoci::overview::{Grade, Scope, Testimony};
use crate::aoci::{Server, overview};
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, input, text};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::load::answers::Assessment;
use crate::load::chain::Chain;
use crate::load::fetch::needs_time;
use crate::load::paged::Load;
use crate::load::saved::Store;
use crate::load::{answers, chain, handover};

/// Attests this agent's load. `unrecorded` is the scope and digest that the last page gave where it could record nothing.
pub fn attest(
    ctx: &Context,
    file: &Utf8Path,
    flags: &Assessment,
    unrecorded: Option<(Scope, &str)>,
) -> Result<Report> {
    let (text, name) = (
        input::read_authored(file, ctx.settings.shell)?,
        input::name(file),
    );
    let store = Store::open(ctx)?;
    let _attempt = store
        .as_ref()
        .map(|store| store.lock_attempt(ctx))
        .transpose()?;
    let reader = store.as_ref().map(Store::reader).unwrap_or_default();
    if let Some(grade) = reader.grade() {
        return Ok(graded_before(grade));
    }
    let (Some(store), Some(load)) = (&store, &reader.load) else {
        // Where a record would have lasted, its absence means that nothing was read.
        let unrecorded = unrecorded.filter(|_| !store.as_ref().is_some_and(Store::lasts));
        let (scope, digest) = unrecorded.ok_or_else(handover::nothing_loaded)?;
        let mut server = ctx.aoci()?.serve()?;
        let delivery = reopen(ctx, &mut server, scope, digest)?.run_to_end(ctx, &mut server)?;
        let testimony = answers::testimony(
            &text,
            name,
            flags,
            delivery.questions().ok_or_else(no_entries)?,
        )?;
        let grade = prove(ctx, &mut server, &delivery, &testimony)?.ok_or_else(unconfirmed)?;
        return Ok(verdict(ctx, scope, &grade, &testimony));
    };
    let delivery = fully_read(load)?;
    let testimony = answers::testimony(
        &text,
        name,
        flags,
        delivery.questions().ok_or_else(no_entries)?,
    )?;

    let mut server = ctx.aoci()?.serve()?;
    let whole_chain = delivery.chunks > 1 && overview::wants_whole_chain(&mut server)?;
    let estimate = delivery.pace.first
        + if whole_chain {
            delivery.time_in_all()
        } else {
            delivery.pace.first
        };
    if !ctx.has_time_for(estimate) {
        let kept = if file == "-" {
            store.keep_answers(&ctx.secrets.redact(&text))?
        } else {
            file.to_owned()
        };
        return Ok(needs_time(
            "the proof has to be sent in one call",
            estimate,
            &command(&kept, flags),
        ));
    }
    let grade = match replay_and_prove(ctx, &mut server, delivery, &testimony, whole_chain)? {
        None if !whole_chain => replay_and_prove(ctx, &mut server, delivery, &testimony, true)?,
        grade => grade,
    };
    let grade = grade.ok_or_else(unconfirmed)?;
    store.update(|reader| {
        reader.record(&delivery.manifest.body_sha256, &grade);
        Ok(())
    })?;
    Ok(verdict(ctx, delivery.scope, &grade, &testimony))
}

fn fully_read(load: &Load) -> Result<&Chain> {
    let delivery = load.delivery.as_ref().ok_or_else(|| {
        Error::no(
            Status::Unverified,
            "the index was read from the Volume files, so there is no challenge to answer",
        )
        .detail("Only a load through aoci can be attested.")
    })?;
    match load.unread().as_slice() {
        [] => Ok(delivery),
        unread @ [first, ..] => {
            let pages = text::count(unread.len(), "page");
            Err(Error::no(
                Status::PagesUnread,
                format!("this agent has {pages} left to read; your attempt is not spent"),
            )
            .next(Next::driver(["page"]).word(first)))
        }
    }
}

/// aoci grades a proof only in the process that has delivered the body.
fn replay_and_prove(
    ctx: &Context,
    server: &mut Server,
    read: &Chain,
    testimony: &Testimony,
    whole_chain: bool,
) -> Result<Option<Grade>> {
    let mut replay = reopen(ctx, server, read.scope, &read.manifest.body_sha256)?;
    if whole_chain {
        replay = replay.run_to_end(ctx, server)?;
    }
    if replay.is_whole() && replay.challenge != read.challenge {
        return Err(Error::no(
            Status::IndexChanged,
            "this aoci asks another challenge than the one that you were given",
        )
        .detail("Your attempt is not spent.")
        .next(chain::load_again(read.scope).word("--fresh")));
    }
    prove(ctx, server, read, testimony)
}

fn reopen(ctx: &Context, server: &mut Server, scope: Scope, digest: &str) -> Result<Chain> {
    let opened = Chain::open(ctx, server, scope, None)?;
    if text::short(&opened.manifest.body_sha256) == text::short(digest)
        && opened.manifest.body_sha256.starts_with(digest)
    {
        return Ok(opened);
    }
    Err(chain::changed(
        scope,
        "since you read it; your attempt is not spent",
    ))
}

fn prove(
    ctx: &Context,
    server: &mut Server,
    delivery: &Chain,
    testimony: &Testimony,
) -> Result<Option<Grade>> {
    let challenge = delivery.questions().ok_or_else(no_entries)?;
    let proof = overview::proof(delivery.scope, &delivery.manifest, challenge, testimony);
    Grade::read(&chain::ask(ctx, server, delivery.scope, &proof)?)
}

fn verdict(ctx: &Context, scope: Scope, grade: &Grade, testimony: &Testimony) -> Report {
    let report = summary(grade, "");
    if !grade.passed() {
        let reasons = [
            (
                testimony.truncation_detected,
                "aoci passes no reading that reports a cut page.",
            ),
            (
                testimony.coverage_percent < 95.0,
                "Before 0.2.0-rc3, aoci passes no coverage below 95.",
            ),
            (true, GO_ON),
        ];
        return report.lines(
            reasons
                .into_iter()
                .filter_map(|(holds, reason)| holds.then_some(reason)),
        );
    }
    if grade.level == 3 {
        return report.line("Some sources differ from their entries. Trust the sources until the index is maintained.").next(if ctx.settings.read_only { Next::driver(["verify"]) } else { Next::maintain() });
    }
    match grade.model_full_cognition_reliable {
        false if scope != Scope::All => report.line(format!(
            "The proof covers the {scope} scope, not the whole index."
        )),
        false if testimony.system_mastery_percent < 80.0 => {
            report.line("aoci wants a mastery of at least 80 for that.")
        }
        _ => report,
    }
}

const GO_ON: &str =
    "There is no second attempt, so do not load again. Go on with the task from the sources.";

fn graded_before(grade: &Grade) -> Report {
    summary(grade, " (graded earlier)")
        .line("There is one graded attempt, so these answers were not sent.")
        .lines((!grade.passed()).then_some(GO_ON))
}

fn summary(grade: &Grade, when: &str) -> Report {
    let Grade {
        level,
        challenge_passed,
        model_attestation,
        model_full_cognition_reliable,
    } = grade;
    let caveat = if *model_full_cognition_reliable {
        ""
    } else {
        "; model_full_cognition_reliable is false"
    };
    let score = format!("level {level}, challenge {challenge_passed}{caveat}{when}");
    let report = match level {
        4.. => Report::done(Status::Attested, format!("attested: {score}")),
        3 => Report::done(
            Status::AttestedOutOfDate,
            format!("attested, index out of date: {score}"),
        ),
        _ => Report::no(
            Status::AttestationFailed,
            format!("attestation failed: {score}"),
        ),
    };
    report
        .field("level", level)
        .field("challenge_passed", challenge_passed)
        .field("model_attestation", model_attestation)
        .field(
            "model_full_cognition_reliable",
            model_full_cognition_reliable,
        )
}

/// This very command, for the answers in `file`.
fn command(file: &Utf8Path, flags: &Assessment) -> Next {
    let percents = [
        ("--mastery", flags.mastery),
        ("--confidence", flags.confidence),
        ("--coverage", flags.coverage),
    ];
    let percents = percents
        .into_iter()
        .filter_map(|(flag, value)| Some([flag.to_owned(), value?.to_string()]))
        .flatten();
    let unseen = flags
        .unseen
        .iter()
        .map(|section| format!("--unseen={section}"));
    let uncertain = flags
        .uncertain
        .iter()
        .map(|reason| format!("--uncertain={reason}"));
    let words = percents
        .chain(flags.truncated.then(|| "--truncated".to_owned()))
        .chain(unseen)
        .chain(uncertain);
    words.fold(
        Next::driver(["attest"]).word(files::portable(file)),
        Next::word,
    )
}

fn no_entries() -> Error {
    Error::no(
        Status::NoChallenge,
        "the load had no entries, so there is no challenge to answer",
    )
}

fn unconfirmed() -> Error {
    Error::unusable(
        Status::DeliveryUnconfirmed,
        "aoci did not count its own delivery as complete; your attempt is not spent",
    )
}
