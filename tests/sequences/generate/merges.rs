//! Stories of two branches: the work on each side, the Git command that joins them, and what is done at its stop.

use super::{DEATHS_IN_UPDATE, Generator};
use crate::sequences::step::{Join, Lead, Operation, Path, Resolution, Step, Strategy, Verb};
use crate::sequences::tree::{FIRST_SOURCES, SOURCES};

const OPERATIONS: [Operation; 6] = [
    Operation::Merge,
    Operation::Squash,
    Operation::Rebase,
    Operation::CherryPick,
    Operation::Revert,
    Operation::StashPop,
];

/// The arms of [`Generator::merge_story`].
pub const ON_TWO_BRANCHES: usize = 20;

/// The steps on one branch, and those on the other.
type Sides = [Vec<Step>; 2];

impl Generator {
    pub(super) fn merge_story(&mut self, number: usize) -> Vec<Step> {
        let mut join = self.join();
        let sides = match number {
            // Each operation by itself.
            0..6 => {
                join.operation = OPERATIONS[number];
                join.strategy = Strategy::Plain;
                self.any_sides()
            }
            // Each operation that takes `-X`, over lines that stand next to each other.
            6..11 => {
                join.operation = OPERATIONS[number - 6];
                join.strategy = self.random.pick(&[Strategy::Ours, Strategy::Theirs]);
                [self.edit(SOURCES[2]), self.edit(SOURCES[3])]
            }
            11 | 12 => self.sides_of_one_file(),
            13 => self.sides_of_a_moved_file(),
            14 => self.sides_of_a_moved_folder(),
            15 => return self.criss_cross(),
            16 => return self.killed_merge(),
            17 => return self.unstaged_edit(),
            18 => return self.work_outside(),
            _ => self.any_sides(),
        };
        let mut steps = self.diverge(sides, join);
        steps.extend(self.ending());
        steps
    }

    fn any_sides(&mut self) -> Sides {
        [self.any_work(), self.any_work()]
    }

    fn sides_of_one_file(&mut self) -> Sides {
        let path = self.first_source();
        [self.work_on(path), self.work_on(path)]
    }

    fn sides_of_a_moved_file(&mut self) -> Sides {
        let old = self.first_source();
        let new = self.random.pick(&SOURCES[FIRST_SOURCES..]);
        [self.rename(old, new), self.work_on(old)]
    }

    /// The other side adds a file to the folder, or works on one that is in it.
    fn sides_of_a_moved_folder(&mut self) -> Sides {
        let path = self
            .random
            .pick(&["src/three.rs", "src/three.rs", "src/one.rs"]);
        [self.rename("src/", "lib/"), self.edit(path)]
    }

    /// Each branch merges the other's first commit, so that the last merge has two bases.
    fn criss_cross(&mut self) -> Vec<Step> {
        let path = self.first_source();
        let settle = Step::Follow(Lead::Merge);
        let mut steps = self.reword(path);
        steps.push(Step::Switch);
        steps.extend(self.any_work());
        steps.extend([self.plain(Operation::Merge), settle]);
        steps.extend([Step::Switch, self.plain(Operation::MergeParent), settle]);
        steps.extend(self.work_on(path));
        steps.push(Step::Switch);
        steps.extend(self.any_work());
        steps.extend([Step::Forget, self.plain(Operation::Merge)]);
        steps.extend(self.ending());
        steps
    }

    /// A merge dies, and is run again or given up.
    fn killed_merge(&mut self) -> Vec<Step> {
        let sides = self.any_sides();
        let join = self.join();
        let mut steps = self.diverge(sides, join);
        steps.extend([Step::Kill(self.random.pick(&DEATHS_IN_UPDATE)), Step::Merge]);
        steps.extend(self.random.pick(&[
            [Step::Repeat, Step::Follow(Lead::LastNext)],
            [Step::Abort, Step::Follow(Lead::Maintain)],
        ]));
        steps
    }

    fn unstaged_edit(&mut self) -> Vec<Step> {
        let sides = self.any_sides();
        let join = Join {
            strategy: Strategy::Plain,
            ..self.join()
        };
        let mut steps = self.diverge(sides, join);
        steps.extend([Step::EditUnstaged(self.path()), Step::Follow(Lead::Merge)]);
        steps
    }

