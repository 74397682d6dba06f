//! Stories of refactors, and of two agents in one checkout.

use super::{AGENTS, Generator};
use crate::sequences::step::{Half, Lead, Part, Path, Reply, Step, Verb};
use crate::sequences::tree::{FIRST_SOURCES, SOURCES};

const FOLDER_MOVES: [(Path, Path); 5] = [
    ("src/", "lib/"),
    ("src/", "lib/"),
    ("lib/", "src/"),
    ("a/", "c/"),
    ("c/", "a/"),
];

/// The arms of [`Generator::team_story`].
pub const IN_A_TEAM: usize = 6;

impl Generator {
    pub(super) fn team_story(&mut self, number: usize) -> Vec<Step> {
        use Step::*;
        let path = self.first_source();
        let agent = self.random.below(AGENTS);
        match number {
            0 => self.refactor(Maintain),
            1 => self.refactor(Claim { agent, size: 3 }),
            // A file that others name goes.
            2 => vec![
                Delete(path),
                Edit(self.source()),
                self.order(),
                self.answer(&[Verb::Amend]),
                self.reply(),
            ],
            // Bytes come back that were described on the other branch, or only drafted.
            3 => vec![
                Edit(path),
                Add(self.source()),
                self.order(),
                self.reply(),
                Revert(path),
                Follow(Lead::Maintain),
                self.random.pick(&[Switch, Commit]),
                self.random.pick(&[Forget, Status]),
                Revert(self.source()),
                Add(self.source()),
                self.order(),
            ],
            // One agent's line waits for the rest of its order, and the other agent answers all of it.
            4 => vec![
                Edit(SOURCES[0]),
                Edit(SOURCES[2]),
                Maintain,
                Reply(self::Reply {
                    part: Part::First,
                    ..self::Reply::PLAIN
                }),
                Handover,
                self.answer(&[Verb::Keep, Verb::Keep, Verb::AmendS]),
            ],
            // A commit leaves a part of the work behind.
            _ => vec![
                self.change(),
                Edit(path),
                Follow(Lead::Maintain),
                CommitOnly(
                    self.random
                        .pick(&[Half::Sources, Half::Index, Half::Volume]),
                ),
                JudgeCommit("HEAD"),
                Commit,
                JudgeCommit("HEAD"),
            ],
        }
    }

    fn refactor(&mut self, order: Step) -> Vec<Step> {
        let (old, new) = self.random.pick(&FOLDER_MOVES);
        let mut steps = vec![
            Step::Reformat(self.first_source()),
            self.change(),
            Step::Move(old, new),
            order,
            self.answer(&[Verb::Keep, Verb::Keep, Verb::Amend]),
        ];
        if self.random.one_in(3) {
            steps.extend([Step::Move(new, old), Step::Follow(self.lead())]);
        }
        steps
    }

    pub(super) fn folder_move(&mut self) -> Step {
        let (old, new) = self.random.pick(&FOLDER_MOVES);
        Step::Move(old, new)
    }

    pub(super) fn answer(&mut self, verbs: &[Verb]) -> Step {
        Step::Reply(Reply::with(self.random.pick(verbs)))
    }

    pub(super) fn first_source(&mut self) -> Path {
        self.random.pick(&SOURCES[..FIRST_SOURCES])
    }
}
