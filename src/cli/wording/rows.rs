//! The items of a work order as text, and as many of them as fit a page.

use crate::base::pages::Room;
use crate::base::text;
use crate::index::{Fault, Need, ObjectId};
use crate::maintain::order::Task;
use crate::maintain::{Move, Row};

/// However small the page, an order has this many entries to write.
const FEWEST: usize = 20;
const NAMES_ON_A_LINE: usize = 20;

/// Whether a row has lines of its own.
fn stands_alone(row: &Row) -> bool {
    !row.is_only_moved && !row.is_whitespace_only()
}

/// Drops the diffs, and unless `is_whole` the last entries, that `room` cannot hold. Returns how many entries.
pub fn fit(rows: &mut Vec<Row>, moves: &[Move], room: Room, is_whole: bool) -> usize {
    let mut diffs = Vec::from_iter(rows.iter_mut().map(|row| {
        row.change
            .as_mut()
            .map(|change| std::mem::take(&mut change.diff))
    }));
    let size = |lines: &[String]| Room {
        bytes: lines.iter().map(|line| line.len() + 3).sum(),
        lines: lines.len(),
    };
    let mut used = size(&text(rows, moves));
    let is_over = |used: Room| used.bytes > room.bytes || used.lines > room.lines;

    let is_spare = |row: &Row| {
        !is_whole
            && stands_alone(row)
            && row.moved_from.is_none()
            && matches!(row.task.need, Need::New | Need::Changed)
    };
    let (spare, mut dropped) = (rows.iter().filter(|row| is_spare(row)).count(), 0);
    for at in (0..rows.len()).rev() {
        if is_over(used) && spare - dropped > FEWEST && is_spare(&rows[at]) {
            let freed = size(&lines(&rows.remove(at)));
            diffs.remove(at);
            used = Room {
                bytes: used.bytes - freed.bytes,
                lines: used.lines - freed.lines,
            };
            dropped += 1;
        }
    }

    for (change, diff) in rows
        .iter_mut()
        .zip(diffs)
        .filter_map(|(row, diff)| row.change.as_mut().zip(diff))
    {
        let more = size(&diff);
        let with_it = Room {
            bytes: used.bytes + more.bytes,
            lines: used.lines + more.lines,
        };
        if !is_over(with_it) {
            (change.diff, used) = (diff, with_it);
        }
    }
    dropped
}

/// `2 entries to write, 1 orphan, 1 test file to review`.
pub fn headline(rows: &[Row], moves: &[Move], later: usize) -> String {
    let with = |need| {
        rows.iter()
            .filter(move |row| stands_alone(row) && row.task.need.kind() == need)
    };
    let are_tests = with(Need::Observed)
        .all(|row| row.task.path.contains("test") || row.task.path.contains("spec"));
    let counted = |count, noun, purpose| (count > 0).then(|| text::count(count, noun) + purpose);
    let bare = |count, words| (count > 0).then(|| format!("{} {words}", text::thousands(count)));
    let parts = [
        counted(with(Need::Changed).count(), "entry", " to write"),
        counted(with(Need::Rewrite).count(), "entry", " to reword"),
        counted(with(Need::Review).count(), "entry", " to review"),
        counted(moves.len(), "move", ""),
        bare(
            rows.iter().filter(|row| row.is_whitespace_only()).count(),
            "reformatted",
        ),
        counted(with(Need::Orphan).count(), "orphan", ""),
        counted(
            with(Need::Observed).count(),
            if are_tests {
                "test file"
            } else {
                "observed file"
            },
            " to review",
        ),
        bare(later, "more later"),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    if parts.is_empty() {
        return "nothing to write".into();
    }
    parts.join(", ")
}

pub fn text(rows: &[Row], moves: &[Move]) -> Vec<String> {
    let (entries, verdicts): (Vec<_>, Vec<_>) = rows
        .iter()
        .filter(|row| stands_alone(row))
        .partition(|row| row.task.need.takes_entry());
    let mut text = Vec::new();
    for group in entries.chunk_by(|a, b| heading(a) == heading(b)) {
        text.push(heading(group[0]).to_owned());
        text.extend(group.iter().flat_map(|row| lines(row)));
    }

    text.extend(moves.iter().flat_map(moved));
    if !moves.is_empty() {
        text.push("  Reply `move OLD NEW`: the entries go along, and each R follows.".into());
    }
    let reformatted = Vec::from_iter(
        rows.iter()
            .filter(|row| row.is_whitespace_only())
            .map(|row| spelled(&row.task.path)),
    );
    text.extend(
        reformatted
            .chunks(NAMES_ON_A_LINE)
            .map(|names| format!("whitespace only: {}", names.join(" "))),
    );
    if !reformatted.is_empty() {
        text.push("  Reply `keep whitespace-only` if their entries are still true.".into());
    }

    text.extend(verdicts.into_iter().flat_map(lines));
    text
}

fn heading(row: &Row) -> &'static str {
    match row.task.need {
        _ if row.task.path.is_table() => "tables:",
        Need::Rewrite => "to reword (lines, path):",
        Need::Review => "review (lines, path):",
        _ if row.entry.is_none() => "new (lines, path):",
        _ => "changed:",
    }
}

