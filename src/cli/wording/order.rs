//! A work order as text, and the faults of a reply.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::contract;
use super::rows::{self, headline, needs};
use crate::base::pages::Room;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::{Entry, Fault, Need, ObjectId};
use crate::maintain::order::{Order, Worklist};
use crate::maintain::reply::{Accepted, Remark};
use crate::maintain::{Move, Occasion, Row, Sheet};
use crate::store::workspace::UNUSED;

/// Room for the first line and a few notes.
const FRAME_BYTES: usize = 700;

/// `done` leads the first line: what this command has written, if anything.
pub fn report(ctx: &Context, sheet: Sheet, done: &str) -> Report {
    let Sheet {
        order,
        occasion,
        briefing,
        mut rows,
        moves,
        next,
    } = sheet;
    let work = &order.work;
    let opening = match &briefing {
        Some(briefing) => contract::opening(briefing, work),
        None => String::new(),
    };
    let room = Room::within(
        ctx.settings.max_bytes.filter(|_| !ctx.flags.json),
        FRAME_BYTES + opening.len() + ctx.spell(&next).len(),
    );
    // A batch or a share has to be answered whole, so all of it is printed.
    let unprinted = rows::fit(&mut rows, &moves, room, work.is_batch() || order.is_share);
    let later = work.later.saturating_sub(printed_early(&rows, work)) + unprinted;

    let all_open = format!("{done}{}", headline(&rows, &moves, later));
    // A refused file is named with its fault, so its row would only repeat that.
    if let Occasion::Refused { faults, .. } | Occasion::Objected(faults) = &occasion {
        let refused: BTreeSet<&ObjectId> = faults.iter().flat_map(|remark| &remark.path).collect();
        rows.retain(|row| !refused.contains(&row.task.path));
    }
    let is_refusal = matches!(occasion, Occasion::Refused { .. });
    let printed = headline(&rows, &moves, 0);
    let mut report = begin(occasion, &order, all_open, &printed);
    if is_refusal && !rows.is_empty() {
        report = report.line(format!("Also open: {printed}"));
    }
    if work.other_files() > 0 {
        let files = text::count(work.other_files(), "other file");
        report = report.line(format!("This order leaves out {files} with drift."));
    }
    report.body += &opening;
    // These take most of the memory of a large order.
    if ctx.flags.json {
        let items: Vec<Value> = rows.iter().map(row_json).collect();
        let moved: Vec<Value> = moves.iter().map(move_json).collect();
        report = report.field("items", items).field("moves", moved);
    }
    report
        .lines(rows::text(&rows, &moves))
        .field("order", order.number)
        .field("later", later)
        .field("other_files", work.other_files())
        .next(next)
}

/// How many of `rows` are entries from beyond the batch. They are printed now, so they no longer count as later.
fn printed_early(rows: &[Row], work: &Worklist) -> usize {
    let own: BTreeSet<&ObjectId> = work.tasks.iter().map(|task| &task.path).collect();
    let is_early = |row: &&Row| row.task.need.takes_entry() && !own.contains(&row.task.path);
    rows.iter().filter(is_early).count()
}

/// The first lines, which say why the order is shown. `all_open` sums up all its work, and `printed` the rows below.
fn begin(occasion: Occasion, order: &Order, all_open: String, printed: &str) -> Report {
    let work = &order.work;
    match occasion {
        Occasion::Asked if work.has(Need::Review) => {
            let left = text::count(work.tasks.len() + work.later, "entry");
            let pass = format!(
                "This pass has {left} left, and stays open until each is kept or rewritten."
            );
            Report::done(Status::WorkOrder, all_open).line(pass)
        }
        Occasion::Asked | Occasion::Following => Report::done(Status::WorkOrder, all_open),
        Occasion::Incomplete(saved) => {
            Report::done(Status::WorkOrder, format!("{saved} saved; still {printed}"))
        }
        Occasion::Share(saved) => {
            let unclaimed = text::thousands(work.later);
            let headline = format!("{}{printed}, {unclaimed} unclaimed", saved_lead(saved));
            Report::done(Status::WorkOrder, headline).field("agent", &order.agent)
        }
        Occasion::Refused {
            faults,
            refused,
            saved,
        } => {
            let mut headline = format!("refused: {}", text::count(refused, "line"));
            if saved > 0 {
                let saved = text::thousands(saved);
                headline += &format!("; {saved} saved, to be left out of the next reply");
            }
            refusal(headline, &faults).line(format!("The refused text is kept in {UNUSED}."))
        }
        Occasion::Objected(faults) => {
            let files = faults.chunk_by(|a, b| a.path == b.path).count();
            let lines = text::count(files, "line");
            refusal(format!("refused by aoci: {lines}; {all_open}"), &faults)
        }
    }
}

fn row_json(row: &Row) -> Value {
    let task = &row.task;
    let existing = row.entry.as_ref().map(Entry::to_string);
    let referrers = row.referrers.iter();
    let named_by: Vec<String> = referrers.map(|(id, entry)| entry.with_path(id)).collect();
    json!({
        "path": task.path,
        "need": task.need,
        "lines": task.lines,
        "existing_entry": existing.unwrap_or_default(),
        "about": task.about,
        "moved_from": row.moved_from,
        "whitespace_only": row.is_whitespace_only(),
        "sides": row.question.as_ref().map(|question| &question.sides),
        "diff": row.diff.as_ref().map(|diff| &diff.text),
        "named_by": named_by,
    })
}

fn move_json(moved: &Move) -> Value {
    let group = &moved.group;
    json!({
        "old": group.old,
        "new": group.new,
        "files": group.files.len(),
        "named_by": moved.referrers,
    })
}

pub fn saved_lead(saved: usize) -> String {
    if saved > 0 {
        format!("{saved} saved; ")
    } else {
        String::new()
    }
}

/// Exit 1, with a line for each fault.
pub fn refusal(headline: String, faults: &[Remark]) -> Report {
    let line = |remark: &Remark| format!("{}: {}", place(remark), needs(&remark.fault));
    Report::no(Status::Refused, headline)
        .lines(faults.iter().map(line))
        .field("faults", faults)
}

pub fn warnings(accepted: &Accepted) -> Vec<String> {
    let mut lines: Vec<_> = accepted.warnings.iter().map(warning).collect();
    // Only a remark on prose has no path.
    let is_about_prose = |remark: &&Remark| remark.path.is_none();
    let more = accepted.ignored.len() - accepted.warnings.iter().filter(is_about_prose).count();
    if more > 0 {
        lines.push(format!(
            "{} more ignored as prose",
            text::count(more, "line")
        ));
    }
    lines
}

/// Worded so that nobody takes it for a refusal and sends the line again.
fn warning(remark: &Remark) -> String {
    let place = place(remark);
    let Fault {
        field,
        actual,
        limit,
    } = &remark.fault;
    format!("{place}: {field}: {actual}; expected {limit} (only a warning)")
}

fn place(remark: &Remark) -> String {
    let mut parts = Vec::from_iter(remark.line.map(|number| format!("line {number}")));
    parts.extend(remark.path.iter().map(|path| path.to_string()));
    parts.join(", ")
}
