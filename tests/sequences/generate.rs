//! Makes the sequence of a seed.
//!
//! Steps drawn one by one would seldom get as far as a killed write or a second removal. So most come in
//! short stories, with random steps between their parts, and most are about one file.

use crate::random::Random;
use crate::step::{Death, Flaw, Lead, Part, Path, Reply, Sequence, Start, Step, Verb};
use crate::tree::{FIRST_SOURCES, SOURCES, TESTS};

const LEAST_STEPS: usize = 12;
/// The arms of [`Generator::story`].
const STORIES: usize = 13;
const AGENTS: usize = 3;

const FLAWS: [Flaw; 10] = [
    Flaw::BadTag,
    Flaw::Wrapped("change"),
    Flaw::Wrapped("remove"),
    Flaw::Wrapped("keep"),
    Flaw::Trailing(","),
    Flaw::Trailing("<br>"),
    Flaw::FullWidth,
    Flaw::ProseFlood,
    Flaw::Latin1,
    Flaw::Decorated,
];

const DEATHS_IN_UPDATE: [Death; 5] = [
    Death::Before("aoci_update_entry"),
    Death::InWrite("receipt"),
    Death::InWrite("volume"),
    Death::InWrite("baseline"),
    Death::After("aoci_update_entry"),
];

const OTHER_DEATHS: [Death; 5] = [
    Death::Before("aoci_remove_entry"),
    Death::After("aoci_remove_entry"),
    Death::Before("aoci_maintain"),
    Death::After("aoci_maintain"),
    Death::Before("check"),
];

pub fn sequence(seed: u64) -> Sequence {
    let mut random = Random::new(seed);
    let start = random.pick(&[
        Start::Aligned,
        Start::Aligned,
        Start::Twins,
        Start::Unwritten,
    ]);
    let max_bytes = random.one_in(3).then_some(2000);
    let mut generator = Generator {
        focus: random.pick(&SOURCES),
        random,
    };
    let mut steps = generator.opening(seed);
    while steps.len() < LEAST_STEPS {
        let number = generator.random.below(STORIES);
        for step in generator.story(number) {
            if generator.random.one_in(6) {
                steps.push(generator.any_step());
            }
            steps.push(step);
        }
    }
    // Whatever happened, there must be a way back to an aligned index.
    steps.push(Step::Follow(generator.lead()));
    Sequence {
        start,
        max_bytes,
        steps,
    }
}

struct Generator {
    random: Random,
    focus: Path,
}

impl Generator {
    /// Seeds take each flaw and each story in turn, so that even a few of them leave none out.
    fn opening(&mut self, seed: u64) -> Vec<Step> {
        let turn = (seed % (FLAWS.len() + STORIES) as u64) as usize;
        let Some(&flaw) = FLAWS.get(turn) else {
            return self.story(turn - FLAWS.len());
        };
        let reply = Reply {
            flaw: Some(flaw),
            piped: true,
            ..Reply::PLAIN
        };
        vec![
            Step::Edit(self.focus),
            self.order(),
            Step::Reply(reply),
            Step::Follow(Lead::LastNext),
        ]
    }

    fn story(&mut self, number: usize) -> Vec<Step> {
        use Step::*;
        let (path, agent) = (self.source(), self.random.below(AGENTS));
        let (plain, settle) = (Reply(self::Reply::PLAIN), Follow(Lead::Maintain));
        let shared = Reply(self::Reply {
            verb: Verb::WriteShared,
            ..self::Reply::PLAIN
        });
        match number {
            0 => vec![self.change(), self.change(), self.order(), self.reply()],
            1 => vec![Edit(path), self.change(), self.order(), self.bad_reply()],
            // A correction of a line whose write died before it reached the Volume.
            2 => {
                let kill = Kill(self.random.pick(&DEATHS_IN_UPDATE[..2]));
                vec![Edit(path), Maintain, kill, plain, plain]
            }
            // The same in a build too, and when the line may be in the index already.
            3 => {
                let kill = Kill(self.random.pick(&DEATHS_IN_UPDATE));
                vec![Edit(path), self.order(), kill, plain, plain]
            }
            4 => {
                let (change, order) = (self.change(), self.order());
                vec![change, order, self.kill(), plain, self.any_step()]
            }
            // A change that is taken back after the index has followed it.
            5 => {
                let verb = self.random.pick(&[Verb::Keep, Verb::Keep, Verb::Write]);
                let reply = Reply(self::Reply {
                    verb,
                    ..self::Reply::PLAIN
                });
                let (path, gate) = (self.path(), self.gate());
                vec![
                    Commit,
                    Edit(path),
                    Maintain,
                    reply,
                    Revert(path),
                    VerifySince("HEAD"),
                    Commit,
                    gate,
                ]
            }
            // Replies that cross an edit, and each other.
            6 => {
                let late = Reply(self::Reply {
                    age: 1,
                    ..self.good_reply()
                });
                let mut steps = vec![Edit(path), self.order(), self.change(), self.order()];
                steps.extend([self.reply(), late, Revert(path)]);
                steps
            }
            // An indexed file goes, and another changes, under a build.
            7 => {
                let (path, other) = (self.random.pick(&SOURCES[..FIRST_SOURCES]), self.source());
                let mut steps = vec![settle, Edit(path), Edit(other), Claim { agent, size: 2 }];
                steps.push(self.random.pick(&[Commit, Revert(other), Edit(other)]));
                steps.extend([Delete(path), Follow(Lead::Claim { agent })]);
                steps
            }
            // Two files of one name get the same line, and one of them goes.
            8 => {
                let (one, other) = (SOURCES[0], SOURCES[1]);
                vec![
                    Edit(one),
                    Edit(other),
                    Maintain,
                    shared,
                    Delete(one),
                    settle,
                ]
            }
            // One path comes and goes twice, so that the index is twice in the same state.
            9 => {
                let path = self.random.pick(&SOURCES[FIRST_SOURCES..]);
                let round = [Add(path), Maintain, shared, Delete(path), settle];
                [round, round].concat()
            }
            // One command on two branches.
            10 => {
                let mut steps = vec![Add(path), self.change(), self.order(), self.reply()];
                steps.extend([Switch, Add(path), Repeat]);
                steps
            }
            11 => vec![Optimize(path), self.any_step(), self.reply()],
            _ => vec![self.any_step(), self.any_step(), self.any_step()],
        }
    }

