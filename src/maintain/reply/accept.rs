//! Matches a reply's lines to the tasks of its order, and sorts them into drafts and refusals.

use std::collections::BTreeMap;

use serde::Serialize;

use super::damage;
use super::parse::{Line, Says, VERBS};
use crate::base::{json, text};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Fault, Limits, Need, ObjectId};
use crate::maintain::drafts::Draft;
use crate::maintain::order::{Order, Task};
use crate::store::Repo;

const FORMS: &str = "PATH[TAG]: F:… | R:… | A:… | S:…, keep PATH, remove PATH or reviewed [PATH]";

/// How many lines of each kind get a remark. All are counted and kept.
const REFUSALS_NAMED: usize = 1_000;
const PROSE_NAMED: usize = 5;

/// A fault, with the place where it is.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    /// `None` for a line of an earlier reply.
    pub line: Option<usize>,
    #[serde(with = "json::or_empty")]
    pub path: Option<ObjectId>,
    #[serde(flatten)]
    pub fault: Fault,
}

#[derive(Debug, Default)]
pub struct Accepted {
    /// Each with the number of its line.
    pub drafts: BTreeMap<ObjectId, (usize, Draft)>,
    pub faults: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// The lines with faults, as typed.
    pub refused: Vec<String>,
    /// Prose around the lines, as typed.
    pub ignored: Vec<String>,
}

/// Without an `order`, any path is taken.
pub fn accept(repo: &Repo, limits: &Limits, order: Option<&Order>, lines: &[Line]) -> Accepted {
    let mut sorter = Sorter {
        repo,
        limits,
        order,
        accepted: Accepted::default(),
    };
    // The entry that the last line was, or was the rest of.
    let mut entry: Option<&Line> = None;
    for (at, line) in lines.iter().enumerate() {
        let readings = line.readings(&repo.root);
        let is_below = at > 0 && lines[at - 1].number + 1 == line.number;
        if let Some(entry) = entry.filter(|_| is_below && !sorter.stands_alone(line, &readings)) {
            sorter.continuation(line, entry);
            continue;
        }
        entry = matches!(readings.first(), Some((_, Says::Entry(_)))).then_some(line);
        if readings.is_empty() {
            sorter.stray(line);
        } else {
            sorter.statement(line, &readings);
        }
    }
    sorter.accepted
}

struct Sorter<'a> {
    repo: &'a Repo,
    limits: &'a Limits,
    order: Option<&'a Order>,
    accepted: Accepted,
}

impl<'a> Sorter<'a> {
    /// Whether a line is clearly meant as one of its own, even if it has faults. Below an entry, any other is its rest.
    fn stands_alone(&self, line: &Line, readings: &[(ObjectId, Says)]) -> bool {
        let has_tests = self
            .order
            .is_none_or(|order| order.work.has(Need::Observed));
        let is_meant = |(name, says): &(ObjectId, Says)| match says {
            _ if !self.named(name).is_empty() => true,
            Says::Entry(_) => false,
            Says::Reviewed if name.is_empty() => has_tests,
            _ => {
                !name.is_empty()
                    && (self.repo.has(name)
                        || (!name.contains(' ') && name.trim_end_matches('.').contains(['/', '.'])))
            }
        };
        let is_entry = line.typed.contains(['[', '［', '【']) && has_field_f(&line.typed);
        is_entry
            || readings.iter().any(is_meant)
            || self
                .mistyped(line)
                .is_some_and(|verb| text::nearest(&verb.to_lowercase(), VERBS).is_some())
    }

