//! An agent's answers to a challenge, as lines or as dsh-aoci's JSON attestation.
//!
//! Only their shape is checked. Nothing here sees the index, so no message can hint at an answer.

use serde::Deserialize;
use serde_json::Value;

use crate::aoci::overview::{Answer, Challenge, Testimony};
use crate::base::error::{Error, Result};
use crate::base::{Status, input};
use crate::index::volume;

/// More faults than this would not help with a file of ten lines.
const FAULTS_SHOWN: usize = 20;

/// What the agent says of its own reading.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct Assessment {
    /// How well you know the system, from 0 to 100
    #[arg(long, value_name = "N", value_parser = percent)]
    #[serde(rename = "system_mastery_percent")]
    pub mastery: Option<f64>,

    /// How sure you are of that, from 0 to 100
    #[arg(long, value_name = "N", value_parser = percent)]
    #[serde(rename = "confidence_percent")]
    pub confidence: Option<f64>,

    /// How much of the index you saw, from 0 to 100 [default: 100]
    #[arg(long, value_name = "N", value_parser = percent)]
    #[serde(rename = "coverage_percent")]
    pub coverage: Option<f64>,

    /// A page arrived cut. Needs --coverage
    #[arg(long)]
    #[serde(rename = "truncation_detected")]
    pub truncated: bool,

    /// A section that you did not see; may be repeated. Needs --coverage
    #[arg(long, value_name = "SECTION")]
    #[serde(rename = "unseen_sections")]
    pub unseen: Vec<String>,

    /// A reason for doubt; may be repeated
    #[arg(long, value_name = "REASON")]
    #[serde(rename = "uncertainty_reasons")]
    pub uncertain: Vec<String>,
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text
        .trim()
        .trim_end_matches('%')
        .parse()
        .map_err(|_| "give your own estimate, from 0 to 100")?;
    in_range(number)
}

fn in_range(percent: f64) -> Result<f64, String> {
    if percent > 0.0 && percent < 1.0 {
        return Err(format!(
            "{percent} looks like a fraction; give a percentage, from 0 to 100"
        ));
    }
    if (0.0..=100.0).contains(&percent) {
        Ok(percent)
    } else {
        Err(format!("{percent} is not from 0 to 100"))
    }
}

/// A file of answers. The hashes are optional, because the driver has its own.
#[derive(Default, Deserialize)]
struct Sheet {
    #[serde(alias = "answers")]
    challenge_answers: Vec<Answer>,
    index_sha256: Option<String>,
    entry_sequence_sha256: Option<String>,
    challenge_digest: Option<String>,
    #[serde(flatten)]
    assessment: Assessment,
}

/// Reads `text`, from the source called `name`, and reports every fault at once. `flags` beat the file.
pub fn testimony(
    text: &str,
    name: &str,
    flags: &Assessment,
    challenge: &Challenge,
) -> Result<Testimony> {
    let mut faults = Vec::new();
    // A model that is asked for a block of lines often fences it.
    let lines = || {
        text.lines()
            .map(str::trim)
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !line.starts_with("```"))
    };
    let sheet = if lines()
        .next()
        .is_some_and(|(_, first)| first.starts_with(['{', '[']))
    {
        from_json(
            &text
                .lines()
                .filter(|line| !line.starts_with("```"))
                .collect::<Vec<_>>()
                .join("\n"),
            name,
        )?
    } else {
        let answers = lines().filter_map(|(index, line)| {
            let answer = from_line(line);
            if answer.is_none() && !line.starts_with('#') {
                faults.push(format!(
                    "line {} is not NUMBER PATH[TAG]: F TEXT: {line:.80}",
                    index + 1
                ));
            }
            answer
        });
        Sheet {
            challenge_answers: answers.collect(),
            ..Sheet::default()
        }
    };
    let hashes = [
        ("index_sha256", &sheet.index_sha256, &challenge.index_sha256),
        (
            "entry_sequence_sha256",
            &sheet.entry_sequence_sha256,
            &challenge.entry_sequence_sha256,
        ),
        (
            "challenge_digest",
            &sheet.challenge_digest,
            &challenge.digest,
        ),
    ];
    for (key, given, ours) in hashes {
        if given
            .as_ref()
            .is_some_and(|given| !given.eq_ignore_ascii_case(ours))
        {
            faults.push(format!(
                "{key} belongs to another load; leave it out, and answer this load's challenge"
            ));
        }
    }
    let challenge_answers = in_order(sheet.challenge_answers, challenge, &mut faults);
    let filed = sheet.assessment;
    let truncation_detected = flags.truncated || filed.truncated;
    let unseen_sections = [flags.unseen.as_slice(), &filed.unseen].concat();
    let saw_all = (!truncation_detected && unseen_sections.is_empty()).then_some(100.0);
    let mut estimate = |value: Option<f64>, missing: &str| {
        value
            .ok_or(missing.to_owned())
            .and_then(in_range)
            .map_err(|fault| faults.push(fault))
            .unwrap_or_default()
    };
    let testimony = Testimony {
        system_mastery_percent: estimate(flags.mastery.or(filed.mastery), "--mastery is missing"),
        confidence_percent: estimate(
            flags.confidence.or(filed.confidence),
            "--confidence is missing",
        ),
        coverage_percent: estimate(
            flags.coverage.or(filed.coverage).or(saw_all),
            "--truncated and --unseen need --coverage",
        ),
        truncation_detected,
        unseen_sections,
        uncertainty_reasons: [flags.uncertain.as_slice(), &filed.uncertain].concat(),
        challenge_answers,
    };
    if faults.is_empty() {
        return Ok(testimony);
    }
    let error = Error::usage(
        Status::BadAnswers,
        format!("the attestation in {name} is malformed; your attempt is not spent"),
    );
    Err(faults.iter().take(FAULTS_SHOWN).fold(error, Error::detail))
}

