//! Matches a reply's lines to the items of its order, and sorts them into drafts and refusals.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{files, text};
use crate::index::limits::Limits;
use crate::index::rules;
use crate::index::rules::{Fault, Subject};
use crate::maintain::drafts::Draft;
use crate::maintain::order::saved::Order;
use crate::maintain::order::work;
use crate::maintain::order::work::{Item, Need};
use crate::maintain::reply::parse::{Line, Reading, Says, bare};
use crate::store::repo::Repo;

const FORMS: &str = "PATH[TAG]: F:… | R:… | A:… | S:…, keep PATH, remove PATH or reviewed [PATH]";

/// A fault, with the place where it is.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    /// `None` for a line of an earlier reply.
    pub line: Option<usize>,
    pub path: String,
    #[serde(flatten)]
    pub fault: Fault,
}

impl Remark {
    fn place(&self) -> String {
        let line = self.line.map(|number| format!("line {number}"));
        line.into_iter()
            .chain((!self.path.is_empty()).then(|| self.path.clone()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Worded so that nobody takes it for a refusal and sends the line again.
    pub fn as_warning(&self) -> String {
        let Fault {
            field,
            actual,
            limit,
        } = &self.fault;
        format!(
            "{}: {field}: {actual}; expected {limit} (only a warning)",
            self.place()
        )
    }
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.place(), self.fault)
    }
}

#[derive(Debug, Default)]
pub struct Accepted {
    /// By path, each with the number of its line.
    pub drafts: BTreeMap<String, (usize, Draft)>,
    pub faults: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// The lines with faults, as typed.
    pub refused: Vec<String>,
    /// Prose around the lines, as typed.
    pub ignored: Vec<String>,
}

/// The name on a line that fits no item, and its faults.
type Unmatched = (String, Vec<Fault>);

/// What a reply is read against.
pub struct Reader<'a> {
    pub repo: &'a Repo,
    pub limits: &'a Limits,
    /// Without one, any path is taken.
    pub order: Option<&'a Order>,
}

