//! A work order as text, and the faults of a reply.

use serde_json::json;

use super::contract;
use crate::base::{Status, text};
use crate::cli::report::Report;
use crate::index::{Entry, Fault, Need};
use crate::maintain::order::Task;
use crate::maintain::reply::{Accepted, Remark};
use crate::maintain::{Occasion, Row, Sheet};
use crate::store::workspace::UNUSED;

/// `done` leads the first line: what this command has written, if anything.
pub fn report(sheet: Sheet, done: &str) -> Report {
    let Sheet {
        order,
        occasion,
        briefing,
        mut rows,
        next,
    } = sheet;
    let (work, all_open) = (&order.work, headline(&rows, order.work.later));
    if let Occasion::Refused { faults, .. } | Occasion::Objected(faults) = &occasion {
        rows.retain(|row| {
            faults
                .iter()
                .all(|fault| fault.path.as_ref() != Some(&row.task.path))
        });
    }
    let (open, to_do) = (headline(&rows, 0), |verdict| {
        Report::done(Status::WorkOrder, verdict)
    });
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
            let verdict = format!(
                "{}{open}, {} unclaimed",
                saved_lead(saved),
                text::thousands(work.later)
            );
            to_do(verdict).field("agent", &order.agent)
        }
        Occasion::Refused {
            faults,
            refused,
            saved,
        } => {
            let mut verdict = format!("refused: {}", text::count(refused, "line"));
            if saved > 0 {
                verdict += &format!(
                    "; {} saved, to be left out of the next reply",
                    text::thousands(saved)
                );
            }
            refusal(verdict, &faults)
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
    if let Some(briefing) = &briefing {
        report = contract::add(report, briefing, work);
    }
    let mut items = Vec::new();
    for group in rows.chunk_by(|a, b| heading(&a.task) == heading(&b.task)) {
        report = report
            .lines(heading(&group[0].task))
            .lines(group.iter().flat_map(lines));
    }
    for Row { task, .. } in &rows {
        let existing = task.existing.as_ref().map(Entry::to_string);
        items.push(json!({
            "path": task.path, "need": task.need, "lines": task.lines,
            "existing_entry": existing.unwrap_or_default(), "about": task.about,
        }));
    }
    report
        .field("order", order.number)
        .field("items", items)
        .field("later", work.later)
        .next(next)
}

pub fn saved_lead(saved: usize) -> String {
    if saved > 0 {
        format!("{saved} saved; ")
    } else {
        String::new()
    }
}

/// `2 entries to write, 1 orphan, 1 test file to review`.
fn headline(rows: &[Row], later: usize) -> String {
    let mut observed = rows.iter().filter(|row| row.task.need == Need::Observed);
    let are_tests =
        observed.all(|row| row.task.path.contains("test") || row.task.path.contains("spec"));
    let kinds = [
        (Need::Changed, "entry", " to write"),
        (Need::Rewrite, "entry", " to reword"),
        (Need::Review, "entry", " to review"),
        (Need::Orphan, "orphan", ""),
        (
            Need::Observed,
            if are_tests {
                "test file"
            } else {
                "observed file"
            },
            " to review",
        ),
    ];
    let mut parts = Vec::new();
    for (kind, noun, purpose) in kinds {
        if let count @ 1.. = rows
            .iter()
            .filter(|row| row.task.need.kind() == kind)
            .count()
        {
            parts.push(text::count(count, noun) + purpose);
        }
    }
    parts.extend((later > 0).then(|| format!("{} more later", text::thousands(later))));
    parts.join(", ")
}

fn heading(task: &Task) -> Option<&'static str> {
    match task.need {
        Need::Orphan | Need::Observed => None,
        _ if task.path.is_table() => Some("tables:"),
        Need::New => Some("new (lines, path):"),
        Need::Changed => Some("changed:"),
        Need::Rewrite => Some("to reword (lines, path):"),
        Need::Review => Some("review (lines, path):"),
    }
}

fn lines(row: &Row) -> Vec<String> {
    let task @ Task { path, about, .. } = &row.task;
    let mut lines = Vec::new();
    match task.need {
        Need::Orphan => lines.push(format!("orphan: {path}")),
        Need::Observed if task.digest.is_none() => {
            lines.push(format!("observed: {path} (deleted)"))
        }
        Need::Observed => lines.push(format!("observed: {path}")),
        _ if path.is_table() => {
            lines.push(path.to_string());
            lines.extend(about.iter().map(|line| format!("  {line}")));
        }
        _ => {
            let mut line = format!("{} {path}", task.lines.unwrap_or(0));
            line.extend(about.iter().map(|aside| format!(" ({aside})")));
            line.extend(
                row.change
                    .map(|[added, removed]| format!(" (+{added} -{removed})")),
            );
            lines.push(line);
        }
    }
    lines.extend(task.existing.iter().map(|entry| format!("  {entry}")));
    if let Some(draft) = row.draft.as_ref().filter(|_| task.need.takes_entry()) {
        let why = if draft.faults.is_empty() {
            "for an earlier version"
        } else {
            "refused"
        };
        if let Some(line) = &draft.line {
            lines.push(format!("  draft, {why}: {line}"));
        }
        for fault in &draft.faults {
            lines.push(format!("    {}", needs(fault)));
        }
    }
    lines
}

/// Exit 1, with a line for each fault.
pub fn refusal(verdict: String, faults: &[Remark]) -> Report {
    let line = |remark: &Remark| format!("{}: {}", place(remark), needs(&remark.fault));
    Report::no(Status::Refused, verdict)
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
    if let more @ 1.. = accepted.ignored.len() - named {
        lines.push(format!(
            "{} more ignored as prose",
            text::count(more, "line")
        ));
    }
    lines
}

/// Worded so that nobody takes it for a refusal and sends the line again.
fn warning(remark: &Remark) -> String {
    let (place, fault) = (place(remark), &remark.fault);
    let (field, actual, limit) = (&fault.field, &fault.actual, &fault.limit);
    format!("{place}: {field}: {actual}; expected {limit} (only a warning)")
}

fn needs(fault: &Fault) -> String {
    format!("{}: {}; needs {}", fault.field, fault.actual, fault.limit)
}

fn place(remark: &Remark) -> String {
    let mut parts = Vec::from_iter(remark.line.map(|number| format!("line {number}")));
    parts.extend(remark.path.iter().map(|path| path.to_string()));
    parts.join(", ")
}
