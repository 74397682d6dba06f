//! `brief`: the entries for one task, within a budget.

use crate::base::{Error, Result, Status, input, text};
use crate::brief::{self, Brief, Catalog, END_BYTES, Task, TooSmall};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::hits;
use crate::index::{ObjectId, TOKEN_BYTES};
use crate::store::Guarded;

/// Print the entries that matter for a task, within a budget
///
/// They are whole, best first, and read from the files without aoci. A brief is not a load, and proves nothing.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What you are about to do, with any names, paths or error text; - reads it from standard input
    #[arg(value_name = "TASK", allow_hyphen_values = true)]
    task: String,

    /// The rest of a task that was typed without quotes
    #[arg(hide = true)]
    more: Vec<String>,

    /// Put this file or table first, then those that it names and that name it; may be repeated
    #[arg(long = "file", value_name = "PATH")]
    files: Vec<String>,

    /// The most text that is printed, at three bytes a token
    #[arg(long, value_name = "TOKENS", default_value_t = 4000)]
    budget: usize,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    if args.task.starts_with("--") && !args.task.contains(' ') && !args.more.is_empty() {
        let message = format!(
            "brief has no flag {}; put a task that starts so in quotes",
            args.task
        );
        return Err(Error::usage(Status::BadInput, message));
    }
    let tree = Guarded::new(ctx.indexed()?);
    let mut task = [vec![args.task], args.more].concat().join(" ");
    if task == "-" {
        task = input::read("-".into())?;
    }
    let task = Task::new(&task)?;
    if task.is_cut {
        let bytes = text::thousands(END_BYTES);
        ctx.note(format!(
            "only the first and the last {bytes} bytes of the task were read"
        ));
    }
    let catalog = hits::catalog(ctx, &tree)?;
    let mut given = Vec::new();
    for typed in &args.files {
        given.push(resolve_file(&catalog, typed)?);
    }

    // The budget covers the whole output, so the lines around the entries are taken off first.
    let total = catalog.entries().ids().len();
    let mut overhead = headline(total, total).len() + 1 + ctx.console.noted_bytes();
    if catalog.lacks_baseline() {
        overhead += hits::no_baseline_bytes(ctx);
    }
    let budget_bytes = args.budget.saturating_mul(TOKEN_BYTES);
    let room = budget_bytes.saturating_sub(overhead);
    let Brief { hits, unlisted } = brief::brief(&catalog, &task, &given, room)
        .map_err(|TooSmall(needed)| too_small(args.budget, overhead + needed))?;
    if budget_bytes < overhead {
        return Err(too_small(args.budget, overhead));
    }
    let report = match hits.len() {
        0 if !unlisted.is_empty() => Report::done(Status::NoMatch, "no entry matches the task"),
        0 => Report::done(
            Status::NoMatch,
            "no entry matches the task; name a file or an identifier",
        ),
        count => Report::done(Status::Brief, headline(count, total)),
    };
    Ok(hits::list(report.field("total", total), &hits)
        .lines(unlisted.iter().map(|id| format!("no entry: {id}")))
        .field("no_entry", unlisted))
}

fn headline(shown: usize, total: usize) -> String {
    let shown = text::thousands(shown);
    let total = text::count(total, "entry");
    format!("brief: {shown} of {total} for this task, from the files; this is not a load")
}

fn too_small(budget: usize, needed_bytes: usize) -> Error {
    let least = needed_bytes.div_ceil(TOKEN_BYTES);
    let message = format!(
        "a budget of {} has no room for the best entry",
        text::count(budget, "token")
    );
    Error::usage(Status::BudgetTooSmall, message).detail(format!("Give --budget {least} or more."))
}

/// The file or table that a `--file` argument names. It must be in the work tree or in the index.
fn resolve_file(catalog: &Catalog, typed: &str) -> Result<ObjectId> {
    let repo = &catalog.tree.repo;
    let entries = catalog.entries();
    let id = repo.argument(typed)?;
    if repo.has(&id) || entries.within(&id).next().is_some() {
        return Ok(id);
    }
    let mut message = format!("there is no file or table {id}");
    if let Some(meant) = text::nearest(&id, entries.ids().map(|known| &**known)) {
        message += &format!("; did you mean {meant}?");
    }
    Err(Error::usage(Status::BadPath, message))
}
