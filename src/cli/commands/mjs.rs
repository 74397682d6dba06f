//! The command line of dsh-aoci's `aoci-mcp-driver.mjs`, as a drop-in: the same calls and the same output, unpaged.

use std::borrow::Cow;
use std::ffi::OsString;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use crate::base::{Error, Exit, Next, Result, Status, files, input};
use crate::cli::console;
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::calls;
use crate::steps::{self, Preset, Step, arguments};
use crate::store::tmp;

const FLAGS: [&str; 7] = [
    "--tool",
    "--args",
    "--args-file",
    "--steps",
    "--preset",
    "--out-dir",
    "--clean",
];
/// The flags that take no value, of this form and of every command.
const SWITCHES: [&str; 5] = ["--clean", "--json", "--read-only", "--help", "--version"];

/// The mjs driver's form. A preset beats steps, and steps beat a tool
#[derive(Debug, clap::Args)]
#[command(override_usage = "aoci-driver [OPTIONS] [aoci_TOOL [JSON | @FILE]]")]
pub struct Args {
    /// The tool, and its arguments as JSON or @FILE
    words: Vec<String>,

    /// The tool to call
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,

    /// Its arguments, as JSON or @FILE
    #[arg(long = "args", value_name = "JSON", overrides_with = "args_file")]
    arguments: Option<String>,

    /// Read its arguments from this file
    #[arg(long, value_name = "FILE")]
    args_file: Option<Utf8PathBuf>,

    /// Run this list of calls
    #[arg(long, value_name = "FILE")]
    steps: Option<Utf8PathBuf>,

    /// Run this built-in list, without following any cursor
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,

    /// Where each reply is saved [default: tmp in the state folder]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<Utf8PathBuf>,

    /// After a run that succeeds, delete the saved replies in that folder
    #[arg(long)]
    clean: bool,
}

/// Puts `mjs` before a command line of that form.
pub fn translate(argv: &[OsString], is_command: fn(&str) -> bool) -> Vec<OsString> {
    let words: Vec<_> = argv
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy())
        .collect();
    let is_mjs_flag = |word: &str| FLAGS.contains(&word.split('=').next().unwrap_or_default());
    let is_mjs = match first_positional(&words) {
        Some(word) if word == "help" || is_command(word) => false,
        Some(word) if word.starts_with("aoci_") => true,
        _ => words.iter().any(|word| is_mjs_flag(word)),
    };
    let mut argv = argv.to_vec();
    if is_mjs {
        argv.insert(1, "mjs".into());
    }
    argv
}

/// The first word that is neither a flag nor a flag's value.
fn first_positional<'a>(words: &'a [Cow<str>]) -> Option<&'a str> {
    let mut is_value = false;
    for word in words {
        if !is_value && !word.starts_with('-') {
            return Some(word);
        }
        is_value = word.starts_with("--") && !word.contains('=') && !SWITCHES.contains(&&**word);
    }
    None
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let steps = args.steps(ctx)?;
    let out_dir = args.out_dir(ctx)?;
    let mut results = Vec::new();
    let mut failure = None;
    let outcome = steps::run(ctx.audited()?, &ctx.write_lock()?, &steps, |_, reply| {
        let tool = &reply.tool;
        let text = &reply.text;
        let saved = out_dir
            .as_ref()
            .map(|dir| tmp::create(dir, |ms| format!("{ms}-{tool}.json"), text))
            .transpose();
        // A reply that could not be saved is still printed, before that error ends the run.
        let file = match &saved {
            Ok(Some((_, file))) => Some(file),
            _ => None,
        };
        if ctx.flags.json {
            results.push(json!({"tool": tool, "saved": file, "text": text}));
        } else {
            let file = file.map_or("nowhere", |file| file.as_str());
            let head = format!("=== {tool} (saved: {file}) ===\n");
            console::print(&mut std::io::stdout(), &[&head, text, "\n"], Exit::Done);
        }
        failure = reply
            .failure()
            .map(|status| (status, calls::outcome_of(&reply)));
        Ok(saved.map(drop)?)
    });
    let report = match (outcome, failure) {
        (Err(error), _)
            if matches!(
                error.status,
                Status::RpcError | Status::UnknownTool | Status::UnknownArgument
            ) =>
        {
            Report::no(error.status, format!("MCP error: {}", error.message))
        }
        (Err(error), _) => return Err(error),
        (Ok(()), Some((status, headline))) => Report::no(status, headline),
        (Ok(()), None) => {
            if args.clean
                && let Some(dir) = &out_dir
            {
                remove_replies(dir)?;
            }
            return Ok(Report::done(Status::Ok, "done")
                .field("steps", results)
                .raw(String::new()));
        }
    };
    if !ctx.flags.json {
        ctx.console.complain(&report.headline);
    }
    Ok(report.field("steps", results).raw(String::new()))
}

impl Args {
    /// Where replies are saved. It is checked before any call, so that no write goes unreported.
    fn out_dir(&self, ctx: &Context) -> Result<Option<Utf8PathBuf>> {
        let state_root = ctx.state_root()?;
        if let Some(dir) = &self.out_dir {
            if !files::writable(dir) {
                let message = format!("cannot write in the --out-dir {dir}");
                return Err(Error::unusable(Status::IoError, message));
            }
            return Ok(Some(dir.clone()));
        }
        let Some(root) = state_root else {
            return Ok(None);
        };
        tmp::sweep_if_due(root);
        Ok(Some(tmp::dir(root)))
    }

    fn steps(&self, ctx: &Context) -> Result<Vec<Step>> {
        if let Some(preset) = self.preset {
            let does = match preset {
                Preset::Read | Preset::Overview => {
                    "stops at the first chunk; for the whole index, run"
                }
                Preset::Maintain | Preset::Optimize => {
                    "prints aoci's own reply; for a work order, run"
                }
            };
            let better = Next::driver(["preset"]).word(preset);
            ctx.console.note(format!("--preset {does} "), better);
            let mut steps = preset.steps()?;
            for step in &mut steps {
                step.follow = false;
            }
            return Ok(steps);
        }
        let shell = ctx.settings.shell;
        if let Some(file) = &self.steps {
            return steps::parse(
                &input::read_authored(file, shell)?,
                input::name(file),
                false,
            );
        }
        let (named, words) = match self.words.split_first() {
            Some((first, rest)) if !first.trim_start().starts_with(['{', '@']) => {
                (Some(first), rest)
            }
            _ => (None, &self.words[..]),
        };
        let Some(tool) = self.tool.as_ref().or(named) else {
            let error = Error::usage(
                Status::BadUsage,
                "give --tool, --steps or --preset, or a tool's name",
            );
            return Err(error.next(Next::driver([if self.clean { "clean" } else { "--help" }])));
        };
        let arguments = match (
            &self.args_file,
            self.arguments.as_ref().filter(|text| *text != "{}"),
        ) {
            (Some(file), _) => arguments::from_file(file, shell)?,
            (None, Some(text)) => arguments::from_words(std::slice::from_ref(text), shell)?,
            (None, None) => arguments::from_words(words, shell)?,
        };
        Ok(vec![Step::new(tool, arguments)])
    }
}

fn remove_replies(dir: &Utf8Path) -> Result<()> {
    for name in files::names_in(dir) {
        let path = dir.join(&name);
        let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
        if is_file && tmp::is_reply(&name) {
            files::remove_if_present(&path)?;
        }
    }
    Ok(())
}
