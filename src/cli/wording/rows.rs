//! The items of a work order as text, and as many of them as fit a page.

use crate::base::pages::Room;
use crate::base::text;
use crate::index::line::{Question, State};
use crate::index::{Fault, Line, Need, ObjectId};
use crate::maintain::{Move, Row};

/// However small the page, an order has this many entries to write.
const FEWEST_ENTRIES: usize = 20;
const NAMES_ON_A_LINE: usize = 20;

/// True if a row is printed by itself, and not as a part of a `moved:` or `whitespace only:` line.
fn has_own_lines(row: &Row) -> bool {
    !row.is_only_moved && !row.is_whitespace_only()
}

/// The room that lines take once they are indented and ended.
fn size(lines: &[String]) -> Room {
    Room {
        bytes: lines.iter().map(|line| line.len() + 3).sum(),
        lines: lines.len(),
    }
}

/// Drops the diffs that `room` cannot hold, and unless `keeps_all` the last entries too. Returns how many entries.
pub fn fit(rows: &mut Vec<Row>, moves: &[Move], room: Room, keeps_all: bool) -> usize {
    let is_over = |used: Room| used.bytes > room.bytes || used.lines > room.lines;

    // Entries come before diffs, so the diffs are taken out and put back as far as there is room.
    let mut diff_texts = Vec::new();
    for row in rows.iter_mut() {
        diff_texts.push(row.diff.as_mut().map(|diff| std::mem::take(&mut diff.text)));
    }
    let mut used = size(&text(rows, moves));

    let may_drop = |row: &Row| {
        !keeps_all
            && has_own_lines(row)
            && row.moved_from.is_none()
            && matches!(row.task.need, Need::New | Need::Changed)
    };
    let droppable = rows.iter().filter(|row| may_drop(row)).count();
    let mut dropped = 0;
    for position in (0..rows.len()).rev() {
        if is_over(used) && droppable - dropped > FEWEST_ENTRIES && may_drop(&rows[position]) {
            let freed = size(&row_lines(&rows.remove(position)));
            diff_texts.remove(position);
            used.bytes -= freed.bytes;
            used.lines -= freed.lines;
            dropped += 1;
        }
    }

    for (row, text) in rows.iter_mut().zip(diff_texts) {
        let Some((diff, text)) = row.diff.as_mut().zip(text) else {
            continue;
        };
        let mut with_it = size(&text);
        with_it.bytes += used.bytes;
        with_it.lines += used.lines;
        if !is_over(with_it) {
            diff.text = text;
            used = with_it;
        }
    }
    dropped
}

/// `2 entries to write, 1 orphan, 1 test file to review`.
pub fn headline(rows: &[Row], moves: &[Move], later: usize) -> String {
    let with = |need| {
        let rows = rows.iter();
        rows.filter(move |row| has_own_lines(row) && row.task.need.kind() == need)
    };
    let is_test = |row: &Row| row.task.path.contains("test") || row.task.path.contains("spec");
    let observed = if with(Need::Observed).all(is_test) {
        "test file"
    } else {
        "observed file"
    };
    let reformatted = rows.iter().filter(|row| row.is_whitespace_only()).count();
    let conflicts = rows
        .iter()
        .filter(|row| row.task.need == Need::Conflict)
        .count();

    let counted = |count, noun, purpose| (count > 0).then(|| text::count(count, noun) + purpose);
    let bare = |count, words| (count > 0).then(|| format!("{} {words}", text::thousands(count)));
    let parts = [
        counted(with(Need::Changed).count(), "entry", " to write"),
        counted(
            with(Need::Rewrite).count() - conflicts,
            "entry",
            " to reword",
        ),
        counted(conflicts, "entry", " to choose"),
        counted(with(Need::Review).count(), "entry", " to review"),
        counted(moves.len(), "move", ""),
        bare(reformatted, "reformatted"),
        counted(with(Need::Orphan).count(), "orphan", ""),
        counted(with(Need::Observed).count(), observed, " to review"),
        bare(later, "more later"),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() {
        return "nothing to write".into();
    }
    parts.join(", ")
}

/// The entries to write, then the moved and the reformatted files, and last the orphans and observed files.
pub fn text(rows: &[Row], moves: &[Move]) -> Vec<String> {
    let (entries, others): (Vec<&Row>, Vec<&Row>) = rows
        .iter()
        .filter(|row| has_own_lines(row))
        .partition(|row| row.task.need.takes_entry());
    let mut text = Vec::new();
    for group in entries.chunk_by(|a, b| heading(a) == heading(b)) {
        text.push(heading(group[0]).to_owned());
        text.extend(group.iter().flat_map(|row| row_lines(row)));
    }

    text.extend(moves.iter().flat_map(move_lines));
    if !moves.is_empty() {
        text.push("  Reply `move OLD NEW`: the entries go along, and each R follows.".into());
    }

    let reformatted = rows.iter().filter(|row| row.is_whitespace_only());
    let reformatted: Vec<String> = reformatted.map(|row| quoted(&row.task.path)).collect();
    for names in reformatted.chunks(NAMES_ON_A_LINE) {
        text.push(format!("whitespace only: {}", names.join(" ")));
    }
    if !reformatted.is_empty() {
        text.push("  Reply `keep whitespace-only` if their entries are still true.".into());
    }

    text.extend(others.into_iter().flat_map(row_lines));
    text
}

fn heading(row: &Row) -> &'static str {
    match row.task.need {
        _ if row.task.path.is_table() => "tables:",
        Need::Rewrite => "to reword (lines, path):",
        Need::Conflict | Need::Review => "review (lines, path):",
        _ if row.entry.is_none() => "new (lines, path):",
        _ => "changed:",
    }
}

