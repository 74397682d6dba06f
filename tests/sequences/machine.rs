//! Takes the steps of a sequence in one world, and has every call checked.

use std::collections::BTreeSet;

use crate::author::Author;
use crate::fault::{Checked, Rule};
use crate::index::Index;
use crate::ledger::Ledger;
use crate::order::Orders;
use crate::output::{self, Command, Output};
use crate::step::{Death, Sequence, Step};
use crate::support::{Run, World};
use crate::tree::{self, Tree};
use crate::verdict::Judge;
use crate::{agent, kill, scene};

const MOST_PAGES: usize = 100;
/// Of one call, in the transcript.
const SHOWN_LINES: usize = 40;

pub struct Machine<'a> {
    w: &'a World,
    max_bytes: Option<usize>,
    tree: Tree,
    index: Index,
    ledger: Ledger,
    judge: Judge,
    is_on_main: bool,
    death: Option<Death>,
    has_killed: bool,
    /// Files were changed under a killed write, which only the same bytes can close.
    is_disturbed: bool,
    /// The agents that were lent a share, and have not given it back.
    pub holders: BTreeSet<String>,
    pub author: Author,
    pub orders: Orders,
    pub last: Option<(Command, Output)>,
    transcript: &'a mut String,
}

pub fn play(w: &World, sequence: &Sequence, transcript: &mut String) -> Checked {
    scene::set(w, sequence.start);
    let index = Index::read(w);
    let mut machine = Machine {
        w,
        max_bytes: sequence.max_bytes,
        tree: Tree::default(),
        ledger: Ledger::new(&index),
        index,
        judge: Judge::default(),
        is_on_main: true,
        death: None,
        has_killed: false,
        is_disturbed: false,
        holders: BTreeSet::new(),
        author: Author::default(),
        orders: Orders::default(),
        last: None,
        transcript,
    };
    machine.commit();
    w.git(["branch", "side"]);
    w.git(["tag", "start"]);
    for &step in &sequence.steps {
        *machine.transcript += &format!("# {step:?}\n");
        machine.take(step)?;
    }
    Ok(())
}

