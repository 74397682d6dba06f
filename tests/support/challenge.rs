//! A perfect reader: answers a challenge from nothing but the text that was printed.

use serde_json::{Value, json};

use super::Run;

/// The reply to the challenge on the last of `pages`.
///
/// The ordinals are those on the last line that ends in a colon and a list of numbers.
#[track_caller]
pub fn answer_challenge(pages: &[Run]) -> String {
    let last = pages.last().unwrap();
    let ordinals = last.stdout.lines().rev().find_map(|line| {
        let list = line
            .rsplit_once(':')?
            .1
            .split([' ', ',', '.'])
            .filter(|word| !word.is_empty());
        list.map(|word| word.parse().ok())
            .collect::<Option<Vec<usize>>>()
            .filter(|numbers| !numbers.is_empty())
    });
    let text: String = pages.iter().map(|page| page.stdout.as_str()).collect();
    answers(
        &text,
        &ordinals.unwrap_or_else(|| panic!("no challenge on the last page:\n{last}")),
    )
}

/// `ORDINAL PATH[TAG]: F` for each of these entries of `text`.
pub fn answers(text: &str, ordinals: &[usize]) -> String {
    let entries = entries(text, None);
    let lines = ordinals.iter().map(|ordinal| {
        let (object, line) = &entries[ordinal - 1];
        let (head, fields) = line.split_once("]: F:").unwrap();
        let (tag, purpose) = (
            head.rsplit_once('[').unwrap().1,
            fields.split(" | ").next().unwrap(),
        );
        format!("{ordinal} {object}[{tag}]: {purpose}\n")
    });
    lines.collect()
}

/// Both halves of the proof of a chunked `body`, with a wrong tag in the first `mistakes` answers.
pub fn proof(receipts: &[Value], body: &str, mistakes: usize) -> Value {
    let (first, last) = (&receipts[0], receipts.last().unwrap());
    let ordinals: Vec<usize> = serde_json::from_value(last["challenge_ordinals"].clone()).unwrap();
    let lines = answers(body, &ordinals);
    let answers = lines
        .lines()
        .zip(&ordinals)
        .enumerate()
        .map(|(at, (line, ordinal))| {
            let (head, purpose) = line.split_once("]: ").unwrap();
            let (path, tag) = head.split_once(' ').unwrap().1.split_once('[').unwrap();
            let tag = if at < mistakes { "ZZ1L" } else { tag };
            json!({"ordinal": ordinal, "object_identity": path, "tag": tag, "core_f": purpose})
        });
    json!({
                    "host_delivery_confirmation": {
                        "version": "overview-delivery-receipt/v1",
                        "body_sha256": first["body_sha256"],
                        "body_bytes": first["body_utf8_bytes"],
                        "end_marker_observed": true,
                    },
                    "model_cognition_attestation": {
                        "version": "model-cognition-attestation/v1",
                        "index_sha256": last["challenge_index_sha256"],
                        "entry_sequence_sha256": last["challenge_entry_sequence_sha256"],
                        "entry_count": last["challenge_entry_count"],
                        "challenge_digest": last["challenge_digest"],
                        "reported_entry_count": first["entry_count"],
                        "reported_estimated_tokens": first["estimated_tokens"],
                        "coverage_percent": 100,
                        "system_mastery_percent": 90,
                        "confidence_percent": 90,
                        "truncation_detected": false,
                        "unseen_sections": [],
                        "uncertainty_reasons": [],
                        "challenge_answers": answers.collect::<Vec<_>>(),
                    },
    })
}

/// Each entry line in `text`, after the path or `database://` name that it describes.
pub(super) fn entries<'a>(text: &'a str, mut origin: Option<&'a str>) -> Vec<(String, &'a str)> {
    let (mut folder, mut entries) = (None, Vec::new());
    for line in text.lines() {
        if let Some(section) = line
            .strip_prefix("===")
            .and_then(|rest| rest.strip_suffix("/==="))
        {
            let path = &section[section
                .find("database://")
                .or(section.find('/'))
                .unwrap_or(0)..];
            // Unless the origin is known, the first section is the root's.
            let within = path
                .strip_prefix(*origin.get_or_insert(path))
                .filter(|_| path.starts_with('/'));
            folder = Some(within.map_or(path, |within| within.trim_start_matches('/')));
        } else if line.starts_with("<<<AOCI_OVERVIEW_BODY_END") {
            folder = None;
        } else if let (Some(folder), Some((head, _))) = (folder, line.split_once("]: F:")) {
            let name = head.rsplit_once('[').unwrap().0;
            entries.push((
                if folder.is_empty() {
                    name.into()
                } else {
                    format!("{folder}/{name}")
                },
                line,
            ));
        }
    }
    entries
}
