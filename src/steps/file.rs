//! Step files, and the four that are built in.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reference;
use super::step::{Step, tool_name};
use crate::base::{Error, Result, Status, input, text};

const KEYS: [&str; 5] = ["tool", "args", "id", "follow", "comment"];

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
        let unknown = keys.keys().find(|key| !KEYS.contains(&key.as_str()));
        if strict && let Some(key) = unknown {
            let meant = match text::nearest(key, KEYS) {
                Some(known) => format!("did you mean {known}?"),
                None => format!("a step has {}", KEYS.join(", ")),
            };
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

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Read,
    Overview,
    Maintain,
    Optimize,
}

impl Preset {
    pub fn steps(self) -> Result<Vec<Step>> {
        let text = match self {
            Self::Read => include_str!("../../presets/read.json"),
            Self::Overview => include_str!("../../presets/overview.json"),
            Self::Maintain => include_str!("../../presets/maintain.json"),
            Self::Optimize => include_str!("../../presets/optimize.json"),
        };
        parse(text, &self.to_string(), true)
    }
}
