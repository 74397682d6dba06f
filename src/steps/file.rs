//! Step files, and the four that are built in.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::{Status, input, text};
use crate::steps::arguments::Arguments;
use crate::steps::reference;

const KEYS: [&str; 5] = ["tool", "args", "id", "follow", "comment"];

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

/// Reads a step file. Unless `strict`, a key that we do not know is ignored, as the mjs driver does.
pub fn parse(text: &str, name: &str, strict: bool) -> Result<Vec<Step>> {
    let bad = |problem: String| Error::usage(Status::BadSteps, format!("{name}: {problem}"));
    let items = match input::parse_json(text, name)? {
        Value::Array(items) if !items.is_empty() || !strict => items,
        // PowerShell's ConvertTo-Json unwraps a list of one.
        step @ Value::Object(_) => vec![step],
        _ => {
            return Err(bad(
                r#"steps are a list of at least one, such as [{"tool": "aoci_rules"}]"#.into(),
            ));
        }
    };
    let mut steps: Vec<Step> = Vec::new();
    for (number, item) in (1..).zip(items) {
        let bad = |problem: String| bad(format!("step {number} {problem}"));
        let Value::Object(mut keys) = item else {
            return Err(bad("is not an object".into()));
        };
        keys.retain(|_, value| !value.is_null());
        if let Some(key) = keys
            .keys()
            .find(|key| strict && !KEYS.contains(&key.as_str()))
        {
            let meant = text::nearest(key, KEYS)
                .map_or(format!("a step has {}", KEYS.join(", ")), |key| {
                    format!("did you mean {key}?")
                });
            return Err(bad(format!("has the unknown key {key}; {meant}")));
        }
        let step = Step::deserialize(Value::Object(keys))
            .map_err(|cause| bad(format!("has the wrong shape: {cause}")))?;
        if step.id.is_some() && steps.iter().any(|earlier| earlier.id == step.id) {
            return Err(bad("has the id of an earlier step".into()));
        }
        reference::check(&step.args, &steps).map_err(bad)?;
        steps.push(Step {
            tool: tool_name(&step.tool),
            ..step
        });
    }
    Ok(steps)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Read,
    Overview,
    Maintain,
    Optimize,
}

impl Preset {
    pub fn name(self) -> &'static str {
        self.file().0
    }

    pub fn steps(self) -> Result<Vec<Step>> {
        let (name, text) = self.file();
        parse(text, name, true)
    }

    fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Read => ("read", include_str!("../../presets/read.json")),
            Self::Overview => ("overview", include_str!("../../presets/overview.json")),
            Self::Maintain => ("maintain", include_str!("../../presets/maintain.json")),
            Self::Optimize => ("optimize", include_str!("../../presets/optimize.json")),
        }
    }
}