    /// A pick that brings nothing but a file outside the index's folder, which may conflict.
    fn work_outside(&mut self) -> Vec<Step> {
        let mut steps = vec![Step::EditOutside, Step::Switch];
        if self.random.one_in(2) {
            steps.push(Step::EditOutside);
        }
        steps.push(self.plain(Operation::CherryPick));
        steps.extend([Step::EditOutside, Step::Follow(Lead::Merge)]);
        steps
    }

    /// Two lines of work, in either order and by one agent or two, and the Git command that brings them together.
    fn diverge(&mut self, mut sides: Sides, join: Join) -> Vec<Step> {
        if self.random.one_in(2) {
            sides.reverse();
        }
        let [mut steps, second] = sides;
        steps.push(match join.operation {
            Operation::Revert => Step::Commit,
            _ => Step::Switch,
        });
        if self.random.one_in(2) {
            steps.push(Step::Handover);
        }
        steps.extend(second);
        if self.random.one_in(2) {
            steps.push(Step::Forget);
        }
        steps.push(Step::Join(join));
        steps
    }

    fn ending(&mut self) -> Vec<Step> {
        let settle = Step::Follow(Lead::Merge);
        let mut steps = match self.random.below(10) {
            0 => vec![Step::CommitOurs, settle],
            1 => vec![Step::Merge, Step::Abort],
            2 => vec![Step::Merge, self.reply(), settle],
            3 => vec![Step::Follow(self.lead())],
            4..7 => {
                let keep = self.answer(&[Verb::Keep, Verb::Keep, Verb::AmendS]);
                vec![Step::Merge, keep, settle]
            }
            _ => vec![settle],
        };
        if self.random.one_in(2) {
            steps.push(Step::JudgeCommit("HEAD"));
        }
        steps
    }

    fn any_work(&mut self) -> Vec<Step> {
        let path = self.first_source();
        match self.random.below(6) {
            0 | 1 => self.reword(path),
            2 => vec![self.folder_move(), Step::Follow(Lead::Maintain)],
            _ => [vec![self.change()], self.edit(path)].concat(),
        }
    }

    fn work_on(&mut self, path: Path) -> Vec<Step> {
        if self.random.one_in(2) {
            self.reword(path)
        } else {
            self.edit(path)
        }
    }

    /// A change with its maintenance.
    fn edit(&mut self, path: Path) -> Vec<Step> {
        let reply = self.answer(&[Verb::Write, Verb::Keep, Verb::Amend, Verb::AmendS]);
        vec![Step::Edit(path), Step::Maintain, reply]
    }

    /// Better words for a file that stays as it is.
    fn reword(&mut self, path: Path) -> Vec<Step> {
        let reply = self.answer(&[Verb::Amend, Verb::AmendS, Verb::Write]);
        vec![Step::Optimize(path), reply]
    }

    fn rename(&mut self, old: Path, new: Path) -> Vec<Step> {
        let reply = self.answer(&[Verb::Keep, Verb::Keep, Verb::Retype]);
        vec![Step::Move(old, new), Step::Maintain, reply]
    }

    pub(super) fn git_step(&mut self) -> Step {
        match self.random.below(8) {
            0..3 => Step::Join(self.join()),
            3 => Step::Merge,
            4 => Step::Abort,
            5 => Step::Forget,
            6 => Step::EditOutside,
            _ => Step::EditUnstaged(self.path()),
        }
    }

    fn plain(&mut self, operation: Operation) -> Step {
        Step::Join(Join {
            operation,
            strategy: Strategy::Plain,
            ..self.join()
        })
    }

    fn join(&mut self) -> Join {
        let strategies = [
            Strategy::Plain,
            Strategy::Plain,
            Strategy::Plain,
            Strategy::Ours,
            Strategy::Theirs,
        ];
        let resolutions = [Resolution::Ours, Resolution::Theirs, Resolution::Anew];
        Join {
            operation: self.random.pick(&OPERATIONS),
            strategy: self.random.pick(&strategies),
            resolution: self.random.pick(&resolutions),
        }
    }
}
