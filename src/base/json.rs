//! JSON as Go writes it, and as format 1 of our own files spells an absent value.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::error::{Error, Result};
use super::status::Status;

/// Reads aoci's JSON into one of our types. `what` names the reply in the error.
pub fn typed<T: DeserializeOwned>(mut value: Value, what: &str) -> Result<T> {
    drop_nulls(&mut value);
    serde_json::from_value(value).map_err(|cause| {
        Error::unusable(
            Status::BadReply,
            format!("cannot understand aoci's {what}: {cause}"),
        )
    })
}

/// The longest JSON object in `printed` that starts a line. A launcher may print before and after aoci.
pub fn find_object(printed: &str) -> Option<&str> {
    let starts = printed
        .match_indices('{')
        .map(|(at, _)| printed.split_at(at));
    let mut objects = Vec::new();
    for (_, rest) in starts.filter(|(before, _)| before.is_empty() || before.ends_with('\n')) {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        if let Some(Ok(_)) = values.next() {
            objects.push(&rest[..values.byte_offset()]);
        }
    }
    objects.into_iter().max_by_key(|object| object.len())
}

/// Go writes an empty list as `null`, which serde would not take for a missing field.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// For `#[serde(with)]`: an optional value that is stored as text, which is empty when it is absent.
pub mod or_empty {
    use serde::de::IntoDeserializer;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &Option<impl Serialize>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(to),
            None => to.serialize_str(""),
        }
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        let text = Some(String::deserialize(from)?).filter(|text| !text.is_empty());
        text.map(|text| T::deserialize(text.into_deserializer()))
            .transpose()
    }
}
