//! A work order as text, and the faults of a reply.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::contract;
use super::rows::{self, headline, needs};
use crate::base::pages::Room;
use crate::base::{Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::index::{Entry, Fault, Need};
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
    let opening = briefing
        .as_ref()
        .map(|briefing| contract::add(Report::done(Status::WorkOrder, ""), briefing, work).body)
        .unwrap_or_default();
    let room = Room::within(
        ctx.settings.max_bytes.filter(|_| !ctx.flags.json),
        FRAME_BYTES + opening.len() + ctx.spell(&next).len(),
    );
    // A batch or a share has to be answered whole, so all of it is printed.
    let unprinted = rows::fit(&mut rows, &moves, room, work.is_batch() || order.is_share);
    let own = BTreeSet::from_iter(work.tasks.iter().map(|task| &task.path));
    // Rows from beyond the batch are printed now, so they are no longer "later".
    let printed_early = rows
        .iter()
        .filter(|row| row.task.need.takes_entry() && !own.contains(&row.task.path))
        .count();
    let later = work.later.saturating_sub(printed_early) + unprinted;
    let all_open = headline(&rows, &moves, later);
    if let Occasion::Refused { faults, .. } | Occasion::Objected(faults) = &occasion {
        rows.retain(|row| {
            faults
                .iter()
                .all(|fault| fault.path.as_ref() != Some(&row.task.path))
        });
    }
    let open = headline(&rows, &moves, 0);
    let to_do = |first_line| Report::done(Status::WorkOrder, first_line);
    let mut report = match occasion {
        Occasion::Asked if work.has(Need::Review) => {
            let size = text::count(work.tasks.len() + work.later, "entry");
            let pass = format!(
                "This pass has {size} left, and stays open until each is kept or rewritten."
            );
            to_do(format!("{done}{all_open}")).line(pass)
        }
        Occasion::Asked | Occasion::Following => to_do(format!("{done}{all_open}")),
        Occasion::Incomplete(saved) => to_do(format!("{saved} saved; still {open}")),
        Occasion::Share(saved) => {
            let first_line = format!(
                "{}{open}, {} unclaimed",
                saved_lead(saved),
                text::thousands(work.later)
            );
            to_do(first_line).field("agent", &order.agent)
        }
        Occasion::Refused {
            faults,
            refused,
            saved,
        } => {
            let mut first_line = format!("refused: {}", text::count(refused, "line"));
            if saved > 0 {
                first_line += &format!(
                    "; {} saved, to be left out of the next reply",
                    text::thousands(saved)
                );
            }
            refusal(first_line, &faults)
                .line(format!("The refused text is kept in {UNUSED}."))
                .lines((!rows.is_empty()).then(|| format!("Also open: {open}")))
        }
        Occasion::Objected(faults) => {
            let lines = text::count(faults.chunk_by(|a, b| a.path == b.path).count(), "line");
            refusal(
                format!("refused by aoci: {lines}; {done}{all_open}"),
                &faults,
            )
        }
    };
    if work.other_files() > 0 {
        let files = text::count(work.other_files(), "other file");
        report = report.line(format!("This order leaves out {files} with drift."));
    }
    report.body += &opening;
    // These take most of the memory of a large order.
    if ctx.flags.json {
        report = report
            .field("items", Vec::from_iter(rows.iter().map(item)))
            .field("moves", Vec::from_iter(moves.iter().map(moved)));
    }
    report
        .lines(rows::text(&rows, &moves))
        .field("order", order.number)
        .field("later", later)
        .field("other_files", work.other_files())
        .next(next)
}

fn item(row: &Row) -> Value {
    let task = &row.task;
    let existing = row.entry.as_ref().map(Entry::to_string);
    json!({
     "path": task.path, "need": task.need, "lines": task.lines,
     "existing_entry": existing.unwrap_or_default(), "about": task.about,
     "moved_from": row.moved_from, "whitespace_only": row.is_whitespace_only(),
     "diff": row.diff.as_ref().map(|diff| &diff.text),
     "named_by": Vec::from_iter(row.referrers.iter().map(|(id, entry)| entry.with_path(id))),
    })
}

fn moved(
    Move {
        group, referrers, ..
    }: &Move,
) -> Value {
    json!({"old": group.old, "new": group.new, "files": group.files.len(), "named_by": referrers})
}

pub fn saved_lead(saved: usize) -> String {
    if saved > 0 {
        format!("{saved} saved; ")
    } else {
        String::new()
    }
}

/// Exit 1, with a line for each fault.
pub fn refusal(first_line: String, faults: &[Remark]) -> Report {
    let line = |remark: &Remark| format!("{}: {}", place(remark), needs(&remark.fault));
    Report::no(Status::Refused, first_line)
        .lines(faults.iter().map(line))
        .field("faults", faults)
}

pub fn warnings(accepted: &Accepted) -> Vec<String> {
    let mut lines: Vec<_> = accepted.warnings.iter().map(warning).collect();
    let named = accepted
        .warnings
        .iter()
        .filter(|remark| remark.path.is_none())
        .count();
    let more = accepted.ignored.len() - named;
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