    /// The first word of a line that has one or two, and ends in a listed path.
    fn mistyped<'l>(&self, line: &'l Line) -> Option<&'l str> {
        let words: Vec<_> = line
            .typed
            .split([' ', '\t', '：', '\u{3000}'])
            .filter(|word| !word.is_empty())
            .take(3)
            .collect();
        let last = ObjectId::typed(words.last().filter(|_| words.len() <= 2)?, &self.repo.root);
        (!self.named(&last).is_empty()).then_some(words[0])
    }

    /// A line that is neither an entry nor a verdict: a mistyped one, or prose.
    fn stray(&mut self, line: &Line) {
        if has_field_f(&line.typed) || self.mistyped(line).is_some() {
            let actual = match line.typed.contains(['：', '｜', '［', '【']) {
                true => "full-width punctuation between its parts",
                false => "neither an entry nor a verdict",
            };
            return self.refuse(line, None, vec![Fault::new("shape", actual, FORMS)]);
        }
        self.accepted.ignored.push(line.typed.clone());
        if self.accepted.ignored.len() <= PROSE_NAMED {
            let fault = Fault::new("shape", "ignored as prose", "an entry or a verdict");
            self.accepted.warnings.push(remark(line, None, fault));
        }
    }

    /// Refuses both halves of a wrapped entry. Taking the first alone would cut it short.
    fn continuation(&mut self, line: &Line, entry: &Line) {
        let Accepted {
            drafts, refused, ..
        } = &mut self.accepted;
        let path = drafts
            .keys()
            .find(|path| drafts[*path].0 == entry.number)
            .cloned();
        if let Some(path) = &path {
            drafts.remove(path);
            refused.push(entry.typed.clone());
        }
        let actual = format!("continues line {}", entry.number);
        let fault = Fault::new("shape", actual, "the whole entry on one line");
        self.refuse(line, path.as_ref(), vec![fault]);
    }

    /// The task with this path, else those with this bare name.
    fn named(&self, name: &ObjectId) -> Vec<&'a Task> {
        let tasks = self.order.map_or(&[][..], |order| &order.work.tasks);
        match tasks.iter().find(|task| task.path == *name) {
            Some(task) => vec![task],
            None => tasks
                .iter()
                .filter(|task| task.path.name() == &**name)
                .collect(),
        }
    }

    fn statement(&mut self, line: &Line, readings: &[(ObjectId, Says)]) {
        let (name, says) = &readings[readings.len() - 1];
        let Some(order) = self.order else {
            if let Says::Entry(_) = says {
                let task = Task::of_file(self.repo, name.clone(), Need::Changed);
                self.take(
                    line,
                    &task.unwrap_or(Task::new(name.clone(), Need::Changed)),
                    *says,
                );
            }
            return;
        };
        if name.is_empty() && matches!(says, Says::Reviewed) {
            return order
                .work
                .with(Need::Observed)
                .for_each(|task| self.take(line, task, *says));
        }
        let mut found = readings
            .iter()
            .map(|(name, says)| (self.named(name), *says));
        let (actual, wanted) = match found.find(|(tasks, _)| !tasks.is_empty()) {
            Some((tasks, says)) if tasks.len() == 1 => return self.take(line, tasks[0], says),
            Some((tasks, _)) => {
                let paths: Vec<_> = tasks.iter().map(|task| &*task.path).collect();
                ("a name that several files have".into(), paths.join(" or "))
            }
            None if name.is_empty() => ("missing".into(), FORMS.into()),
            None => {
                let listed = order
                    .work
                    .tasks
                    .iter()
                    .filter(|_| self.accepted.refused.len() < REFUSALS_NAMED);
                let nearest = text::nearest(name, listed.map(|task| &*task.path));
                let hint = nearest
                    .filter(|_| !self.repo.has(name))
                    .map(|path| format!(", such as {path}"));
                (
                    format!("not in order {}", order.number),
                    format!("a listed path{}", hint.unwrap_or_default()),
                )
            }
        };
        let mut faults = vec![Fault::new("path", actual, wanted)];
        // Its other faults are told now too, so that it is retyped once.
        if let Says::Entry(parts) = says {
            let subject = Subject {
                id: name,
                existing: None,
                lines: None,
            };
            faults.extend(rules::check(&Entry::of(name, *parts), subject, self.limits).faults);
        }
        self.refuse(line, Some(name).filter(|name| !name.is_empty()), faults);
    }

    /// Makes the draft for one task, or says why not.
    fn take(&mut self, line: &Line, task: &Task, says: Says) {
        let path = &task.path;
        let entry = match entry_for(task, says) {
            Ok(entry) => entry,
            Err(fault) => return self.refuse(line, Some(path), vec![fault]),
        };
        let subject = Subject {
            id: path,
            existing: task.existing.as_ref(),
            lines: task.lines,
        };
        let checked = entry
            .as_ref()
            .map(|entry| rules::check(entry, subject, self.limits));
        let rules::Checked {
            mut faults,
            mut warnings,
            related,
        } = checked.unwrap_or_default();
        faults.extend(
            entry
                .iter()
                .flat_map(|entry| damage::find(self.repo, task, entry)),
        );
        if self.order.is_some() {
            if line.digest.is_some()
                && line.digest != task.digest.map(String::from)
                && !path.is_table()
            {
                faults.push(Fault::new(
                    "source_sha256",
                    "another version of the file",
                    "the order's, or none",
                ));
            }
            if let Some((number, _)) = self
                .accepted
                .drafts
                .get(path)
                .filter(|(_, rival)| rival.line != entry)
            {
                faults.push(Fault::new(
                    "path",
                    format!("line {number} is about it too"),
                    "one line for a file",
                ));
            }
        }
        if !faults.is_empty() {
            return self.refuse(line, Some(path), faults);
        }
        for absent in related.iter().filter(|related| !self.repo.has(related)) {
            warnings.push(Fault::new(
                'R',
                format!("there is no {absent}"),
                "a file of this repository",
            ));
        }
        let warnings = warnings
            .into_iter()
            .map(|fault| remark(line, Some(path), fault));
        if self.accepted.warnings.len() < REFUSALS_NAMED {
            self.accepted.warnings.extend(warnings);
        }
        let order = self.order.map_or(0, |order| order.number);
        let draft = Draft {
            path: path.clone(),
            need: task.need,
            digest: task.digest,
            order,
            line: entry,
            faults,
        };
        self.accepted
            .drafts
            .insert(path.clone(), (line.number, draft));
    }

    fn refuse(&mut self, line: &Line, path: Option<&ObjectId>, faults: Vec<Fault>) {
        self.accepted.refused.push(line.typed.clone());
        if self.accepted.refused.len() <= REFUSALS_NAMED {
            self.accepted
                .faults
                .extend(faults.into_iter().map(|fault| remark(line, path, fault)));
        }
    }
}

