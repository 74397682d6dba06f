//! One call of a tool.

use serde::Deserialize;

use super::arguments::Arguments;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Step {
    pub tool: String,
    #[serde(default)]
    pub args: Arguments,
    /// A name for later steps to take values from.
    pub id: Option<String>,
    /// Whether to call again with each `next_cursor`.
    #[serde(default)]
    pub follow: bool,
}

impl Step {
    pub fn new(tool: &str, args: Arguments) -> Self {
        Self {
            tool: tool_name(tool),
            args,
            ..Self::default()
        }
    }
}

/// A tool's full name. `aoci_` may be left off, and `-` may stand for `_`.
pub fn tool_name(typed: &str) -> String {
    let name = typed.trim().to_ascii_lowercase().replace('-', "_");
    if name.starts_with("aoci_") {
        name
    } else {
        format!("aoci_{name}")
    }
}