    fn any_step(&mut self) -> Step {
        match self.random.below(20) {
            0..=5 => self.change(),
            6 => Step::Commit,
            7 | 8 => Step::Switch,
            9 | 10 => self.order(),
            11 => Step::Release {
                agent: self.random.below(AGENTS),
            },
            12 | 13 => self.reply(),
            14 => self.bad_reply(),
            15 => self.kill(),
            16 => Step::Repeat,
            17 | 18 => self.gate(),
            _ => Step::Follow(self.lead()),
        }
    }

    fn change(&mut self) -> Step {
        match self.random.below(9) {
            0 | 1 => Step::Edit(self.path()),
            2 => Step::Edit(self.random.pick(&TESTS)),
            3 => Step::Add(self.path()),
            4 | 5 => Step::Delete(self.path()),
            6 => Step::Move(self.path(), self.random.pick(&SOURCES)),
            _ => Step::Revert(self.path()),
        }
    }

    fn order(&mut self) -> Step {
        if self.random.one_in(4) {
            self.claim()
        } else {
            Step::Maintain
        }
    }

    fn claim(&mut self) -> Step {
        Step::Claim {
            agent: self.random.below(AGENTS),
            size: 1 + self.random.below(2),
        }
    }

    fn good_reply(&mut self) -> Reply {
        use {Part::*, Verb::*};
        Reply {
            age: self.random.pick(&[0, 0, 0, 0, 0, 0, 1, 2]),
            part: self.random.pick(&[Whole, Whole, Whole, First, AllButFirst]),
            verb: self.random.pick(&[Write, Write, Keep, Keep, WriteShared]),
            flaw: None,
            partial: self.random.one_in(4),
            piped: self.random.one_in(2),
        }
    }

    fn reply(&mut self) -> Step {
        Step::Reply(self.good_reply())
    }

    fn bad_reply(&mut self) -> Step {
        let flaw = self.random.pick(&FLAWS);
        let reply = self.good_reply();
        Step::Reply(Reply {
            verb: Verb::Write,
            flaw: Some(flaw),
            // In a file the text would be safe, whatever the driver did.
            piped: reply.piped || flaw == Flaw::Latin1,
            ..reply
        })
    }

    fn kill(&mut self) -> Step {
        let deaths = self
            .random
            .pick(&[DEATHS_IN_UPDATE, DEATHS_IN_UPDATE, OTHER_DEATHS]);
        Step::Kill(self.random.pick(&deaths))
    }

    fn gate(&mut self) -> Step {
        self.random.pick(&[
            Step::Verify,
            Step::Status,
            Step::VerifySince("HEAD"),
            Step::VerifySince("main"),
            Step::VerifySince("start"),
            Step::VerifySince("start"),
        ])
    }

    fn lead(&mut self) -> Lead {
        let agent = self.random.below(AGENTS);
        self.random.pick(&[
            Lead::Maintain,
            Lead::Verify,
            Lead::Claim { agent },
            Lead::LastNext,
            Lead::LastNext,
        ])
    }

    fn source(&mut self) -> Path {
        if self.random.one_in(2) {
            self.focus
        } else {
            self.random.pick(&SOURCES)
        }
    }

    fn path(&mut self) -> Path {
        if self.random.one_in(6) {
            self.random.pick(&TESTS)
        } else {
            self.source()
        }
    }
}
