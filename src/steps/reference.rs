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
        let found =
            path.split('.')
                .skip(1)
                .try_fold(&replies[source(path, earlier)?], |value, field| {
                    let inner = value
                        .get(field)
                        .or_else(|| value.get(field.parse::<usize>().ok()?));
                    inner.ok_or_else(|| {
                        let keys = value
                            .as_object()
                            .into_iter()
                            .flatten()
                            .map(|(key, _)| key.as_str());
                        let meant =
                            text::nearest(field, keys).map(|key| format!("; did you mean {key}?"));
                        format!(
                            "wants {path}, but the reply has no {field} there{}",
                            meant.unwrap_or_default()
                        )
                    })
                });
        found.cloned()
    })
}

/// Which step `path` starts with, by its id or its number.
fn source(path: &str, earlier: &[Step]) -> Result<usize, String> {
    let name = path.split('.').next().unwrap_or(path);
    let by_number = || {
        name.parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|index| *index < earlier.len())
    };
    let by_id = earlier
        .iter()
        .position(|step| step.id.as_deref() == Some(name));
    by_id
        .or_else(by_number)
        .ok_or_else(|| format!("wants {path}, but no earlier step has the id or number {name}"))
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
