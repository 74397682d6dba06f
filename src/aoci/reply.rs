//! What a tool answered, and whether that is a no.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::{Error, Result, Status, json};

#[derive(Clone, Debug)]
pub struct Reply {
    pub tool: String,
    /// All text blocks, joined with nothing between.
    pub text: String,
    pub is_error: bool,
}

impl Reply {
    pub fn new(tool: &str, result: Value) -> Self {
        let blocks = result["content"].as_array().into_iter().flatten();
        let text = blocks.filter_map(|block| block["text"].as_str()).collect();
        Self {
            tool: tool.to_owned(),
            text,
            is_error: result["isError"] == true,
        }
    }

    /// The reply's data: its JSON, the JSON line before a chunk, or its `key: value` lines.
    pub fn fields(&self) -> Value {
        if let Some(Ok(object @ Value::Object(_))) = serde_json::Deserializer::from_str(&self.text)
            .into_iter()
            .next()
        {
            return object;
        }
        // Only what precedes the body, so that no entry can pass for a field.
        let head = self
            .text
            .lines()
            .take_while(|line| !line.starts_with("<<<AOCI_"));
        let is_key = |key: &str| {
            !key.is_empty()
                && key
                    .bytes()
                    .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
        };
        head.filter_map(|line| line.split_once(':'))
            .filter(|(key, _)| is_key(key))
            .map(|(key, value)| (key, scalar(value.trim())))
            .collect()
    }

    /// Whether it may hold text of the index, as opposed to aoci's own words.
    pub fn may_hold_entries(&self) -> bool {
        let tools = [
            "overview",
            "header",
            "search",
            "get_entries",
            "maintain",
            "update_entry",
            "remove_entry",
        ];
        !self.is_error && tools.contains(&self.tool.trim_start_matches("aoci_"))
    }

    pub fn next_cursor(&self) -> Option<String> {
        let cursor = self.fields()["next_cursor"].as_str()?.to_owned();
        (!cursor.is_empty()).then_some(cursor)
    }

    /// Why the reply is a no, if it is one.
    pub fn failure(&self) -> Option<Status> {
        if self.is_error {
            return Some(Status::ToolError);
        }
        let fields = self.fields();
        let is = |key: &str, word: &str| fields[key] == word;
        [
            (
                Status::Blocked,
                is("result", "blocked") || is("delivery_mode", "blocked"),
            ),
            (Status::CapacityStop, is("delivery_mode", "capacity_stop")),
            (Status::Stopped, is("status", "stopped")),
            // From Maintain the same status only means that there is work.
            (
                Status::Refused,
                is("status", "repair_required") && self.tool != "aoci_maintain",
            ),
        ]
        .into_iter()
        .find_map(|(word, holds)| holds.then_some(word))
    }

    /// The reply, unless it is a tool error.
    pub fn ok(self) -> Result<Self> {
        if !self.is_error {
            return Ok(self);
        }
        let (first, rest) = self
            .text
            .trim()
            .split_once('\n')
            .unwrap_or((self.text.trim(), ""));
        Err(Error::no(Status::ToolError, format!("{} failed: {first}", self.tool)).detail(rest))
    }

    /// A JSON reply as one of our types.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        let Self { tool, text, .. } = self.ok()?;
        let not_json = |_| {
            Error::unusable(
                Status::BadReply,
                format!("aoci's reply to {tool} is not JSON"),
            )
            .detail(excerpt(&text))
        };
        json::typed(
            serde_json::from_str(&text).map_err(not_json)?,
            &format!("reply to {tool}"),
        )
    }
}

/// A count or a switch with the type that it has in JSON replies, and anything else as text.
fn scalar(text: &str) -> Value {
    let count = text
        .parse::<u32>()
        .ok()
        .filter(|count| count.to_string() == text)
        .map(Value::from);
    count
        .or_else(|| text.parse::<bool>().ok().map(Value::from))
        .unwrap_or_else(|| text.into())
}

/// The start of something long, for an error message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(600).collect()
}