/// The entry that a line gives `task`, or `None` for a verdict that needs none.
fn entry_for(task: &Task, says: Says) -> Result<Option<Entry>, Fault> {
    let (actual, wanted) = match (says, task.need) {
        (Says::Entry(parts), Need::Rewrite)
            if task.existing == Some(Entry::of(&task.path, parts)) =>
        {
            ("it is the same line", "other words")
        }
        (Says::Entry(parts), need) if need.takes_entry() => {
            return Ok(Some(Entry::of(&task.path, parts)));
        }
        (Says::Keep, Need::Changed | Need::Review) => return Ok(task.existing.clone()),
        (Says::Remove, Need::Orphan) | (Says::Reviewed, Need::Observed) => return Ok(None),
        (_, Need::New) => ("it has no entry yet", "an entry line"),
        (_, Need::Rewrite) => ("its entry cannot stay as it is", "an entry line"),
        (_, Need::Orphan) => ("it is gone", "remove PATH, or the file restored"),
        (_, Need::Observed) => ("it is only observed, and has no entry", "reviewed PATH"),
        (_, Need::Changed | Need::Review) => {
            ("it is in the index to stay", "an entry line, or keep PATH")
        }
    };
    Err(Fault::new("verdict", actual, wanted))
}

fn has_field_f(line: &str) -> bool {
    let labels = line
        .match_indices('F')
        .map(|(at, _)| (&line[..at], &line[at + 1..]));
    labels.into_iter().any(|(before, after)| {
        after.starts_with([':', '：']) && !before.ends_with(char::is_alphanumeric)
    })
}

fn remark(line: &Line, path: Option<&ObjectId>, fault: Fault) -> Remark {
    Remark {
        line: Some(line.number),
        path: path.cloned(),
        fault,
    }
}