/// The attestation alone, inside the arguments of the call that would carry it, or just its answers.
fn from_json(text: &str, name: &str) -> Result<Sheet> {
    let mut value: Value = input::parse_json(text, name)?;
    if let Some(key) = ["model_cognition_attestation", "attestation"]
        .into_iter()
        .find(|key| value.get(key).is_some())
    {
        value = value[key].take();
    }
    if value.is_array() {
        value = serde_json::json!({"answers": value});
    }
    crate::base::json::typed(value, "").map_err(|_| {
        Error::usage(Status::BadAnswers, format!("{name} is not an attestation; your attempt is not spent"))
            .detail("It needs challenge_answers: a list of {ordinal, object_identity, tag, core_f}, with a number as the ordinal.")
            .detail("Percentages are numbers, and unseen_sections and uncertainty_reasons are lists of text.")
    })
}

/// `36 src/a.rs[CG5T]: text`, also as an item of a list or with the rest of the entry after it.
fn from_line(line: &str) -> Option<Answer> {
    let line = line.trim_start_matches(['-', '*', '#', ' ']);
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest
        .strip_prefix(['.', ':', ')'])
        .unwrap_or(rest)
        .strip_prefix(char::is_whitespace)?
        .trim();
    let unquoted = rest
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'));
    let parts = volume::split(unquoted.unwrap_or(rest))?;
    let text = parts.rest.trim();
    let text = text.strip_prefix("F:").unwrap_or(text);
    Some(Answer {
        ordinal: number.parse().ok()?,
        object_identity: parts.name.to_owned(),
        tag: parts.tag.to_owned(),
        core_f: text
            .split_once(" | R:")
            .map_or(text, |(f, _)| f)
            .trim()
            .to_owned(),
    })
}

/// One answer for each number, in the challenge's order.
fn in_order(answers: Vec<Answer>, challenge: &Challenge, faults: &mut Vec<String>) -> Vec<Answer> {
    let mut slots: Vec<Option<Answer>> = vec![None; challenge.ordinals.len()];
    for mut answer in answers {
        let number = answer.ordinal;
        answer.object_identity = answer
            .object_identity
            .trim()
            .replace('\\', "/")
            .trim_start_matches("./")
            .to_owned();
        faults.extend(shape_faults(&answer).map(|fault| format!("entry {number}: {fault}")));
        match challenge.ordinals.iter().position(|asked| *asked == number) {
            None => faults.push(format!("entry {number} was not asked for")),
            Some(slot) if slots[slot].is_some() => {
                faults.push(format!("entry {number} is answered twice"))
            }
            Some(slot) => slots[slot] = Some(answer),
        }
    }
    let open = challenge
        .ordinals
        .iter()
        .zip(&slots)
        .filter(|(_, slot)| slot.is_none());
    let open: Vec<_> = open.map(|(number, _)| number.to_string()).collect();
    if !open.is_empty() {
        faults.insert(0, format!("no answer for {}", open.join(" ")));
    }
    slots.into_iter().flatten().collect()
}

fn shape_faults(answer: &Answer) -> impl Iterator<Item = &'static str> {
    let path = answer
        .object_identity
        .strip_prefix("code:")
        .unwrap_or(&answer.object_identity);
    let absolute = path.starts_with('/') || matches!(path.as_bytes(), [_, b':', b'/', ..]);
    let is_tag =
        answer.tag.contains(|c: char| c.is_ascii_digit()) && !answer.tag.contains([' ', '[', ']']);
    [
        (
            path.is_empty() || absolute,
            "the path must start at the repository root, as src/main.rs does",
        ),
        (!is_tag, "the tag must look like CG5T"),
        (answer.core_f.trim().is_empty(), "the F text is empty"),
    ]
    .into_iter()
    .filter_map(|(holds, fault)| holds.then_some(fault))
}