/// A path among others on one line.
fn quoted(path: &str) -> String {
    if path.contains(' ') {
        format!("\"{path}\"")
    } else {
        path.to_owned()
    }
}

fn move_lines(moved: &Move) -> Vec<String> {
    let group = &moved.group;
    let is_folder = !group.files.contains_key(&group.new);
    let place = |path: &ObjectId| {
        if path.is_empty() {
            "./".to_owned()
        } else if is_folder {
            quoted(&format!("{path}/"))
        } else {
            quoted(path)
        }
    };
    let files = text::count(group.files.len(), "file");
    let mut about = match moved.changed {
        0 if is_folder => format!("{files}, unchanged"),
        changed if is_folder => format!("{files}, {changed} of them changed"),
        0 => "unchanged".into(),
        _ => "changed".into(),
    };
    let referrers: Vec<String> = moved.referrers.iter().map(ToString::to_string).collect();
    if !referrers.is_empty() {
        about += &format!("; named by {}", text::count(referrers.len(), "entry"));
    }

    let old = place(&group.old);
    let new = place(&group.new);
    let mut lines = vec![format!("moved: {old} -> {new} ({about})")];
    if !referrers.is_empty() {
        let names = text::some_of(&referrers, NAMES_ON_A_LINE);
        lines.push(format!("  named by {names}"));
    }
    lines
}

fn row_lines(row: &Row) -> Vec<String> {
    let task = &row.task;
    let path = &task.path;
    let mut first = match task.need {
        Need::Orphan => format!("orphan: {path}"),
        Need::Observed if task.digest.is_none() => format!("observed: {path} (deleted)"),
        Need::Observed => format!("observed: {path}"),
        _ if path.is_table() => path.to_string(),
        _ => format!("{} {path}", task.lines.unwrap_or(0)),
    };
    let mut below = Vec::new();
    for about in &task.about {
        if path.is_table() {
            below.push(about.clone());
        } else {
            first += &format!(" ({about})");
        }
    }
    if let Some(old) = &row.moved_from {
        first += &format!(" (moved from {old})");
    }
    match &row.diff {
        Some(diff) if diff.is_whitespace_only => first += " (whitespace only)",
        Some(diff) => first += &format!(" (+{} -{})", diff.added, diff.removed),
        None => {}
    }

    if let Some(entry) = &row.entry {
        below.push(entry.with_path(path));
    }
    if let Some(question) = &row.question {
        below.extend(question_lines(row, question));
    }
    if let Some(line) = &row.unusable_line
        && task.need.takes_entry()
    {
        below.extend(unusable_line(line));
    }
    if let Some(diff) = &row.diff {
        below.extend_from_slice(&diff.text);
    }
    for (referrer, entry) in &row.referrers {
        below.push(entry.with_path(referrer));
    }

    let mut lines = vec![first];
    lines.extend(below.iter().map(|line| format!("  {line}")));
    lines
}

/// What each side of a merge wrote.
fn question_lines(row: &Row, question: &Question) -> Vec<String> {
    let mut lines = Vec::new();
    for (side, entry) in &question.sides {
        lines.push(format!("{side}: {}", entry.with_path(&row.task.path)));
    }
    if question.is_disputed {
        lines.push("The sides disagree. `keep` takes the first line, so `amend` it to use the other's words.".into());
    }
    if lines.is_empty() {
        lines.push(
            "After a merge, this entry may be for other bytes. Read it against the file.".into(),
        );
    }
    lines
}

/// A stored entry, after the reason why it cannot be sent, and with its faults.
fn unusable_line(line: &Line) -> Vec<String> {
    let Some(entry) = line.entry() else {
        return Vec::new();
    };
    let entry = entry.with_path(&line.path);
    match &line.state {
        State::Refused(faults) => {
            let mut lines = vec![format!("draft, refused: {entry}")];
            lines.extend(faults.iter().map(|fault| format!("  {}", needs(fault))));
            lines
        }
        _ if line.is_typed() => vec![format!("draft, for an earlier version: {entry}")],
        _ => vec![format!("carried, for another version: {entry}")],
    }
}

pub fn needs(fault: &Fault) -> String {
    format!("{}: {}; needs {}", fault.field, fault.actual, fault.limit)
}
