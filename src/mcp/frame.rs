//! Parses one line from a server as a JSON-RPC message.

use serde_json::{Map, Value};

/// A longer line is a fault, so that a runaway server cannot exhaust memory.
pub const LIMIT_BYTES: u64 = 32 << 20;
/// How many opening braces of a line are tried as the start of a message.
const MOST_STARTS: usize = 8;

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
    let Some(mut message) = find_message(line) else {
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

/// The JSON-RPC message at the end of `line`.
///
/// A launcher may print something with no line end, such as the escape that sets a terminal's title. The server's
/// first message then shares its line with that text.
fn find_message(line: &[u8]) -> Option<Map<String, Value>> {
    let starts = (0..line.len()).filter(|at| line[*at] == b'{');
    for start in starts.take(MOST_STARTS) {
        if let Ok(Value::Object(message)) = serde_json::from_slice(&line[start..])
            && (start == 0 || message.contains_key("jsonrpc"))
        {
            return Some(message);
        }
    }
    None
}
