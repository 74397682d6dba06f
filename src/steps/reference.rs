//! `{"$from": "STEP.FIELD.0.FIELD"}`: an argument that takes its value from an earlier step's reply.
//!
//! It is an object, not a pattern inside text, so that no entry can be mistaken for one.

use serde_json::Value;

use super::arguments::Arguments;
use super::step::Step;
use crate::base::text;

pub const KEY: &str = "$from";

/// Fails unless every reference in `args` names one of the `earlier` steps.
pub fn check(args: &Arguments, earlier: &[Step]) -> Result<(), String> {
    replace(args, &|path| source(path, earlier).map(|_| Value::Null)).map(drop)
}

/// `args` with its references filled in. `replies` holds the fields of each of the `earlier` steps.
pub fn resolve(args: &Arguments, earlier: &[Step], replies: &[Value]) -> Result<Value, String> {
    replace(args, &|path| {
        let mut value = &replies[source(path, earlier)?];
        for field in path.split('.').skip(1) {
            value = member(value, field).ok_or_else(|| no_such_field(path, field, value))?;
        }
        Ok(value.clone())
    })
}

/// An object's member by its name, or a list's item by its number.
fn member<'a>(value: &'a Value, field: &str) -> Option<&'a Value> {
    match value {
        Value::Array(items) => items.get(field.parse::<usize>().ok()?),
        _ => value.get(field),
    }
}

fn no_such_field(path: &str, field: &str, parent: &Value) -> String {
    let mut message = format!("wants {path}, but the reply has no {field} there");
    if let Some(object) = parent.as_object()
        && let Some(meant) = text::nearest(field, object.keys().map(String::as_str))
    {
        message += &format!("; did you mean {meant}?");
    }
    message
}

/// The index of the step that `path` starts with, which it names by id or by number.
fn source(path: &str, earlier: &[Step]) -> Result<usize, String> {
    let name = path.split('.').next().unwrap_or(path);
    if let Some(index) = earlier
        .iter()
        .position(|step| step.id.as_deref() == Some(name))
    {
        return Ok(index);
    }
    match name.parse::<usize>() {
        Ok(number) if (1..=earlier.len()).contains(&number) => Ok(number - 1),
        _ => Err(format!(
            "wants {path}, but no earlier step has the id or number {name}"
        )),
    }
}

type LookUp<'a> = &'a dyn Fn(&str) -> Result<Value, String>;

fn replace(object: &Arguments, look_up: LookUp) -> Result<Value, String> {
    match object.get(KEY) {
        Some(Value::String(path)) if object.len() == 1 => look_up(path),
        Some(_) => Err(format!(
            r#"has a {KEY} that is not of the form {{"{KEY}": "STEP.FIELD"}}"#
        )),
        None => object
            .iter()
            .map(|(key, value)| Ok((key, replace_within(value, look_up)?)))
            .collect(),
    }
}

fn replace_within(value: &Value, look_up: LookUp) -> Result<Value, String> {
    match value {
        Value::Object(object) => replace(object, look_up),
        Value::Array(items) => items
            .iter()
            .map(|item| replace_within(item, look_up))
            .collect(),
        plain => Ok(plain.clone()),
    }
}
