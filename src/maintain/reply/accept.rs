//! Matches a reply's lines to the tasks of its order, and tells them from prose and from the rest of a wrapped line.

use std::collections::BTreeMap;

use super::accepted::{Accepted, REFUSALS_NAMED};
use super::drafter::Drafter;
use super::parse::{Line, Says, VERBS, WHITESPACE_ONLY};
use crate::base::{Result, text};
use crate::index::rules::{self, Subject};
use crate::index::{Entry, Fault, Limits, Need, ObjectId, Snapshot};
use crate::maintain::drafts::Drafts;
use crate::maintain::order::{Order, Task};
use crate::store::Repo;

const FORMS: &str = "PATH[TAG]: F:… | R:… | A:… | S:…, keep PATH, amend PATH X:TEXT, move OLD NEW, remove PATH or reviewed [PATH]";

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
        drafter: Drafter::new(repo, limits, order, &held),
        keeps_whitespace: None,
    };
    // Moves come first, wherever they stand: other lines start from a moved entry, and name its old path.
    let mut verdicts = BTreeMap::new();
    for line in lines {
        if let Some((_, Says::Move(paths))) = line.readings(&repo.root).last() {
            verdicts.insert(
                line.number,
                sorter.drafter.moves()?.take(line.number, paths),
            );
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
            Some(Err(fault)) => sorter.drafter.accepted.refuse(line, None, vec![fault]),
            None if readings.is_empty() => sorter.stray(line),
            None => sorter.statement(line, &readings)?,
        }
    }
    if let Some(line) = lines
        .iter()
        .find(|line| Some(line.number) == sorter.keeps_whitespace)
    {
        sorter.drafter.keep_reformatted(line);
    }
    Ok(sorter.drafter.finish())
}

struct Sorter<'a> {
    repo: &'a Repo,
    limits: &'a Limits,
    order: Option<&'a Order>,
    drafter: Drafter<'a>,
    /// The number of the line that says `keep whitespace-only`.
    keeps_whitespace: Option<usize>,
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
            return self.drafter.accepted.refuse(
                line,
                None,
                vec![Fault::new("shape", actual, FORMS)],
            );
        }
        self.drafter.accepted.ignore(line);
    }

    /// Refuses both halves of a wrapped entry. Taking the first alone would cut it short.
    fn continuation(&mut self, line: &Line, entry: &Line) {
        let path = self.drafter.withdraw(entry);
        let actual = format!("continues line {}", entry.number);
        let fault = Fault::new("shape", actual, "the whole entry on one line");
        self.drafter
            .accepted
            .refuse(line, path.as_ref(), vec![fault]);
    }

    /// The task with this path, else those with this bare name.
    fn named(&self, name: &ObjectId) -> Vec<&'a Task> {
        if let Some(task) = self.drafter.tasks().find(|task| task.path == *name) {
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
            self.drafter.tasks().filter(has_name).collect()
        } else {
            printed
        }
    }

    fn statement(&mut self, line: &Line, readings: &[(ObjectId, Says)]) -> Result<()> {
        let (name, says) = &readings[readings.len() - 1];
        match (self.order, says) {
            (None, Says::Entry(_)) => {
                let task = Task::of_file(self.repo, name.clone(), Need::Changed);
                self.drafter.take(
                    line,
                    &task.unwrap_or(Task::new(name.clone(), Need::Changed)),
                    *says,
                );
            }
            (None, Says::Amend(_)) => self.drafter.take(
                line,
                &Task::to_author(&Snapshot::read(self.repo)?, name)?,
                *says,
            ),
            (None, _) => {}
            (Some(order), Says::Reviewed) if name.is_empty() => order
                .work
                .with(Need::Observed)
                .for_each(|task| self.drafter.take(line, task, *says)),
            (Some(order), Says::Keep)
                if name.replace(' ', "-").eq_ignore_ascii_case(WHITESPACE_ONLY)
                    && self.named(name).is_empty() =>
            {
                self.keeps_whitespace = Some(line.number);
                if order.whitespace_only.is_empty() {
                    let actual = format!("order {} lists no file under that heading", order.number);
                    self.drafter.accepted.refuse(
                        line,
                        None,
                        vec![Fault::new("path", actual, "keep PATH")],
                    );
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
            Some((tasks, says)) if tasks.len() == 1 => {
                return self.drafter.take(line, tasks[0], says);
            }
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
                    .filter(|_| self.drafter.accepted.refused.len() < REFUSALS_NAMED);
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
        self.drafter
            .accepted
            .refuse(line, Some(name).filter(|name| !name.is_empty()), faults);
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