impl Machine<'_> {
    fn take(&mut self, step: Step) -> Checked {
        let w = self.w;
        match step {
            Step::Edit(path) => self.changing().edit(w, path),
            Step::Add(path) => self.changing().add(w, path),
            Step::Delete(path) => self.changing().delete(w, path),
            Step::Move(from, to) => self.changing().rename(w, from, to),
            Step::Revert(path) => self.changing().revert(w, path),
            Step::Commit => self.commit(),
            Step::Switch => self.switch(),
            Step::Maintain => self.run("preset maintain")?,
            Step::Optimize(path) => self.run(&format!("preset optimize {path}"))?,
            Step::Claim { agent, size } => {
                self.run(&format!("claim --size {size} --session agent{agent}"))?;
            }
            Step::Release { agent } => {
                self.run(&format!("claim --release --session agent{agent}"))?;
            }
            Step::Reply(reply) => {
                let order = self.orders.aged(reply.age);
                if let Some(command) = order.and_then(|order| self.author.reply(order, reply)) {
                    self.call(&command)?;
                }
            }
            Step::Kill(death) => self.death = Some(death),
            Step::Repeat => {
                if let Some((command, _)) = self.last.clone() {
                    self.call(&command)?;
                }
            }
            Step::Verify => self.run("verify")?,
            Step::VerifySince(revision) => self.run(&format!("verify --since {revision}"))?,
            Step::Status => self.run("status --exit-code")?,
            Step::Follow(lead) => agent::follow(self, lead)?,
        }
        Ok(())
    }

    fn changing(&mut self) -> &mut Tree {
        self.ledger.note_change();
        self.is_disturbed |= self.has_killed && self.index.is_interrupted();
        &mut self.tree
    }

    fn commit(&mut self) {
        let commit = self.w.commit("Go on");
        self.ledger.note_commit(&self.index);
        self.judge.note_commit(self.w, commit, &self.index);
    }

    fn switch(&mut self) {
        self.changing();
        self.commit();
        self.is_on_main = !self.is_on_main;
        let branch = if self.is_on_main { "main" } else { "side" };
        self.w.git(["checkout", "--quiet", branch]);
        self.index = Index::read(self.w);
    }

    pub fn calls_for_a_person(&self) -> bool {
        self.is_disturbed && self.index.is_interrupted()
    }

    pub fn is_aligned(&mut self) -> bool {
        self.judge.is_aligned(self.w, &self.index)
    }

    /// Only a first command is given the limit. It is for `next:` to carry it on.
    pub fn command(&self, words: &str) -> Command {
        match self.max_bytes {
            Some(limit) => Command::plain(format!("aoci-driver {words} --max-bytes {limit}")),
            None => Command::plain(format!("aoci-driver {words}")),
        }
    }

    fn run(&mut self, words: &str) -> Checked {
        self.call(&self.command(words)).map(drop)
    }

    /// Runs `command`, reads all its pages, and checks every promise.
    pub fn call(&mut self, command: &Command) -> Checked<Output> {
        let (w, output) = (self.w, self.read(command)?);
        let before = std::mem::replace(&mut self.index, Index::read(w));
        self.orders.note(&output, &tree::digests(w));
        self.note_holder(command, &output);
        if let Some(reply) = &command.reply {
            self.ledger.note_reply(reply, &output);
        }
        self.ledger.check_text(&self.index)?;
        self.ledger.check_lines(w, &self.index, &output)?;
        self.ledger.check_removals(w, &before, &self.index)?;
        if command.is_the_drivers() {
            self.judge.check(w, &self.index, command, &output)?;
            // A gate writes nothing, so it cannot be blamed for a correction that is still a draft.
            if output.says_aligned() && output.next.is_none() && !command.has_word("verify") {
                self.ledger.check_corrections(&self.index)?;
            }
            self.last = Some((command.clone(), output.clone()));
        }
        Ok(output)
    }

    fn read(&mut self, command: &Command) -> Checked<Output> {
        let (mut page, was_killed) = self.start(command);
        let mut pages = Vec::new();
        while pages.len() < MOST_PAGES {
            self.show(&page);
            let is_cut_off = was_killed && page.exit > 128;
            if command.is_the_drivers() && !is_cut_off {
                output::check_bounds(&page, self.max_bytes)?;
            }
            pages.push(page.clone());
            if !output::has_another_page(&page) {
                return Ok(Output::of(&pages, was_killed));
            }
            page = self.w.next(&page).run();
        }
        Rule::Endless.broken(format!("more than {MOST_PAGES} pages"))
    }

    fn start(&mut self, command: &Command) -> (Run, bool) {
        let (w, line) = (self.w, &command.line);
        let ready = match &command.reply {
            None => w.shell_line(line),
            Some(reply) if reply.is_piped => {
                let line = line.replace(" FILE", " -");
                w.shell_line(&line).stdin(&reply.bytes)
            }
            Some(reply) => w.shell_line(line).file(&reply.bytes),
        };
        let Some(death) = self.death.filter(|_| command.is_the_drivers()) else {
            return (ready.run(), false);
        };
        let (run, has_struck) = kill::run(w, ready, death);
        if has_struck {
            (self.death, self.has_killed) = (None, true);
        }
        (run, has_struck)
    }

    fn note_holder(&mut self, command: &Command, output: &Output) {
        let Some(agent) = command.value_of("--session") else {
            return;
        };
        if command.has_word("--release") {
            self.holders.remove(agent);
        } else if output.next.is_some() || output.was_killed {
            self.holders.insert(agent.to_owned());
        }
    }

    fn show(&mut self, run: &Run) {
        let shown = run.to_string();
        // Meta's lines are in every contract, and explain no failure.
        let lines: Vec<_> = shown.lines().filter(|l| !l.starts_with('#')).collect();
        for (at, line) in lines.iter().enumerate() {
            if at < SHOWN_LINES || at + 1 == lines.len() {
                *self.transcript += &format!("{line}\n");
            }
        }
    }
}
