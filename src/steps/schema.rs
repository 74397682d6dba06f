//! Reads a tool's input schema: to describe its arguments, and to find the name that a caller mistyped.

use serde_json::Value;

use super::reference;
use super::step::Step;
use crate::aoci::Tool;
use crate::base::{Error, Next, Result, Status, text};

/// The tool called `name`, or the error that suggests the nearest.
pub fn find<'a>(tools: &'a [Tool], name: &str) -> Result<&'a Tool> {
    if let Some(tool) = tools.iter().find(|tool| tool.name == name) {
        return Ok(tool);
    }
    let mut message = format!("aoci has no tool {name}");
    // All share the prefix, which would make any two names look alike.
    let known = tools
        .iter()
        .map(|tool| tool.name.trim_start_matches("aoci_"));
    if let Some(meant) = text::nearest(name.trim_start_matches("aoci_"), known) {
        message += &format!("; did you mean aoci_{meant}?");
    }
    Err(Error::usage(Status::UnknownTool, message).next(Next::driver(["tools"])))
}

/// Fails if the step names a tool or an argument that this server does not have.
pub fn check_names(tools: &[Tool], step: &Step) -> Result<()> {
    let tool = find(tools, &step.tool)?;
    let Some((path, meant)) =
        unknown_key(&tool.input_schema, &Value::Object(step.args.clone()), "")
    else {
        return Ok(());
    };
    let hint = meant
        .map(|meant| format!("; did you mean {meant}?"))
        .unwrap_or_default();
    Err(Error::usage(
        Status::UnknownArgument,
        format!("{} has no argument {path}{hint}", tool.name),
    )
    .next(Next::driver(["tools", &tool.name])))
}

/// The path of the first key that `schema` does not allow, and the nearest that it does.
fn unknown_key<'a>(
    schema: &'a Value,
    value: &Value,
    at: &str,
) -> Option<(String, Option<&'a str>)> {
    match value {
        Value::Array(items) => {
            let schema = items_of(schema)?;
            items
                .iter()
                .enumerate()
                .find_map(|(index, item)| unknown_key(schema, item, &format!("{at}{index}.")))
        }
        Value::Object(fields) if !fields.contains_key(reference::KEY) => {
            let known = properties(schema);
            let forbids_others = forms(schema)
                .iter()
                .any(|form| form["additionalProperties"] == false);
            for (key, field) in fields {
                if let Some((_, schema)) = known.iter().find(|(name, _)| name == key) {
                    let nested = unknown_key(schema, field, &format!("{at}{key}."));
                    if nested.is_some() {
                        return nested;
                    }
                } else if forbids_others {
                    let meant = text::nearest(key, known.iter().map(|(name, _)| *name));
                    return Some((format!("{at}{key}"), meant));
                }
            }
            None
        }
        _ => None,
    }
}

/// A schema and its alternatives. From rc14 a nullable argument is an `anyOf`.
fn forms(schema: &Value) -> Vec<&Value> {
    let alternatives = ["anyOf", "oneOf"]
        .into_iter()
        .filter_map(|key| schema[key].as_array())
        .flatten();
    std::iter::once(schema)
        .chain(alternatives.flat_map(forms))
        .collect()
}

fn items_of(schema: &Value) -> Option<&Value> {
    forms(schema).into_iter().find_map(|form| form.get("items"))
}

/// The named members of an object's schema, each once.
pub fn properties(schema: &Value) -> Vec<(&str, &Value)> {
    let mut found: Vec<(&str, &Value)> = Vec::new();
    for (name, member) in forms(schema)
        .into_iter()
        .filter_map(|form| form["properties"].as_object())
        .flatten()
    {
        if !found.iter().any(|(known, _)| known == name) {
            found.push((name, member));
        }
    }
    found
}

pub fn is_required(schema: &Value, name: &str) -> bool {
    schema["required"]
        .as_array()
        .is_some_and(|required| required.iter().any(|known| known == name))
}

/// One line for each argument, with its members indented below it.
pub fn describe(schema: &Value, depth: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, member) in properties(schema) {
        let required = if is_required(schema, name) {
            ", required"
        } else {
            ""
        };
        let about = forms(member)
            .into_iter()
            .find_map(|form| form["description"].as_str());
        let about = about.map(|about| format!(": {about}")).unwrap_or_default();
        let line = format!(
            "{}{name} ({}{required}){about}",
            "  ".repeat(depth),
            kind(member)
        );
        lines.push(line);
        lines.extend(describe(items_of(member).unwrap_or(member), depth + 1));
    }
    lines
}

/// `string`, `list of string`, `all | code`.
fn kind(schema: &Value) -> String {
    if let Some(items) = items_of(schema) {
        return format!("list of {}", kind(items));
    }
    let mut words: Vec<&str> = Vec::new();
    for form in forms(schema) {
        let named = form
            .get("enum")
            .or(form.get("const"))
            .unwrap_or(&form["type"]);
        let named = named
            .as_array()
            .map_or(std::slice::from_ref(named), Vec::as_slice);
        words.extend(
            named
                .iter()
                .filter_map(Value::as_str)
                .filter(|word| *word != "null"),
        );
    }
    words.dedup();
    if words.is_empty() {
        "any".into()
    } else {
        words.join(" | ")
    }
}