/// A path among others on one line.
fn spelled(path: &str) -> String {
    if path.contains(' ') {
        format!("\"{path}\"")
    } else {
        path.to_owned()
    }
}

fn moved(
    Move {
        group,
        changed,
        namers,
    }: &Move,
) -> Vec<String> {
    let is_folder = !group.files.contains_key(&group.new);
    let place = |path: &ObjectId| match (&**path, is_folder) {
        ("", _) => "./".to_owned(),
        (path, true) => spelled(&format!("{path}/")),
        (path, false) => spelled(path),
    };
    let mut about = match (is_folder, changed) {
        (true, 0) => format!("{}, unchanged", text::count(group.files.len(), "file")),
        (true, _) => format!(
            "{}, {changed} of them changed",
            text::count(group.files.len(), "file")
        ),
        (false, 0) => "unchanged".into(),
        (false, _) => "changed".into(),
    };
    let names = Vec::from_iter(namers.iter().map(ToString::to_string));
    about.extend(
        names
            .first()
            .map(|_| format!("; named by {}", text::count(names.len(), "entry"))),
    );
    let mut lines = vec![format!(
        "moved: {} -> {} ({about})",
        place(&group.old),
        place(&group.new)
    )];
    lines.extend(
        names
            .first()
            .map(|_| format!("  named by {}", text::some_of(&names, NAMES_ON_A_LINE))),
    );
    lines
}

fn lines(row: &Row) -> Vec<String> {
    let task @ Task { path, about, .. } = &row.task;
    let mut first = match task.need {
        Need::Orphan => format!("orphan: {path}"),
        Need::Observed if task.digest.is_none() => format!("observed: {path} (deleted)"),
        Need::Observed => format!("observed: {path}"),
        _ if path.is_table() => path.to_string(),
        _ => format!("{} {path}", task.lines.unwrap_or(0)),
    };
    let mut below = Vec::new();
    match path.is_table() {
        true => below.extend_from_slice(about),
        false => first.extend(about.iter().map(|aside| format!(" ({aside})"))),
    }
    first.extend(
        row.moved_from
            .iter()
            .map(|old| format!(" (moved from {old})")),
    );
    first.extend(
        row.change
            .iter()
            .map(|change| match change.is_whitespace_only {
                true => " (whitespace only)".into(),
                false => format!(" (+{} -{})", change.added, change.removed),
            }),
    );

    below.extend(row.entry.iter().map(|entry| entry.with_path(path)));
    if let Some(draft) = row.draft.as_ref().filter(|_| task.need.takes_entry()) {
        let why = match (draft.faults.is_empty(), draft.via.is_typed()) {
            (true, true) => "draft, for an earlier version",
            (true, false) => "carried, for another version",
            (false, _) => "draft, refused",
        };
        below.extend(
            draft
                .line
                .iter()
                .map(|line| format!("{why}: {}", line.with_path(path))),
        );
        below.extend(
            draft
                .faults
                .iter()
                .map(|fault| format!("  {}", needs(fault))),
        );
    }
    below.extend(row.change.iter().flat_map(|change| change.diff.clone()));
    below.extend(row.namers.iter().map(|(id, entry)| entry.with_path(id)));
    [first]
        .into_iter()
        .chain(below.iter().map(|line| format!("  {line}")))
        .collect()
}

pub fn needs(fault: &Fault) -> String {
    format!("{}: {}; needs {}", fault.field, fault.actual, fault.limit)
}
