//! Grading a model's answers to the challenge.

use std::collections::HashSet;

use serde_json::Value;

use super::delivery::Delivery;
use super::{list, text};
use crate::generation;

pub struct Grade {
    /// `pass`, `partial` or `fail`.
    pub verdict: &'static str,
    pub correct: usize,
    /// A pass that the model's own assessment does not spoil.
    pub is_usable: bool,
}

pub fn grade(delivery: &Delivery, report: &Value) -> Grade {
    let challenge = delivery.challenge();
    let envelope_fits = report["version"] == challenge["attestation_contract_version"]
        && report["challenge_digest"] == challenge["challenge_digest"]
        && ["index_sha256", "entry_sequence_sha256", "entry_count"]
            .iter()
            .all(|key| report[key] == challenge[format!("challenge_{key}")]);

    let (answers, questions) = (list(&report["challenge_answers"]), &delivery.questions);
    let in_order = answers
        .iter()
        .map(|answer| &answer["ordinal"])
        .eq(list(&challenge["challenge_ordinals"]));
    let (mut correct, mut wrong_objects) = (0, 0);
    for answer in answers {
        let Some(question) = questions
            .iter()
            .find(|question| answer["ordinal"] == question.ordinal)
        else {
            continue;
        };
        let named = text(&answer["object_identity"]);
        if named != question.object && question.object.strip_prefix("code:") != Some(named) {
            wrong_objects += 1;
        } else if answer["tag"] == question.tag
            && is_paraphrase(text(&answer["core_f"]), &question.purpose)
        {
            correct += 1;
        }
    }

    let number = |key: &str| report[key].as_f64().unwrap_or(0.0);
    let is_near =
        |key, actual: usize, tolerance: usize| (number(key) as usize).abs_diff(actual) <= tolerance;
    let (entries, tokens) = (delivery.offsets.len(), delivery.index_bytes / 3);
    // Late 0.2 still asks for the self-assessment but no longer grades it.
    let claims_fit = generation::is_late()
        || (number("coverage_percent") >= 95.0
            && is_near("reported_entry_count", entries, (entries / 100).max(1))
            && is_near("reported_estimated_tokens", tokens, (tokens / 20).max(1024)));
    let answers_fit = in_order && correct * 5 >= questions.len() * 4 && wrong_objects <= 1;
    let verdict = if !envelope_fits || correct == 0 {
        "fail"
    } else if answers_fit && claims_fit && report["truncation_detected"] == false {
        "pass"
    } else {
        "partial"
    };
    let is_usable =
        verdict == "pass" && (generation::is_late() || number("system_mastery_percent") >= 80.0);
    Grade {
        verdict,
        correct,
        is_usable,
    }
}

fn is_paraphrase(answer: &str, purpose: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() > 1)
            .map(str::to_lowercase)
            .collect()
    };
    let (ours, theirs) = (words(answer), words(purpose));
    let shared = ours.intersection(&theirs).count();
    answer.trim() == purpose || (shared > 0 && shared * 5 >= ours.union(&theirs).count() * 3)
}
