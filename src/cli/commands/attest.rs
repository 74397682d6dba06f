//! `attest`: prove a load.

use camino::Utf8PathBuf;

use crate::aoci::overview::{Grade, IndexPart, Testimony};
use crate::base::{Next, Result, Status, files, input};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::pages;
use crate::load::answers::{self, SelfAssessment};
use crate::load::{self, Attestation};

/// Confirm the delivery and answer its challenge
///
/// Write one line for each entry that the last page asks for: `36 src/retry.rs[CG5T]: Bounds rename
/// retries`. There is one graded attempt, and a malformed file does not spend it. --mastery and
/// --confidence are required, unless FILE is a JSON attestation that has them.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The answers, as lines or as a JSON attestation; - is standard input
    file: Utf8PathBuf,

    /// How well you know the system, from 0 to 100
    #[arg(long, value_name = "N", value_parser = percent)]
    mastery: Option<f64>,

    /// How sure you are of that, from 0 to 100
    #[arg(long, value_name = "N", value_parser = percent)]
    confidence: Option<f64>,

    /// How much of the index you saw, from 0 to 100 [default: 100]
    #[arg(long, value_name = "N", value_parser = percent)]
    coverage: Option<f64>,

    /// A page arrived cut. Needs --coverage
    #[arg(long)]
    truncated: bool,

    /// A section that you did not see; may be repeated. Needs --coverage
    #[arg(long, value_name = "SECTION")]
    unseen: Vec<String>,

    /// A reason for doubt; may be repeated
    #[arg(long, value_name = "REASON")]
    uncertain: Vec<String>,

    /// The body that was read, where nothing could be saved, as the `next:` line says
    #[arg(long, value_name = "HEX")]
    digest: Option<String>,

    #[arg(long, hide = true, requires = "digest")]
    scope: Option<IndexPart>,
}

const GO_ON: &str =
    "There is no second attempt, so do not load again. Go on with the task from the sources.";

fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').parse();
    answers::in_range(number.map_err(|_| "give your own estimate, from 0 to 100")?)
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let Args {
        mut file,
        mastery,
        confidence,
        coverage,
        truncated,
        unseen,
        uncertain,
        digest,
        scope,
    } = args;
    let flags = SelfAssessment {
        mastery,
        confidence,
        coverage,
        truncated,
        unseen,
        uncertain,
    };
    let text = input::read_authored(&file, ctx.settings.shell)?;
    let reader = pages::reader(ctx)?;
    let answers = |challenge: &_| {
        answers::testimony(
            &text,
            input::name(&file),
            &flags,
            challenge,
            &reader.repo.root,
        )
    };
    let unrecorded = digest
        .as_deref()
        .map(|digest| (scope.unwrap_or_default(), digest));
    match load::attest(&reader, ctx.audited(), answers, unrecorded)? {
        Attestation::Graded(grade, scope, testimony) => Ok(graded(ctx, scope, &grade, &testimony)),
        Attestation::GradedBefore(grade) => {
            let mut report = summary(&grade, " (graded earlier)")
                .line("There is one graded attempt, so these answers were not sent.");
            if !grade.passed() {
                report = report.line(GO_ON);
            }
            Ok(report)
        }
        Attestation::NeedsTime(time) => {
            if file == "-"
                && let Some(saved) = reader.saved
            {
                file = saved.keep_answers(&text)?;
            }
            let again = with_flags(Next::driver(["attest", &files::portable(&file)]), &flags);
            Ok(pages::needs_time(
                "the proof has to be sent in one call",
                time,
                again,
            ))
        }
    }
}

/// The grade, with what explains it and what to do next.
fn graded(ctx: &Context, scope: IndexPart, grade: &Grade, testimony: &Testimony) -> Report {
    let report = summary(grade, "");
    if !grade.passed() {
        let cut = "aoci passes no reading that reports a cut page.";
        let partial = "Before 0.2.0-rc3, aoci passes no coverage below 95.";
        return report
            .lines(testimony.truncation_detected.then_some(cut))
            .lines((testimony.coverage_percent < 95.0).then_some(partial))
            .line(GO_ON);
    }
    if grade.level == 3 {
        let advice = "Some sources differ from their entries. Trust the sources until the index is maintained.";
        let next = if ctx.settings.read_only {
            Next::verify()
        } else {
            Next::maintain()
        };
        return report.line(advice).next(next);
    }
    if grade.model_full_cognition_reliable {
        report
    } else if scope != IndexPart::All {
        report.line(format!(
            "The proof covers the {scope} scope, not the whole index."
        ))
    } else if testimony.system_mastery_percent < 80.0 {
        report.line("aoci wants a mastery of at least 80 for that.")
    } else {
        report
    }
}

fn summary(grade: &Grade, when: &str) -> Report {
    let level = grade.level;
    let challenge_passed = &grade.challenge_passed;
    let is_reliable = grade.model_full_cognition_reliable;
    let caveat = if is_reliable {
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
        .field("model_attestation", &grade.model_attestation)
        .field("model_full_cognition_reliable", is_reliable)
}

fn with_flags(mut next: Next, flags: &SelfAssessment) -> Next {
    let percents = [
        ("--mastery", flags.mastery),
        ("--confidence", flags.confidence),
        ("--coverage", flags.coverage),
    ];
    for (flag, value) in percents {
        if let Some(value) = value {
            next = next.flag(flag, value);
        }
    }
    if flags.truncated {
        next = next.word("--truncated");
    }
    for section in &flags.unseen {
        next = next.word(format!("--unseen={section}"));
    }
    for reason in &flags.uncertain {
        next = next.word(format!("--uncertain={reason}"));
    }
    next
}
