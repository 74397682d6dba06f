//! JSON as Go writes it.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::error::{Error, Result};
use super::status::Status;

/// Reads aoci's JSON into one of our types. `what` names the reply in the error.
pub fn typed<T: DeserializeOwned>(mut value: Value, what: &str) -> Result<T> {
    // Go writes an empty list as `null`, which serde would not take for a missing field.
    drop_members(&mut value, Value::is_null);
    serde_json::from_value(value).map_err(|cause| {
        Error::unusable(
            Status::BadReply,
            format!("cannot understand aoci's {what}: {cause}"),
        )
    })
}

/// The longest JSON object in `printed`. A launcher may print before and after aoci, even on the same line.
pub fn find_object(printed: &str) -> Option<&str> {
    let mut objects = Vec::new();
    let mut rest = printed;
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        if let Some(Ok(_)) = values.next() {
            let (object, after) = rest.split_at(values.byte_offset());
            objects.push(object);
            rest = after;
        } else {
            rest = &rest[1..];
        }
    }
    objects.into_iter().max_by_key(|object| object.len())
}

/// Takes out each member that is an empty string, at any depth, so that serde reads it as absent.
pub fn drop_empty_strings(value: &mut Value) {
    drop_members(value, |member| member == "");
}

fn drop_members(value: &mut Value, is_absent: fn(&Value) -> bool) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !is_absent(member));
            for member in members.values_mut() {
                drop_members(member, is_absent);
            }
        }
        Value::Array(items) => {
            for item in items {
                drop_members(item, is_absent);
            }
        }
        _ => {}
    }
}
