//! An object Volume: which line describes which object, and edits that leave the rest alone.

use std::collections::{BTreeMap, HashMap};

use camino::Utf8Path;

use crate::generation;

pub struct Entry {
    /// `code:PATH` or `database://SOURCE/NAMESPACE/TABLE`.
    pub object: String,
    pub line: String,
    /// Where the line starts in the Volume.
    pub offset: usize,
}

pub struct Volume {
    pub entries: Vec<Entry>,
    by_object: HashMap<String, usize>,
    /// For each section, the start of its objects' names and the offset of its last line.
    pub sections: HashMap<String, usize>,
    /// The folder that code sections hang from, with its final slash.
    origin: String,
}

/// The new line of each object, or `None` to remove its entry.
pub type Edits = BTreeMap<String, Option<String>>;

/// Splits `name[tag]: rest`. A name may hold brackets of its own.
pub fn split_line(line: &str) -> Option<(&str, &str, &str)> {
    let (head, rest) = line.split_once("]: ")?;
    let (name, tag) = head.rsplit_once('[')?;
    Some((name, tag, rest))
}

impl Volume {
    pub fn parse(text: &str, root: &Utf8Path) -> Self {
        let is_late = generation::is_late();
        // The first section is the root's, wherever the index was written.
        let origin = match text.lines().find_map(section_path) {
            Some(path) => path.into(),
            None if is_late => "/<repository>/".into(),
            None => format!("{}/", root.as_str().replace('\\', "/")),
        };
        let mut volume = Self {
            entries: Vec::new(),
            by_object: HashMap::new(),
            sections: HashMap::new(),
            origin,
        };
        let (mut section, mut offset) = (None, 0);
        for raw in text.split_inclusive('\n') {
            let line = raw.trim_end();
            if let Some(path) = section_path(line) {
                let prefix = match path.starts_with("database://") {
                    true => path.into(),
                    false => format!("code:{}", path.strip_prefix(&volume.origin).unwrap_or(path)),
                };
                volume.sections.insert(prefix.clone(), offset);
                section = Some(prefix);
            } else if let (Some(prefix), Some((name, ..))) = (&section, split_line(line))
                // 0.1 writes the entry of a file named `#…` and then reads it as a comment.
                && (is_late || !name.starts_with('#'))
            {
                let object = format!("{prefix}{name}");
                volume.sections.insert(prefix.clone(), offset);
                volume
                    .by_object
                    .insert(object.clone(), volume.entries.len());
                volume.entries.push(Entry {
                    object,
                    line: line.into(),
                    offset,
                });
            }
            offset += raw.len();
        }
        volume
    }

    pub fn line(&self, object: &str) -> Option<&str> {
        self.by_object
            .get(object)
            .map(|&at| self.entries[at].line.as_str())
    }

    /// `text`, which this Volume was parsed from, after `edits`.
    pub fn edited(&self, text: &str, edits: &Edits) -> String {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut replaced = HashMap::new();
        let mut added = BTreeMap::<&str, String>::new();
        for (object, line) in edits {
            if let Some(&at) = self.by_object.get(object) {
                replaced.insert(self.entries[at].offset, line);
            } else if let Some(line) = line {
                let prefix = object.rfind('/').map_or("code:", |slash| &object[..=slash]);
                *added.entry(prefix).or_default() += &format!("{line}{newline}");
                if self.sections.is_empty() && prefix.starts_with("code:") {
                    added.entry("code:").or_default();
                }
            }
        }
        let ends = self
            .sections
            .iter()
            .filter_map(|(prefix, &end)| Some((end, added.remove(prefix.as_str())?)));
        let appended: HashMap<usize, String> = ends.collect();

        let (mut result, mut offset) = (String::new(), 0);
        for raw in text.split_inclusive('\n') {
            match replaced.get(&offset) {
                Some(Some(line)) => result.extend([line, newline]),
                Some(None) => {}
                None => result.extend([raw, if raw.ends_with('\n') { "" } else { newline }]),
            }
            result += appended.get(&offset).map_or("", String::as_str);
            offset += raw.len();
        }
        for (prefix, lines) in added {
            let path = prefix
                .strip_prefix("code:")
                .map_or(prefix.into(), |folder| format!("{}{folder}", self.origin));
            result += &format!("{newline}==={path}==={newline}{lines}");
        }
        result
    }
}

/// The path in `===[label]PATH===`.
fn section_path(line: &str) -> Option<&str> {
    let inner = line.strip_prefix("===")?.strip_suffix("===")?;
    let slash = inner.find('/')?;
    let drive = inner[..slash]
        .ends_with(':')
        .then(|| slash.saturating_sub(2));
    inner.get(inner.find("database://").or(drive).unwrap_or(slash)..)
}
