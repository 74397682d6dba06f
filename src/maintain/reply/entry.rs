//! The entry that one line of a reply gives one task, and the signs that it is not as its author meant it.

use super::parse::ReplyAction;
use crate::index::{Entry, FIELDS, Fault, Need, Parts, Tree};
use crate::maintain::order::Task;

const AMEND_FORM: &str = "amend PATH X:TEXT, where X is F, R, A or S, with \" | \" between several";

/// What lists, tables, HTML and quoted strings leave at the end of a line.
const LEFTOVER_ENDINGS: [&str; 11] = [
    ",", "|", "\\", "\\n", "<br>", "<br/>", "<br />", "</li>", "</p>", "</td>", "</code>",
];

/// The entry that `action` gives `task`, or `None` for `remove` and `reviewed`.
///
/// `start` is the entry that `keep` keeps, and that `amend` changes.
pub fn resolve(
    task: &Task,
    start: Option<&Entry>,
    action: ReplyAction,
) -> Result<Option<Entry>, Fault> {
    let refuse = |actual, wanted| Err(Fault::new("action", actual, wanted));
    let entry = match (action, task.need, start) {
        (ReplyAction::Remove, Need::Orphan, _) | (ReplyAction::Reviewed, Need::Observed, _) => {
            return Ok(None);
        }
        (_, Need::Orphan, _) => {
            let wanted = "remove PATH, move OLD NEW, or a moved file's new path";
            return refuse("it is gone", wanted);
        }
        (_, Need::Observed, _) => {
            return refuse("it is only observed, and has no entry", "reviewed PATH");
        }
        (ReplyAction::Entry(parts), ..) => Entry::of(&task.path, parts),
        (ReplyAction::Amend(fields), _, Some(start)) => amend(start, fields)?,
        (_, Need::Rewrite, _) => return refuse("its entry cannot stay as it is", "an entry line"),
        (ReplyAction::Keep, _, Some(start)) => start.clone(),
        (.., None) => {
            let wanted = "an entry line, or a move to it";
            return refuse("it has no entry under this path", wanted);
        }
        _ => return refuse("it is in the index to stay", "an entry line, or keep PATH"),
    };
    if task.need == Need::Rewrite && task.existing.as_ref() == Some(&entry) {
        return refuse("it is the same line", "other words");
    }
    Ok(Some(entry))
}

/// `start` with the `typed` fields in the place of its own.
fn amend(start: &Entry, typed: &str) -> Result<Entry, Fault> {
    let parts = Parts {
        rest: typed,
        ..Parts::default()
    };
    let fields = parts.fields();
    let misshapen = |actual: String| Err(Fault::new("shape", actual, AMEND_FORM));

    let mut entry = start.clone();
    for (position, &(label, text)) in fields.iter().enumerate() {
        let field = match label {
            Some(field) => field,
            None if text.is_empty() => return misshapen("no field".into()),
            None => return misshapen(format!("\"{text}\" is no field")),
        };
        if fields[..position].iter().any(|(other, _)| *other == label) {
            return misshapen(format!("{field} comes twice"));
        }
        if let Some(inner) = label_inside(text) {
            return misshapen(format!("{inner}: inside {field}, outside backticks"));
        }
        if position + 1 == fields.len()
            && let Some(fault) = leftover_fault(field, text)
        {
            return Err(fault);
        }
        let lacking = || Fault::new(field, "the entry has no such field", "an entry line");
        entry = entry.with_field(field, text).ok_or_else(lacking)?;
    }
    Ok(entry)
}

/// The label of a further field, which a wrong separator has left in `text`. No count of fields would show that.
fn label_inside(text: &str) -> Option<char> {
    for part in outside_backticks(text) {
        for (at, label) in part.match_indices(FIELDS) {
            let is_separator = |c: char| c.is_whitespace() || "|｜,，;；".contains(c);
            // `F:\` and `F:/` start a path.
            if part[..at].ends_with(is_separator)
                && let Some(rest) = part[at + 1..].strip_prefix([':', '：'])
                && !rest.starts_with(['\\', '/'])
            {
                return label.chars().next();
            }
        }
    }
    None
}

fn outside_backticks(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').step_by(2)
}

/// The signs of damage in the fields that `entry` changes, although aoci would take them.
///
/// A field that the index already has is not checked again.
pub fn find_damage(tree: &dyn Tree, task: &Task, entry: &Entry) -> Vec<Fault> {
    let existing_fields = match &task.existing {
        Some(existing) => existing.parts().fields(),
        None => Vec::new(),
    };
    let mut faults = Vec::new();
    for (label, text) in entry.parts().fields() {
        let Some(field) = label else { continue };
        if existing_fields.contains(&(label, text)) {
            continue;
        }
        if field == 'S' {
            faults.extend(leftover_fault(field, text));
        }
        // It looks like a space, so a fault in the line's shape alone would not explain anything.
        if text.contains("\u{a0}|") || text.contains("|\u{a0}") {
            faults.push(Fault::new(field, "a no-break space beside |", "a space"));
        }
        if field == 'R'
            && let Some(item) = entry.named().find(|item| is_several_paths(tree, item))
        {
            let actual = format!("\"code:{item}\" is one item");
            faults.push(Fault::new(field, actual, "an ASCII comma between items"));
        }
        if let Some(sign) = sign_of_lost_characters(tree, task, entry, text) {
            let wanted = "the text as it was written; give it in a UTF-8 file";
            faults.push(Fault::new(field, sign, wanted));
        }
    }
    faults
}

/// True if a wrong separator has joined several items of R into one.
fn is_several_paths(tree: &dyn Tree, item: &str) -> bool {
    let signs = ["code:", "database://", "，", "、", "；", ";"];
    signs.iter().any(|sign| item.contains(sign)) && tree.size(item).is_none()
}

/// The fault of a line's last field, if it ends in something that a list, a table or quotes have left.
fn leftover_fault(field: char, text: &str) -> Option<Fault> {
    let actual = format!("ends in {}", leftover(text)?);
    Some(Fault::new(
        field,
        actual,
        "nothing after the entry's own text",
    ))
}

fn leftover(text: &str) -> Option<&str> {
    // `-` stands for an empty field, so only a number or a flag may go on from it.
    if let Some(rest) = text.strip_prefix('-')
        && rest.starts_with(|c: char| !c.is_alphanumeric() && c != '-')
    {
        return Some(rest);
    }
    let is_unpaired = |mark: &&str| text.matches(mark).count() % 2 == 1;
    let unpaired = ["`", "\"", "**"].into_iter().filter(is_unpaired);
    let mut endings = LEFTOVER_ENDINGS.into_iter().chain(unpaired);
    endings.find(|ending| text.ends_with(ending))
}

fn sign_of_lost_characters(
    tree: &dyn Tree,
    task: &Task,
    entry: &Entry,
    text: &str,
) -> Option<&'static str> {
    if text.contains(|c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t')) {
        return Some("a control character, or the sign for one that was lost");
    }

    // `??` is an operator too, but then the source has it, or it stands in backticks.
    if entry.to_string().is_ascii() && outside_backticks(text).any(|part| part.contains("??")) {
        let source = tree.text(&task.path).unwrap_or_default();
        if text.contains("???") || !source.contains("??") {
            return Some("?? where a pipe, such as Windows PowerShell's, has lost characters");
        }
    }

    let (as_windows_1252, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(text);
    if !text.is_ascii() && !is_lossy && str::from_utf8(&as_windows_1252).is_ok() {
        return Some("UTF-8 that a pipe has read as Windows-1252");
    }
    None
}
