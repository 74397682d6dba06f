//! `tools`: what the server offers.

use crate::aoci::Tool;
use crate::base::{Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::steps::{self, schema};

/// List aoci's tools, or describe one tool's arguments
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The tool; aoci_ may be left off
    name: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let mut server = ctx.server()?;
    let tools = server.tools()?;
    let Some(name) = args.name else {
        let headline = format!(
            "{}; `tools NAME` describes one, and * marks a required argument",
            text::count(tools.len(), "tool")
        );
        return Ok(Report::done(Status::Ok, headline)
            .lines(tools.iter().flat_map(summary))
            .field("tools", tools));
    };
    let tool = schema::find(tools, &steps::tool_name(&name))?;
    let arguments = text::count(schema::properties(&tool.input_schema).len(), "argument");
    Ok(
        Report::done(Status::Ok, format!("{}: {arguments}", tool.name))
            .block(&tool.description)
            .lines(schema::describe(&tool.input_schema, 1))
            .field("tools", [tool]),
    )
}

/// The name with the arguments, and the description's first sentence.
fn summary(tool: &Tool) -> [String; 2] {
    let schema = &tool.input_schema;
    let mark = |name: &str| {
        if schema::is_required(schema, name) {
            format!("{name}*")
        } else {
            name.to_owned()
        }
    };
    let names: Vec<_> = schema::properties(schema)
        .into_iter()
        .map(|(name, _)| mark(name))
        .collect();
    let sentence = tool
        .description
        .split(". ")
        .flat_map(|part| part.split(['。', '\n']))
        .next()
        .unwrap_or_default();
    [
        format!("{}({})", tool.name, names.join(", ")),
        format!("  {}", sentence.trim_end_matches('.')),
    ]
}
