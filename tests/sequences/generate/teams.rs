//! Stories of refactors, branches and merges.

use super::{AGENTS, DEATHS_IN_UPDATE, Generator};
use crate::sequences::step::{Lead, Operation, Path, Reply, Resolution, Step, Verb};
use crate::sequences::tree::{FIRST_SOURCES, SOURCES};

const OPERATIONS: [Operation; 6] = [
    Operation::Merge,
    Operation::Squash,
    Operation::Rebase,
    Operation::CherryPick,
    Operation::Revert,
    Operation::StashPop,
];
const FOLDER_MOVES: [(Path, Path); 5] = [
    ("src/", "lib/"),
    ("src/", "lib/"),
    ("lib/", "src/"),
    ("a/", "c/"),
    ("c/", "a/"),
];

/// The arms of [`Generator::team_story`], of which the last has one story for each operation.
pub const IN_A_TEAM: usize = 6 + OPERATIONS.len();

impl Generator {
    pub(super) fn team_story(&mut self, number: usize) -> Vec<Step> {
        use Step::*;
        let (path, agent) = (self.first_source(), self.random.below(AGENTS));
        match number {
            // A refactor, for one agent and in a build.
            0 | 1 => {
                let (old, new) = self.random.pick(&FOLDER_MOVES);
                let order = if number == 0 {
                    Maintain
                } else {
                    Claim { agent, size: 3 }
                };
                let mut steps = vec![Reformat(path), self.change(), Move(old, new), order];
                steps.push(self.answer(&[Verb::Keep, Verb::Keep, Verb::Amend]));
                if self.random.one_in(3) {
                    steps.extend([Move(new, old), Follow(self.lead())]);
                }
                steps
            }
            // A file that others name goes.
            2 => {
                let amend = self.answer(&[Verb::Amend]);
                vec![
                    Delete(path),
                    Edit(self.source()),
                    self.order(),
                    amend,
                    self.reply(),
                ]
            }
            // Bytes come back that were described on the other branch, or only drafted.
            3 => {
                let mut steps = vec![Edit(path), Add(self.source()), self.order(), self.reply()];
                steps.extend([Revert(path), Follow(Lead::Maintain)]);
                steps.extend([
                    self.random.pick(&[Switch, Commit]),
                    self.random.pick(&[Forget, Status]),
                ]);
                steps.extend([Revert(self.source()), Add(self.source()), self.order()]);
                steps
            }
            // A merge dies, and is run again or given up.
            4 | 5 => {
                let operation = self.random.pick(&OPERATIONS);
                let mut steps = self.diverge(operation);
                steps.extend([Kill(self.random.pick(&DEATHS_IN_UPDATE)), Merge]);
                match number {
                    4 => steps.extend([Repeat, Follow(Lead::LastNext)]),
                    _ => steps.extend([Abort, Follow(Lead::Maintain)]),
                }
                steps
            }
            _ => {
                let mut steps = self.diverge(OPERATIONS[number - 6]);
                match self.random.below(8) {
                    0 => steps.extend([CommitOurs, Follow(Lead::Merge)]),
                    1 => steps.extend([Merge, Abort]),
                    2 => steps.extend([Merge, self.reply(), Follow(Lead::Merge)]),
                    3 => steps.push(Follow(self.lead())),
                    _ => steps.push(Follow(Lead::Merge)),
                }
                steps
            }
        }
    }

    /// Two lines of work, and the Git command that brings them together.
    fn diverge(&mut self, operation: Operation) -> Vec<Step> {
        let mut steps = self.work();
        steps.push(match operation {
            Operation::Revert => Step::Commit,
            _ => Step::Switch,
        });
        steps.extend(self.work());
        if self.random.one_in(2) {
            steps.push(Step::Forget);
        }
        steps.push(Step::Join(operation, self.resolution()));
        steps
    }

    /// A change with its maintenance, or better words for a file that stays as it is.
    fn work(&mut self) -> Vec<Step> {
        if self.random.one_in(3) {
            return vec![
                Step::Optimize(self.first_source()),
                self.answer(&[Verb::Amend]),
            ];
        }
        let reply = self.answer(&[Verb::Write, Verb::Keep, Verb::Amend]);
        vec![
            Step::Edit(self.path()),
            self.change(),
            Step::Maintain,
            reply,
        ]
    }

    pub(super) fn git_step(&mut self) -> Step {
        let join = Step::Join(self.random.pick(&OPERATIONS), self.resolution());
        self.random
            .pick(&[join, join, join, Step::Merge, Step::Abort, Step::Forget])
    }

    pub(super) fn folder_move(&mut self) -> Step {
        let (old, new) = self.random.pick(&FOLDER_MOVES);
        Step::Move(old, new)
    }

    fn resolution(&mut self) -> Resolution {
        self.random
            .pick(&[Resolution::Ours, Resolution::Theirs, Resolution::Anew])
    }

    fn answer(&mut self, verbs: &[Verb]) -> Step {
        Step::Reply(Reply::with(self.random.pick(verbs)))
    }

    fn first_source(&mut self) -> Path {
        self.random.pick(&SOURCES[..FIRST_SOURCES])
    }
}
