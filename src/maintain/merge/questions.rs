//! What a merge cannot decide: it asks the author, or sets a side's entry aside and says so.
//!
//! A *question* is a stored line that is only shown. It has the entry that `keep` and `amend` start from, and what
//! each side wrote. The line that answers it keeps the question, so that it is not asked twice.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Notice, Result};
use crate::index::line::{Kind, Origin, Question, Side, Source, State};
use crate::index::{Entry, Line, Need, ObjectId, Tree};
use crate::maintain::carry;
use crate::maintain::order::Task;
use crate::maintain::session::Checkout;
use crate::store::{Repo, lines};

/// A side's entry that will not be in the index.
pub struct Unused {
    pub side: Side,
    pub path: ObjectId,
    pub entry: Entry,
}

/// The question about the file at `path` as it is now. `start` is the entry that `keep` would keep.
pub fn new(repo: &Repo, path: &ObjectId, need: Need, start: Entry, question: Question) -> Line {
    let kind = match need {
        Need::New => Kind::New(start),
        Need::Changed => Kind::Changed(start),
        _ => Kind::Rewrite(start),
    };
    Line {
        state: State::Shown,
        question: Some(Box::new(question)),
        ..Line::new(path, repo.digest(path), kind, Origin::Carried)
    }
}

/// Stores each of `questions` for the next order, unless it was answered before.
///
/// For the `undescribed` files, any line that was written for their present bytes will do as the answer.
pub fn ask(
    checkout: &mut Checkout,
    questions: Vec<Line>,
    undescribed: &BTreeSet<ObjectId>,
) -> Result<()> {
    let mut answers = Vec::new();
    let mut open = Vec::new();
    for question in questions {
        let mut earlier = checkout.lines.lines_about(&question.path).into_iter();
        let answer = earlier.find(|line| {
            line.is_typed() && line.digest == question.digest && line.question == question.question
        });
        match answer.as_ref().and_then(Line::entry) {
            Some(entry) => {
                let mut draft = Line::new(
                    &question.path,
                    question.digest,
                    question.kind,
                    question.origin,
                );
                draft.set_entry(entry.clone());
                answers.push(draft);
            }
            None => open.push(question),
        }
    }
    let index = checkout.index()?;
    answers.retain(|answer| !answer.is_settled(&index));
    carry::save(checkout, None, answers)?;
    if open.is_empty() {
        return Ok(());
    }

    let mut tasks: Vec<Task> = open.iter().filter_map(task_of).collect();
    tasks.retain(|task| undescribed.contains(&task.path));
    carry::offer(checkout, &tasks)?;
    let mut unused = Vec::new();
    checkout.change_lines(|lines| {
        for question in open {
            let mut answer = carry::newer_line(lines, &question);
            if undescribed.contains(&question.path) {
                answer = answer.or(task_of(&question).and_then(|task| task.draft_in(lines)));
            }
            match answer {
                Some(answer) => unused.extend(unused_beside(&question, answer.entry())),
                None => lines.put(question),
            }
        }
    })?;
    set_aside(checkout, unused)
}

fn task_of(question: &Line) -> Option<Task> {
    Some(Task {
        digest: question.digest,
        ..Task::new(question.path.clone(), question.kind.need()?)
    })
}

/// Takes the open questions out of the store, since Git may have aborted or committed their merge.
pub fn withdraw(checkout: &mut Checkout) -> Result<Vec<Line>> {
    let questions = checkout.open_questions();
    if !questions.is_empty() {
        checkout.change_lines(|lines| {
            for question in &questions {
                lines.close(question, State::SetAside);
            }
        })?;
    }
    Ok(questions)
}

/// Sets aside the sides' entries of those `withdrawn` questions that were not asked again.
pub fn give_up(checkout: &Checkout, withdrawn: &[Line]) -> Result<()> {
    let mut unused = Vec::new();
    for question in withdrawn {
        let stored = checkout.lines.get(&question.path);
        if stored.is_none_or(|line| line.question != question.question) {
            let index = checkout.index()?;
            let staying = stored
                .and_then(Line::entry)
                .or(index.entries.get(&question.path));
            unused.extend(unused_beside(question, staying));
        }
    }
    set_aside(checkout, unused)
}

/// The sides' entries in `question` that are not the `staying` one.
fn unused_beside(question: &Line, staying: Option<&Entry>) -> Vec<Unused> {
    let mut unused = Vec::new();
    for (side, entry) in question.question.iter().flat_map(|asked| &asked.sides) {
        if Some(entry) != staying {
            unused.push(Unused {
                side: *side,
                path: question.path.clone(),
                entry: entry.clone(),
            });
        }
    }
    unused
}

/// Puts the entries in `unused.txt`, and names each one's file and side.
pub fn set_aside(checkout: &Checkout, unused: Vec<Unused>) -> Result<()> {
    let mut texts = Vec::new();
    let mut paths_by_side: BTreeMap<Side, Vec<String>> = BTreeMap::new();
    for Unused { side, path, entry } in unused {
        texts.push(entry.with_path(&path));
        paths_by_side
            .entry(side)
            .or_default()
            .push(path.to_string());
    }
    lines::keep_unused(checkout.repo, &texts)?;
    for (side, paths) in paths_by_side {
        let side = side.to_string();
        checkout.caller.tell(Notice::SetAside { side, paths });
    }
    Ok(())
}