impl Reader<'_> {
    pub fn accept(&self, lines: &[Line]) -> Accepted {
        let mut accepted = Accepted::default();
        for (at, line) in lines.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| &lines[before]);
            if line.readings.is_empty() {
                self.stray(line, before, &mut accepted);
                continue;
            }
            let (path, faults) = match self.resolve(line) {
                Ok((items, says)) => {
                    let faults = items
                        .iter()
                        .flat_map(|item| self.take(line, item, says, &mut accepted))
                        .collect();
                    (
                        items
                            .first()
                            .map(|item| item.path.clone())
                            .unwrap_or_default(),
                        faults,
                    )
                }
                Err(refusal) => refusal,
            };
            accepted.refuse(line, &path, faults);
        }
        accepted
    }

    /// A line that is neither an entry nor a verdict: a mistyped one, the rest of a wrapped one, or prose.
    fn stray(&self, line: &Line, before: Option<&Line>, accepted: &mut Accepted) {
        let words: Vec<_> = line.typed.split_whitespace().collect();
        let names_an_item = words.len() <= 2
            && words
                .last()
                .is_some_and(|word| !self.named(word).is_empty());
        if names_an_item || line.typed.contains("F:") {
            return accepted.refuse(
                line,
                "",
                vec![Fault::new("shape", "neither an entry nor a verdict", FORMS)],
            );
        }
        let is_entry = |line: &&Line| {
            line.readings
                .iter()
                .any(|reading| matches!(reading.says, Says::Entry(_)))
        };
        match before
            .filter(|before| before.number + 1 == line.number)
            .filter(is_entry)
        {
            // Taking the first half alone would cut the entry short.
            Some(entry) => {
                let path = accepted
                    .drafts
                    .iter()
                    .find(|(_, (number, _))| *number == entry.number)
                    .map(|(path, _)| path.clone());
                accepted.refused.extend(
                    path.as_ref()
                        .and_then(|path| accepted.drafts.remove(path))
                        .map(|_| entry.typed.clone()),
                );
                let fault = Fault::new(
                    "shape",
                    format!("continues line {}", entry.number),
                    "the whole entry on one line",
                );
                accepted.refuse(line, &path.unwrap_or_default(), vec![fault]);
            }
            None => {
                accepted.ignored.push(line.typed.clone());
                let fault = Fault::new("shape", "ignored as prose", "an entry or a verdict");
                accepted.warnings.push(Remark {
                    line: Some(line.number),
                    path: String::new(),
                    fault,
                });
            }
        }
    }

    fn items(&self) -> &[Item] {
        self.order.map_or(&[], |order| &order.work.items)
    }

    /// The item with this path, else those with this bare name.
    fn named(&self, name: &str) -> Vec<Item> {
        let name = name
            .strip_prefix(&format!("{}/", files::portable(&self.repo.root)))
            .unwrap_or(name);
        match self.items().iter().find(|item| item.path == name) {
            Some(item) => vec![item.clone()],
            None => self
                .items()
                .iter()
                .filter(|item| bare(&item.path) == name)
                .cloned()
                .collect(),
        }
    }

    /// The items that a line is about, and what it says of them.
    fn resolve<'l>(&self, line: &'l Line) -> Result<(Vec<Item>, &'l Says), Unmatched> {
        let Reading { name, says } = &line.readings[line.readings.len() - 1];
        let Some(order) = self.order else {
            let need = match says {
                Says::Entry(_) => Need::Changed,
                Says::Keep | Says::Reviewed | Says::Remove => return Ok((Vec::new(), says)),
            };
            let item = (!work::is_table(name))
                .then(|| Item::of_file(self.repo, name, need).ok())
                .flatten();
            return Ok((vec![item.unwrap_or_else(|| Item::new(name, need))], says));
        };
        if name.is_empty() && *says == Says::Reviewed {
            return Ok((order.work.with(Need::Observed).cloned().collect(), says));
        }
        let found = line
            .readings
            .iter()
            .map(|reading| (self.named(&reading.name), &reading.says));
        let fault = match found.into_iter().find(|(items, _)| !items.is_empty()) {
            Some((items, says)) if items.len() == 1 => return Ok((items, says)),
            Some((items, _)) => {
                let paths: Vec<_> = items.iter().map(|item| item.path.as_str()).collect();
                Fault::new("path", "a name that several files have", paths.join(" or "))
            }
            None if name.is_empty() => Fault::new("path", "missing", FORMS),
            None => {
                let nearest =
                    text::nearest(name, self.items().iter().map(|item| item.path.as_str()));
                let is_mistyped = !self.repo.path(name).exists();
                let hint = nearest
                    .filter(|_| is_mistyped)
                    .map(|path| format!(", such as {path}"))
                    .unwrap_or_default();
                Fault::new(
                    "path",
                    format!("not in order {}", order.number),
                    format!("a listed path{hint}"),
                )
            }
        };
        // Its other faults are told now too, so that it is retyped once.
        let subject = Subject {
            path: name,
            ..Subject::default()
        };
        let more = match says {
            Says::Entry(entry) => rules::check(&format!("x{entry}"), subject, self.limits).faults,
            _ => Vec::new(),
        };
        Err((name.clone(), [vec![fault], more].concat()))
    }

    /// Makes the draft for one item, or returns why not.
    fn take(&self, line: &Line, item: &Item, says: &Says, accepted: &mut Accepted) -> Vec<Fault> {
        let entry = match (says, item.need) {
            (Says::Entry(entry), need) if need.takes_entry() => {
                format!("{}{entry}", bare(&item.path))
            }
            (Says::Keep, Need::Changed | Need::Review) => item.existing.clone(),
            (Says::Remove, Need::Orphan) | (Says::Reviewed, Need::Observed) => String::new(),
            (_, Need::New) => {
                return vec![Fault::new(
                    "verdict",
                    "it has no entry yet",
                    "an entry line",
                )];
            }
            (_, Need::Orphan) => {
                return vec![Fault::new(
                    "verdict",
                    "it is gone",
                    "remove PATH, or the file restored",
                )];
            }
            (_, Need::Observed) => {
                return vec![Fault::new(
                    "verdict",
                    "a test file has no entry",
                    "reviewed PATH",
                )];
            }
            (_, _) => {
                return vec![Fault::new(
                    "verdict",
                    "it is in the index to stay",
                    "an entry line, or keep PATH",
                )];
            }
        };
        let subject = Subject {
            path: &item.path,
            existing: &item.existing,
            lines: item.lines,
        };
        let mut verdict = if entry.is_empty() {
            Default::default()
        } else {
            rules::check(&entry, subject, self.limits)
        };
        if line.digest.as_ref().is_some_and(|digest| {
            *digest != item.digest && self.order.is_some() && !item.is_table()
        }) {
            verdict.faults.push(Fault::new(
                "source_sha256",
                "another version of the file",
                "the order's, or none",
            ));
        }
        let rival = accepted
            .drafts
            .get(&item.path)
            .filter(|(_, draft)| draft.line != entry && self.order.is_some());
        if let Some((number, _)) = rival {
            verdict.faults.push(Fault::new(
                "path",
                format!("line {number} is about it too"),
                "one line for a file",
            ));
        }
        if verdict.faults.is_empty() {
            let remark = |fault| Remark {
                line: Some(line.number),
                path: item.path.clone(),
                fault,
            };
            let absent = verdict
                .related
                .iter()
                .filter(|path| !self.repo.path(path).exists());
            let absent = absent.map(|path| {
                Fault::new(
                    'R',
                    format!("there is no {path}"),
                    "a file of this repository",
                )
            });
            accepted
                .warnings
                .extend(verdict.warnings.iter().cloned().chain(absent).map(remark));
            let (path, digest, order) = (
                item.path.clone(),
                item.digest.clone(),
                self.order.map_or(0, |order| order.number),
            );
            let draft = Draft {
                path,
                need: item.need,
                digest,
                order,
                line: entry,
                faults: Vec::new(),
            };
            accepted
                .drafts
                .insert(item.path.clone(), (line.number, draft));
        }
        verdict.faults
    }
}

impl Accepted {
    fn refuse(&mut self, line: &Line, path: &str, faults: Vec<Fault>) {
        self.refused
            .extend((!faults.is_empty()).then(|| line.typed.clone()));
        self.faults.extend(faults.into_iter().map(|fault| Remark {
            line: Some(line.number),
            path: path.to_owned(),
            fault,
        }));
    }
}
