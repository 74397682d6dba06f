//! An agent's answers to a challenge, as lines or as dsh-aoci's JSON attestation.
//!
//! Only their shape is checked. Nothing here sees the index, so no message can hint at an answer.

use camino::Utf8Path;
use serde::Deserialize;
use serde_json::Value;

use crate::aoci::overview::{Answer, Challenge, Testimony};
use crate::base::{Error, Result, Status, json};
use crate::index::typed::{self, Typed};
use crate::index::{ObjectId, Parts};

/// More faults than this would not help with a file of ten lines.
const FAULTS_SHOWN: usize = 20;

/// The agent's own estimate of how well it has read the index.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SelfAssessment {
    #[serde(rename = "system_mastery_percent")]
    pub mastery: Option<f64>,
    #[serde(rename = "confidence_percent")]
    pub confidence: Option<f64>,
    #[serde(rename = "coverage_percent")]
    pub coverage: Option<f64>,
    #[serde(rename = "truncation_detected")]
    pub truncated: bool,
    #[serde(rename = "unseen_sections")]
    pub unseen: Vec<String>,
    #[serde(rename = "uncertainty_reasons")]
    pub uncertain: Vec<String>,
}

pub fn in_range(percent: f64) -> Result<f64, String> {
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
struct AnswerFile {
    #[serde(alias = "answers")]
    challenge_answers: Vec<Answer>,
    index_sha256: Option<String>,
    entry_sequence_sha256: Option<String>,
    challenge_digest: Option<String>,
    #[serde(flatten)]
    assessment: SelfAssessment,
}

/// Reads `text`, from the source called `name`, and reports every fault at once. `flags` override the file.
pub fn testimony(
    text: &str,
    name: &str,
    flags: &SelfAssessment,
    challenge: &Challenge,
    root: &Utf8Path,
) -> Result<Testimony> {
    let mut faults = Vec::new();
    let mut file = AnswerFile::default();
    match typed::read(text, name)? {
        Typed::Json(json) => file = from_json(json, name)?,
        Typed::Lines(lines) => {
            for (number, line) in lines {
                match from_line(line) {
                    Some(answer) => file.challenge_answers.push(answer),
                    None if line.starts_with('#') => {}
                    None => faults.push(format!(
                        "line {number} is not NUMBER PATH[TAG]: F TEXT: {line:.80}"
                    )),
                }
            }
        }
    }
    for answer in &mut file.challenge_answers {
        answer.object_identity = ObjectId::typed(&answer.object_identity, root).to_string();
    }
    let hashes = [
        ("index_sha256", &file.index_sha256, &challenge.index_sha256),
        (
            "entry_sequence_sha256",
            &file.entry_sequence_sha256,
            &challenge.entry_sequence_sha256,
        ),
        (
            "challenge_digest",
            &file.challenge_digest,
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
    let challenge_answers = in_order(file.challenge_answers, challenge, &mut faults);
    let in_file = file.assessment;
    let truncation_detected = flags.truncated || in_file.truncated;
    let unseen_sections = [flags.unseen.as_slice(), &in_file.unseen].concat();
    let saw_all = (!truncation_detected && unseen_sections.is_empty()).then_some(100.0);
    let mut estimate = |value: Option<f64>, if_missing: &str| {
        let checked = value.ok_or(if_missing.to_owned()).and_then(in_range);
        checked.unwrap_or_else(|fault| {
            faults.push(fault);
            0.0
        })
    };
    let testimony = Testimony {
        system_mastery_percent: estimate(flags.mastery.or(in_file.mastery), "--mastery is missing"),
        confidence_percent: estimate(
            flags.confidence.or(in_file.confidence),
            "--confidence is missing",
        ),
        coverage_percent: estimate(
            flags.coverage.or(in_file.coverage).or(saw_all),
            "--truncated and --unseen need --coverage",
        ),
        truncation_detected,
        unseen_sections,
        uncertainty_reasons: [flags.uncertain.as_slice(), &in_file.uncertain].concat(),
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
fn from_json(mut value: Value, name: &str) -> Result<AnswerFile> {
    if let Some(key) = ["model_cognition_attestation", "attestation"]
        .into_iter()
        .find(|key| value.get(key).is_some())
    {
        value = value[key].take();
    }
    if value.is_array() {
        value = serde_json::json!({"answers": value});
    }
    json::typed(value, "").map_err(|_| {
        Error::usage(Status::BadAnswers, format!("{name} is not an attestation; your attempt is not spent"))
            .detail("It needs challenge_answers: a list of {ordinal, object_identity, tag, core_f}, with a number as the ordinal.")
            .detail("Percentages are numbers, and unseen_sections and uncertainty_reasons are lists of text.")
    })
}

/// `36 src/a.rs[CG5T]: text`, also as an item of a list or with the rest of the entry after it.
fn from_line(line: &str) -> Option<Answer> {
    let (number, rest) = typed::undecorated(line.trim_start_matches(['#', ' ']));
    let parts = Parts::of(rest)?;
    let text = parts.rest.trim();
    let text = text.strip_prefix("F:").unwrap_or(text);
    Some(Answer {
        ordinal: number?,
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
    for answer in answers {
        let number = answer.ordinal;
        for fault in shape_faults(&answer) {
            faults.push(format!("entry {number}: {fault}"));
        }
        match challenge.ordinals.iter().position(|asked| *asked == number) {
            None => faults.push(format!("entry {number} was not asked for")),
            Some(slot) if slots[slot].is_some() => {
                faults.push(format!("entry {number} is answered twice"))
            }
            Some(slot) => slots[slot] = Some(answer),
        }
    }
    let mut unanswered = Vec::new();
    for (number, slot) in challenge.ordinals.iter().zip(&slots) {
        if slot.is_none() {
            unanswered.push(number.to_string());
        }
    }
    if !unanswered.is_empty() {
        faults.insert(0, format!("no answer for {}", unanswered.join(" ")));
    }
    slots.into_iter().flatten().collect()
}

fn shape_faults(answer: &Answer) -> Vec<&'static str> {
    let path = &answer.object_identity;
    let absolute = path.starts_with('/') || matches!(path.as_bytes(), [_, b':', b'/', ..]);
    let is_tag =
        answer.tag.contains(|c: char| c.is_ascii_digit()) && !answer.tag.contains([' ', '[', ']']);
    let mut faults = Vec::new();
    if path.is_empty() || absolute {
        faults.push("the path must start at the repository root, as src/main.rs does");
    }
    if !is_tag {
        faults.push("the tag must look like CG5T");
    }
    if answer.core_f.trim().is_empty() {
        faults.push("the F text is empty");
    }
    faults
}
