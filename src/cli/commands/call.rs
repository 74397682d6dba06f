//! `call`: one tool.

use camino::Utf8PathBuf;

use crate::base::Result;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::calls;
use crate::steps::{Step, arguments};

/// Call one of aoci's tools
///
/// Exits 1 when the reply is a tool error, blocked, stopped or a refused update.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The tool; aoci_ may be left off
    tool: String,

    /// Its arguments: a JSON object, @FILE, or - for standard input
    #[arg(value_name = "JSON")]
    arguments: Vec<String>,

    /// Read the arguments from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "arguments")]
    args_file: Option<Utf8PathBuf>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let shell = ctx.settings.shell;
    let arguments = match &args.args_file {
        Some(file) => arguments::from_file(file, shell)?,
        None => arguments::from_words(&args.arguments, shell)?,
    };
    calls::report(ctx, &[Step::new(&args.tool, arguments)])
}
