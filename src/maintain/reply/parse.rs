//! What each line of a reply says.

use camino::Utf8Path;
use serde_json::Value;

use crate::base::{Error, Result, Status};
use crate::index::typed::{self, Typed};
use crate::index::{FIELDS, ObjectId, Parts};

/// One line of the reply, or one item of its JSON.
#[derive(Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub typed: String,
    /// The path and the source digest that a JSON item states.
    path: Option<String>,
    pub digest: Option<String>,
}

pub const VERBS: [&str; 5] = ["keep", "remove", "reviewed", "move", "amend"];
/// What `keep` takes in the place of a path, for all files under that heading.
pub const WHITESPACE_ONLY: &str = "whitespace-only";

#[derive(Clone, Copy, Debug)]
pub enum Says<'a> {
    Entry(Parts<'a>),
    Keep,
    Remove,
    Reviewed,
    /// With the fields, as typed.
    Amend(&'a str),
    /// With both paths, which only the index can tell apart if they hold spaces.
    Move(&'a str),
}

/// `name` says where the text came from.
pub fn parse(text: &str, name: &str) -> Result<Vec<Line>> {
    let line = |(number, typed): (usize, &str)| Line {
        number,
        typed: typed.trim().to_owned(),
        ..Line::default()
    };
    let json = match typed::read(text, name)? {
        Typed::Lines(lines) => return Ok(lines.into_iter().map(line).collect()),
        Typed::Json(json) => json,
    };
    // dsh-aoci's forms: a list of lines or of `{new_entry}` objects, alone or under `entries`, or one such object.
    let list = json.get("entries").unwrap_or(&json);
    let items = list
        .as_array()
        .map_or(std::slice::from_ref(list), Vec::as_slice);
    typed::require_within_limit(items.len(), name)?;
    let mut lines = Vec::new();
    for (number, item) in (1..).zip(items) {
        let Some(typed) = item.as_str().or(item["new_entry"].as_str()) else {
            let message =
                format!("item {number} of {name} is neither a line nor an object with new_entry");
            return Err(Error::usage(Status::BadJson, message));
        };
        let text = |key| item.get(key).and_then(Value::as_str).map(str::to_owned);
        let (path, digest) = (text("path").or(text("object_ref")), text("source_sha256"));
        lines.push(Line {
            path,
            digest,
            ..line((number, typed))
        });
    }
    Ok(lines)
}

impl Line {
    /// What it could mean, the literal reading first: a file may well be called `1. Intro.md`.
    ///
    /// Each has a path or a bare name, which is empty for a verb alone.
    pub fn readings(&self, root: &Utf8Path) -> Vec<(ObjectId, Says<'_>)> {
        let stated = self.path.as_ref().map(|path| ObjectId::typed(path, root));
        let mut readings = Vec::new();
        let stages = [
            &self.typed,
            typed::unbulleted(&self.typed),
            typed::undecorated(&self.typed).1,
        ];
        for (name, says) in stages.into_iter().filter_map(says) {
            let named = ObjectId::typed(name, root);
            // A line that names another file than its item does is left to stand or fall by its own name.
            let stated = stated
                .clone()
                .filter(|stated| stated.name() == named.name());
            readings.push((stated.unwrap_or(named), says));
        }
        readings
    }
}

pub fn says(line: &str) -> Option<(&str, Says<'_>)> {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let verb = verb.trim_end_matches(':').to_lowercase();
    let (name, fields) = rest.split_at(first_field(rest).unwrap_or(rest.len()));
    match (verb.as_str(), Parts::of(line)) {
        // The text of a field may hold `]:` too.
        ("amend", _) if Parts::of(name).is_none() => {
            Some((name.trim_end().trim_end_matches(':'), Says::Amend(fields)))
        }
        (_, Some(parts)) => Some((parts.name, Says::Entry(parts))),
        ("keep", _) => Some((rest, Says::Keep)),
        ("remove", _) => Some((rest, Says::Remove)),
        ("reviewed", _) => Some((rest, Says::Reviewed)),
        ("move", _) => Some(("", Says::Move(rest.trim()))),
        _ => None,
    }
}

/// Where the first field after a space is, or else the first letter that is written like one.
fn first_field(text: &str) -> Option<usize> {
    let is_label = |at: &usize| {
        text[..*at].ends_with(char::is_whitespace) && text[at + 1..].starts_with([':', '：'])
    };
    let letters = text.match_indices(|c: char| c.is_ascii_alphabetic());
    let mut labels = letters.map(|(at, _)| at).filter(is_label);
    let field = labels.clone().find(|at| text[*at..].starts_with(FIELDS));
    field.or(labels.next())
}
