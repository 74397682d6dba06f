//! A perfect reader: answers a challenge from nothing but the text that was printed.

use super::Run;

/// The reply to the challenge on the last of `pages`.
///
/// The ordinals are those on the last line that ends in a colon and a list of numbers.
#[track_caller]
pub fn answer_challenge(pages: &[Run]) -> String {
    let last = pages.last().unwrap();
    let ordinals = last.stdout.lines().rev().find_map(|line| {
        let list = line.rsplit_once(':')?.1.split([' ', ',', '.']).filter(|word| !word.is_empty());
        list.map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>().filter(|numbers| !numbers.is_empty())
    });
    let text: String = pages.iter().map(|page| page.stdout.as_str()).collect();
    answers(&text, &ordinals.unwrap_or_else(|| panic!("no challenge on the last page:\n{last}")))
}

/// `ORDINAL PATH[TAG]: F` for each of these entries of `text`.
pub fn answers(text: &str, ordinals: &[usize]) -> String {
    let entries = entries(text, None);
    let lines = ordinals.iter().map(|ordinal| {
        let (object, line) = &entries[ordinal - 1];
        let (head, fields) = line.split_once("]: F:").unwrap();
        let (tag, purpose) = (head.rsplit_once('[').unwrap().1, fields.split(" | ").next().unwrap());
        format!("{ordinal} {object}[{tag}]: {purpose}\n")
    });
    lines.collect()
}

/// Each entry line in `text`, after the path or `database://` name that it describes.
pub(super) fn entries<'a>(text: &'a str, mut origin: Option<&'a str>) -> Vec<(String, &'a str)> {
    let (mut folder, mut entries) = (None, Vec::new());
    for line in text.lines() {
        if let Some(section) = line.strip_prefix("===").and_then(|rest| rest.strip_suffix("/===")) {
            let path = &section[section.find("database://").or(section.find('/')).unwrap_or(0)..];
            // Unless the origin is known, the first section is the root's.
            let within = path.strip_prefix(*origin.get_or_insert(path)).filter(|_| path.starts_with('/'));
            folder = Some(within.map_or(path, |within| within.trim_start_matches('/')));
        } else if line.starts_with("<<<AOCI_OVERVIEW_BODY_END") {
            folder = None;
        } else if let (Some(folder), Some((head, _))) = (folder, line.split_once("]: F:")) {
            let name = head.rsplit_once('[').unwrap().0;
            entries.push((if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }, line));
        }
    }
    entries
}
