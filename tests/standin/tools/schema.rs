//! The tools' input schemas, and the check of arguments against them.

use serde_json::{Value, json};

use super::{list, merge};
use crate::generation;

pub fn tools() -> Vec<Value> {
    let scope = || choice(&["all", "project", "meta", "code", "database"]);
    let mut maintain = json!({
        "intent": choice(&["cognition_optimization"]),
        "object_refs": array(string()),
        "scope": choice(&["code", "database", "all"]),
    });
    let mut overview = json!({
        "check_only": of("boolean"),
        "cognition_receipt": nullable(of("object")),
        "cognition_state_version": string(),
        "cursor": string(),
        "host_delivery_confirmation": complete(json!({
            "version": string(), "body_sha256": string(), "body_bytes": of("integer"), "end_marker_observed": of("boolean"),
        })),
        "model_cognition_attestation": attestation(),
        "model_cognition_state": string(),
        "probe": of("boolean"),
        "probe_answers": of("object"),
        "refresh_event_id": string(),
        "refresh_reasons": array(choice(&["context_compaction", "phase_transition"])),
        "scope": scope(),
        "scope_covered": nullable(of("boolean")),
        "stable_checkpoint": nullable(of("boolean")),
    });
    let item = strings(&[
        "candidate_id",
        "new_entry",
        "object_ref",
        "path",
        "source_sha256",
    ]);
    let mut update = strings(&["batch_id", "code_batch_id"]);
    update["entries"] = nullable(array(object(item.clone(), &["new_entry"])));
    merge(&mut update, item);
    if generation::is_late() {
        let review = complete(strings(&["review_digest", "reviewed_by"]));
        merge(
            &mut maintain,
            json!({
                "intent": choice(&["cognition_optimization", "human_approval", "observe_review"]),
                "approval_request": object(strings(&["kind", "preview_file"]), &["kind"]),
                "batch_id": string(),
                "include_instructions": of("boolean"),
                "observe_review": review,
            }),
        );
        overview["delta_since"] = string();
        merge(
            &mut update,
            json!({
                "observe_review": review,
                "removals": nullable(array(complete(strings(&["path"])))),
                "root_overview": complete(strings(&["project", "global_invariants", "root_sha256"])),
            }),
        );
    }
    let entries = json!({
        "dir": string(),
        "object_refs": nullable(array(string())),
        "paths": nullable(array(string())),
        "volume_id": choice(&["code", "database"]),
    });
    let search = json!({"keyword": string(), "scope": scope(), "tag_filter": string()});
    let tools = [
        (
            "get_entries",
            "Returns the entries of the given files or tables.",
            object(entries, &[]),
        ),
        (
            "header",
            "Returns Meta, with its tag dictionaries.",
            of("object"),
        ),
        (
            "maintain",
            "Issues the next batch of entries to write.",
            object(maintain, &[]),
        ),
        (
            "overview",
            "Delivers the index and grades the proof of reading it.",
            object(overview, &[]),
        ),
        (
            "remove_entry",
            "Removes the entry of an orphan.",
            complete(strings(&["path"])),
        ),
        (
            "report",
            "Notes an entry that cannot be written yet.",
            complete(strings(&["path", "note"])),
        ),
        (
            "rules",
            "Returns the rules of a session.",
            json!({"type": "object", "additionalProperties": false}),
        ),
        (
            "search",
            "Finds entries by word or tag.",
            object(search, &[]),
        ),
        (
            "update_entry",
            "Writes a batch of entries.",
            object(update, &[]),
        ),
    ];
    let describe = |(name, description, schema)| json!({"name": format!("aoci_{name}"), "description": description, "inputSchema": schema});
    tools.into_iter().map(describe).collect()
}

fn attestation() -> Value {
    let percent = json!({"type": "number", "minimum": 0, "maximum": 100});
    let answer = json!({"ordinal": of("integer"), "object_identity": string(), "tag": string(), "core_f": string()});
    complete(json!({
        "version": string(),
        "index_sha256": string(),
        "entry_sequence_sha256": string(),
        "entry_count": of("integer"),
        "challenge_digest": string(),
        "reported_entry_count": of("integer"),
        "reported_estimated_tokens": of("integer"),
        "coverage_percent": percent,
        "system_mastery_percent": percent,
        "confidence_percent": percent,
        "truncation_detected": of("boolean"),
        "unseen_sections": array(string()),
        "uncertainty_reasons": array(string()),
        "challenge_answers": array(complete(answer)),
    }))
}

fn of(kind: &str) -> Value {
    json!({"type": kind})
}

fn string() -> Value {
    of("string")
}

fn strings(names: &[&str]) -> Value {
    names.iter().map(|name| (*name, string())).collect()
}

fn choice(values: &[&str]) -> Value {
    json!({"type": "string", "enum": values})
}

fn array(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn nullable(schema: Value) -> Value {
    json!({"anyOf": [of("null"), schema]})
}

fn object(properties: Value, required: &[&str]) -> Value {
    let mut schema =
        json!({"type": "object", "additionalProperties": false, "properties": properties});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// An object that needs all of its properties.
fn complete(properties: Value) -> Value {
    let names = properties
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name.as_str());
    object(properties.clone(), &names.collect::<Vec<_>>())
}

/// Checks the keywords that the schemas above use.
pub fn validate(schema: &Value, value: &Value) -> Result<(), String> {
    if let [_null, other] = list(&schema["anyOf"]) {
        return if value.is_null() {
            Ok(())
        } else {
            validate(other, value)
        };
    }
    let fits = match schema["type"].as_str() {
        Some("object") => value.is_object(),
        Some("array") => value.is_array(),
        Some("string") => value.is_string(),
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        _ => {
            value.is_number()
                && (schema["minimum"].as_f64()..=schema["maximum"].as_f64())
                    .contains(&value.as_f64())
        }
    };
    if !fits
        || schema["enum"]
            .as_array()
            .is_some_and(|values| !values.contains(value))
    {
        return Err(format!("{value} does not fit {schema}"));
    }
    if let Some(name) = list(&schema["required"])
        .iter()
        .find(|name| value.get(super::text(name)).is_none())
    {
        return Err(format!("required: missing properties: [{name}]"));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        match schema["properties"].get(name) {
            Some(schema) => validate(schema, field)
                .map_err(|fault| format!("validating /properties/{name}: {fault}"))?,
            None if schema["additionalProperties"] == false => {
                return Err(format!("unexpected additional properties [{name:?}]"));
            }
            None => {}
        }
    }
    list(value)
        .iter()
        .try_for_each(|item| validate(&schema["items"], item))
}
