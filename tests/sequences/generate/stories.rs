//! Stories of one checkout: replies, kills, and files that come and go.

use super::{AGENTS, DEATHS_IN_UPDATE, Generator};
use crate::sequences::step::{Lead, Reply, Step, Verb};
use crate::sequences::tree::{FIRST_SOURCES, SOURCES};

/// The arms of [`Generator::lone_story`].
pub const ALONE: usize = 13;

impl Generator {
    pub(super) fn lone_story(&mut self, number: usize) -> Vec<Step> {
        use Step::*;
        let path = self.source();
        let agent = self.random.below(AGENTS);
        let plain = Reply(self::Reply::PLAIN);
        let settle = Follow(Lead::Maintain);
        let shared = Reply(self::Reply::with(Verb::WriteShared));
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
            4 => vec![
                self.change(),
                self.order(),
                self.kill(),
                plain,
                self.any_step(),
            ],
            // A change that is taken back after the index has followed it.
            5 => {
                let verb = self.random.pick(&[Verb::Keep, Verb::Keep, Verb::Write]);
                let reply = Reply(self::Reply::with(verb));
                let path = self.path();
                vec![
                    Commit,
                    Edit(path),
                    Maintain,
                    reply,
                    Revert(path),
                    VerifySince("HEAD"),
                    Commit,
                    self.gate(),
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
                let path = self.first_source();
                let other = self.source();
                let mut steps = vec![settle, Edit(path), Edit(other), Claim { agent, size: 2 }];
                steps.push(self.random.pick(&[Commit, Revert(other), Edit(other)]));
                steps.extend([Delete(path), Follow(Lead::Claim { agent })]);
                steps
            }
            // Two files of one name get the same line, and one of them goes.
            8 => {
                let [one, other, ..] = SOURCES;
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
}
