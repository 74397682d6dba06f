//! Signs that an entry is not as its author meant it, although aoci would take it.

use crate::index::{Entry, Fault, Tree};
use crate::maintain::order::Task;

/// What lists, tables, HTML and quoted strings leave at the end of a line.
const ENDINGS: [&str; 11] = [
    ",", "|", "\\", "\\n", "<br>", "<br/>", "<br />", "</li>", "</p>", "</td>", "</code>",
];

/// The faults of the fields that `entry` changes. What the index has already is its authors' business.
pub fn find(tree: &dyn Tree, task: &Task, entry: &Entry) -> Vec<Fault> {
    let before = task
        .existing
        .as_ref()
        .map(|entry| entry.parts().fields())
        .unwrap_or_default();
    let mut faults = Vec::new();
    for (label, text) in entry.parts().fields() {
        let Some(field) = label.filter(|_| !before.contains(&(label, text))) else {
            continue;
        };
        if let Some(end) = decoration(text).filter(|_| field == 'S') {
            faults.push(decorated(field, end));
        }
        // It looks like a space, so the fault in the line's shape would be a riddle.
        if text.contains("\u{a0}|") || text.contains("|\u{a0}") {
            faults.push(Fault::new(field, "a no-break space beside |", "a space"));
        }
        if field == 'R'
            && let Some(item) = entry.named().find(|item| is_several(tree, item))
        {
            faults.push(Fault::new(
                field,
                format!("\"code:{item}\" is one item"),
                "an ASCII comma between items",
            ));
        }
        if let Some(sign) = destruction(tree, task, entry, text) {
            faults.push(Fault::new(
                field,
                sign,
                "the text as it was written; give it in a UTF-8 file",
            ));
        }
    }
    faults
}

/// Whether a wrong separator has made one path of several.
fn is_several(tree: &dyn Tree, item: &str) -> bool {
    let signs = ["code:", "database://", "，", "、", "；", ";"];
    signs.iter().any(|sign| item.contains(sign)) && tree.size(item).is_none()
}

pub fn decorated(field: char, end: &str) -> Fault {
    Fault::new(
        field,
        format!("ends in {end}"),
        "nothing after the entry's own text",
    )
}

pub fn decoration(text: &str) -> Option<&str> {
    // `-` stands for nothing, so only a number or a flag may go on from it.
    if let Some(rest) = text
        .strip_prefix('-')
        .filter(|rest| rest.starts_with(|c: char| !c.is_alphanumeric() && c != '-'))
    {
        return Some(rest);
    }
    let unpaired = ["`", "\"", "**"]
        .into_iter()
        .filter(|mark| text.matches(mark).count() % 2 == 1);
    ENDINGS
        .into_iter()
        .chain(unpaired)
        .find(|end| text.ends_with(end))
}

fn destruction(tree: &dyn Tree, task: &Task, entry: &Entry, text: &str) -> Option<&'static str> {
    // `??` is an operator too, but then the source has it, or it stands in backticks.
    let is_in_source = || {
        !text.contains("???")
            && tree
                .text(&task.path)
                .is_ok_and(|source| source.contains("??"))
    };
    let (as_ansi, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(text);
    if text.contains(|c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t')) {
        Some("a control character, or the sign for one that was lost")
    } else if entry.to_string().is_ascii()
        && text.split('`').step_by(2).any(|part| part.contains("??"))
        && !is_in_source()
    {
        Some("?? where a pipe, such as Windows PowerShell's, has lost characters")
    } else if !text.is_ascii() && !is_lossy && str::from_utf8(&as_ansi).is_ok() {
        Some("UTF-8 that a pipe has read as Windows-1252")
    } else {
        None
    }
}
