//! Matches a reply's lines to the tasks of its order, and sorts them into drafts and refusals.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::moves::Moves;
use super::parse::{Line, Says, VERBS, WHITESPACE_ONLY};
use super::{damage, meaning};
use crate::base::{Result, json, text};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Fault, Limits, Need, ObjectId, Snapshot};
use crate::maintain::drafts::{Draft, Drafts, Via};
use crate::maintain::order::{Order, Task};
use crate::store::Repo;

const FORMS: &str = "PATH[TAG]: F:… | R:… | A:… | S:…, keep PATH, amend PATH X:TEXT, move OLD NEW, remove PATH or reviewed [PATH]";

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
pub fn accept(
    repo: &Repo,
    limits: &Limits,
    order: Option<&Order>,
    lines: &[Line],
) -> Result<Accepted> {
    let held = Drafts::load(repo)?;
    let mut sorter = Sorter {
        repo,
        limits,
        order,
        held: &held,
        moves: None,
        accepted: Accepted::default(),
        displaced: None,
        keeps_whitespace: None,
        refused_paths: BTreeSet::new(),
    };
    // Moves come first, wherever they stand: other lines start from a moved entry, and name its old path.
    let mut verdicts = BTreeMap::new();
    for line in lines {
        if let Some((_, Says::Move(paths))) = line.readings(&repo.root).last() {
            verdicts.insert(line.number, sorter.moves()?.take(line.number, paths));
        }
    }

    // The entry that the last line was, or was the rest of.
    let mut entry: Option<&Line> = None;
    for (at, line) in lines.iter().enumerate() {
        let (readings, moved) = (line.readings(&repo.root), verdicts.remove(&line.number));
        let is_below = at > 0 && lines[at - 1].number + 1 == line.number;
        if let Some(entry) = entry
            .filter(|_| is_below && moved != Some(Ok(())) && !sorter.stands_alone(line, &readings))
        {
            sorter.continuation(line, entry);
            continue;
        }
        entry =
            matches!(readings.first(), Some((_, Says::Entry(_) | Says::Amend(_)))).then_some(line);
        match moved {
            Some(Ok(())) => {}
            Some(Err(fault)) => sorter.refuse(line, None, vec![fault]),
            None if readings.is_empty() => sorter.stray(line),
            None => sorter.statement(line, &readings)?,
        }
    }
    sorter.whitespace(lines);
    sorter.follow_moves();
    sorter.accepted.faults.sort_by_key(|remark| remark.line);
    Ok(sorter.accepted)
}

struct Sorter<'a> {
    repo: &'a Repo,
    limits: &'a Limits,
    order: Option<&'a Order>,
    held: &'a Drafts,
    /// Made for the first `move`, because it reads the whole index.
    moves: Option<Moves<'a>>,
    accepted: Accepted,
    /// The draft that the last line has amended, in case that line turns out to be wrapped.
    displaced: Option<(usize, Draft)>,
    /// The number of the line that says `keep whitespace-only`.
    keeps_whitespace: Option<usize>,
    refused_paths: BTreeSet<ObjectId>,
}

impl<'a> Sorter<'a> {
    fn tasks(&self) -> impl Iterator<Item = &'a Task> + use<'a> {
        self.order.into_iter().flat_map(Order::tasks)
    }

