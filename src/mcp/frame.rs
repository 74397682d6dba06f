//! Parses one line from a server as a JSON-RPC message.

use serde_json::Value;

/// A longer line is a fault, so that a runaway server cannot exhaust memory.
pub const LIMIT_BYTES: u64 = 32 << 20;

#[derive(Debug, PartialEq)]
pub enum Frame {
    Reply {
        id: Value,
        outcome: Result<Value, String>,
    },
    /// The server asks something. Its ids are its own, and may equal ours.
    Request { id: Value, method: String },
    /// A notification, or a line that is no JSON-RPC at all.
    Other,
}

pub fn parse(line: &[u8]) -> Frame {
    let Ok(Value::Object(mut message)) = serde_json::from_slice(line) else {
        return Frame::Other;
    };
    let Some(id) = message.remove("id") else {
        return Frame::Other;
    };
    match (
        message.remove("method"),
        message.remove("result"),
        message.remove("error"),
    ) {
        (Some(Value::String(method)), ..) => Frame::Request { id, method },
        (None, _, Some(error)) if !error.is_null() => {
            let text = error["message"]
                .as_str()
                .map_or_else(|| error.to_string(), str::to_owned);
            Frame::Reply {
                id,
                outcome: Err(text),
            }
        }
        (None, Some(result), _) => Frame::Reply {
            id,
            outcome: Ok(result),
        },
        _ => Frame::Other,
    }
}
