//! Makes the sequence of a seed.
//!
//! Steps drawn one by one would seldom get as far as a killed write or a second removal. So most come in
//! short stories, with random steps between their parts, and most are about one file.

mod merges;
mod stories;
mod teams;

use self::merges::ON_TWO_BRANCHES;
use self::stories::ALONE;
use self::teams::IN_A_TEAM;
use super::random::Random;
use super::step::{Death, Flaw, Layout, Lead, Part, Path, Reply, Sequence, Start, Step, Verb};
use super::tree::{SOURCES, TESTS};

const LEAST_STEPS: usize = 12;
const STORIES: usize = ALONE + IN_A_TEAM + ON_TWO_BRANCHES;
/// So many seeds in a row have every story, and every flaw.
pub const OPENINGS: usize = STORIES;
const AGENTS: usize = 3;

const FLAWS: [Flaw; 14] = [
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
    Flaw::BadAmend("\nmove by move"),
    Flaw::BadAmend(" | F:Holds it twice"),
    Flaw::BadAmend(" | X:Holds no field"),
    Flaw::BadMove,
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
    let goes_outside = steps.contains(&Step::EditOutside);
    let layout = if goes_outside || generator.random.one_in(5) {
        Layout::Subfolder
    } else {
        Layout::Top
    };
    // Whatever happened, there must be a way back to an aligned index.
    steps.push(Step::Follow(generator.lead()));
    Sequence {
        start,
        layout,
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
        let turn = (seed % OPENINGS as u64) as usize;
        let mut steps = self.story(turn);
        if let Some(&flaw) = FLAWS.get(turn) {
            steps.splice(..0, self.flawed_reply(flaw));
        }
        steps
    }

    fn story(&mut self, number: usize) -> Vec<Step> {
        if number < ALONE {
            self.lone_story(number)
        } else if number < ALONE + IN_A_TEAM {
            self.team_story(number - ALONE)
        } else {
            self.merge_story(number - ALONE - IN_A_TEAM)
        }
    }

    fn flawed_reply(&mut self, flaw: Flaw) -> Vec<Step> {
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

    fn any_step(&mut self) -> Step {
        match self.random.below(23) {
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
            19 | 20 => self.git_step(),
            21 => Step::Handover,
            _ => Step::Follow(self.lead()),
        }
    }

    fn change(&mut self) -> Step {
        match self.random.below(11) {
            0 | 1 => Step::Edit(self.path()),
            2 => Step::Edit(self.random.pick(&TESTS)),
            3 => Step::Add(self.path()),
            4 | 5 => Step::Delete(self.path()),
            6 => Step::Move(self.path(), self.random.pick(&SOURCES)),
            7 => self.folder_move(),
            8 => Step::Reformat(self.path()),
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
            verb: self
                .random
                .pick(&[Write, Write, Keep, Keep, Amend, AmendS, WriteShared, Retype]),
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
            Step::JudgeCommit("main"),
            Step::JudgeCommit("side"),
            Step::JudgeCommit("HEAD^"),
        ])
    }

    fn lead(&mut self) -> Lead {
        let agent = self.random.below(AGENTS);
        self.random.pick(&[
            Lead::Maintain,
            Lead::Verify,
            Lead::Merge,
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