    fn moves(&mut self) -> Result<&mut Moves<'a>> {
        let orphans = self
            .tasks()
            .filter(|task| task.need == Need::Orphan)
            .map(|task| &task.path);
        let moves = self
            .moves
            .take()
            .map_or_else(|| Moves::new(self.repo, self.held, orphans.collect()), Ok)?;
        Ok(self.moves.insert(moves))
    }

    /// Whether a line is clearly meant as one of its own, even if it has faults. Below an entry, any other is its rest.
    fn stands_alone(&self, line: &Line, readings: &[(ObjectId, Says)]) -> bool {
        let has_tests = self
            .order
            .is_none_or(|order| order.work.has(Need::Observed));
        let is_meant = |(name, says): &(ObjectId, Says)| match says {
            _ if !self.named(name).is_empty() => true,
            Says::Entry(_) => false,
            Says::Amend(fields) => !fields.is_empty(),
            Says::Move(paths) => {
                paths
                    .split(' ')
                    .filter(|word| word.trim_end_matches('.').contains(['/', '\\', '.']))
                    .count()
                    == 2
            }
            Says::Keep if **name == *WHITESPACE_ONLY => true,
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
            drafts.extend(self.displaced.take().map(|draft| (path.clone(), draft)));
            refused.push(entry.typed.clone());
        }
        let actual = format!("continues line {}", entry.number);
        let fault = Fault::new("shape", actual, "the whole entry on one line");
        self.refuse(line, path.as_ref(), vec![fault]);
    }

    /// The task with this path, else those with this bare name.
    fn named(&self, name: &ObjectId) -> Vec<&'a Task> {
        if let Some(task) = self.tasks().find(|task| task.path == *name) {
            return vec![task];
        }
        // A bare name means a file that was printed, if there is one.
        let has_name = |task: &&Task| task.path.name() == &**name;
        let printed = Vec::from_iter(
            self.order
                .iter()
                .flat_map(|order| &order.work.tasks)
                .filter(has_name),
        );
        if printed.is_empty() {
            self.tasks().filter(has_name).collect()
        } else {
            printed
        }
    }

    fn statement(&mut self, line: &Line, readings: &[(ObjectId, Says)]) -> Result<()> {
        let (name, says) = &readings[readings.len() - 1];
        match (self.order, says) {
            (None, Says::Entry(_)) => {
                let task = Task::of_file(self.repo, name.clone(), Need::Changed);
                self.take(
                    line,
                    &task.unwrap_or(Task::new(name.clone(), Need::Changed)),
                    *says,
                );
            }
            (None, Says::Amend(_)) => self.take(
                line,
                &Task::to_author(&Snapshot::read(self.repo)?, name)?,
                *says,
            ),
            (None, _) => {}
            (Some(order), Says::Reviewed) if name.is_empty() => order
                .work
                .with(Need::Observed)
                .for_each(|task| self.take(line, task, *says)),
            (Some(order), Says::Keep)
                if name.replace(' ', "-").eq_ignore_ascii_case(WHITESPACE_ONLY)
                    && self.named(name).is_empty() =>
            {
                self.keeps_whitespace = Some(line.number);
                if order.whitespace_only.is_empty() {
                    let actual = format!("order {} lists no file under that heading", order.number);
                    self.refuse(line, None, vec![Fault::new("path", actual, "keep PATH")]);
                }
            }
            (Some(order), _) => self.look_up(order, line, readings),
        }
        Ok(())
    }

    /// Finds the one task that a line is about.
    fn look_up(&mut self, order: &Order, line: &Line, readings: &[(ObjectId, Says)]) {
        let (name, says) = &readings[readings.len() - 1];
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

    /// The entry that `keep` keeps, or that `amend` changes.
    fn start<'s>(&'s self, task: &'s Task, says: Says) -> Option<&'s Entry> {
        let (path, held) = (&task.path, self.held.get(&task.path));
        let written = self
            .accepted
            .drafts
            .get(path)
            .map(|(_, draft)| draft)
            .or(held.filter(|draft| draft.digest == task.digest && draft.via.is_typed()));
        let moved = self
            .moves
            .as_ref()
            .and_then(|moves| Some(&moves.drafts.get(path)?.1))
            .or(held.filter(|draft| draft.via == Via::Moved));
        let draft = written.filter(|_| matches!(says, Says::Amend(_))).or(moved);
        // A new file may be shown with the other side's line.
        let shown = held
            .filter(|draft| draft.via == Via::Carried)
            .and_then(|draft| draft.line.as_ref());
        draft
            .and_then(|draft| draft.line.as_ref())
            .or(task.existing.as_ref())
            .or(shown)
    }

    fn relinked(&self, entry: Entry) -> Entry {
        self.moves
            .as_ref()
            .and_then(|moves| moves.relinked(&entry))
            .map_or(entry, |(_, entry)| entry)
    }

    /// Keeps each reformatted file that has no line of its own.
    fn whitespace(&mut self, lines: &[Line]) {
        let (Some(order), Some(line)) = (
            self.order,
            lines
                .iter()
                .find(|line| Some(line.number) == self.keeps_whitespace),
        ) else {
            return;
        };
        let listed = BTreeSet::from_iter(&order.whitespace_only);
        for task in order.tasks().filter(|task| listed.contains(&task.path)) {
            let is_typed = self
                .held
                .answer(task)
                .is_some_and(|draft| draft.via.is_typed());
            if !is_typed
                && !self.accepted.drafts.contains_key(&task.path)
                && !self.refused_paths.contains(&task.path)
            {
                self.take(line, task, Says::Keep);
            }
        }
    }

    /// Adds the drafts of the moves, for the files that have no line of their own.
    fn follow_moves(&mut self) {
        let Some(moves) = self.moves.take() else {
            return;
        };
        let mut drafts = BTreeMap::from_iter(
            moves
                .namers()
                .into_iter()
                .map(|(path, draft)| (path, (0, draft))),
        );
        drafts.extend(moves.drafts.clone());
        drafts.retain(|path, _| !self.accepted.drafts.contains_key(path));
        for (path, (mut number, mut draft)) in drafts {
            let mut is_ready = !self.refused_paths.contains(&path) || draft.via != Via::Moved;
            if let Some(old) = &draft.line
                && let Some((by, line)) = moves.relinked(old)
            {
                // A longer path can put R over its limit.
                let faults = rules::check(
                    &line,
                    Subject {
                        id: &path,
                        existing: Some(old),
                        lines: None,
                    },
                    self.limits,
                )
                .faults;
                is_ready &= faults.is_empty();
                self.accepted
                    .faults
                    .extend(faults.into_iter().map(|fault| Remark {
                        line: Some(by),
                        path: Some(path.clone()),
                        fault,
                    }));
                (number, draft.line) = (by, Some(line));
            }
            if !is_ready {
                (draft.digest, draft.via) = (None, Via::Moved);
            }
            self.accepted.drafts.insert(path, (number, draft));
        }
    }

    /// Makes the draft for one task, or says why not.
    fn take(&mut self, line: &Line, task: &Task, says: Says) {
        let path = &task.path;
        let entry = match meaning::entry(task, self.start(task, says), says) {
            Ok(entry) => entry.map(|entry| self.relinked(entry)),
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
                .filter(|(_, rival)| rival.line != entry && !matches!(says, Says::Amend(_)))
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
        let need = if task.need == Need::Related {
            Need::Rewrite
        } else {
            task.need
        };
        let draft = Draft {
            order,
            ..Draft::new(path, need, task.digest, entry, Via::Typed)
        };
        self.displaced = self
            .accepted
            .drafts
            .insert(path.clone(), (line.number, draft));
    }

    fn refuse(&mut self, line: &Line, path: Option<&ObjectId>, faults: Vec<Fault>) {
        self.refused_paths.extend(path.cloned());
        // One line may be about many files.
        if self
            .accepted
            .faults
            .last()
            .is_none_or(|last| last.line != Some(line.number))
        {
            self.accepted.refused.push(line.typed.clone());
        }
        if self.accepted.refused.len() <= REFUSALS_NAMED {
            self.accepted
                .faults
                .extend(faults.into_iter().map(|fault| remark(line, path, fault)));
        }
    }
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
