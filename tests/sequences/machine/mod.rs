//! Takes the steps of a sequence in one world, and has every call checked.

mod merging;

use std::collections::BTreeSet;

use self::merging::Outdone;
use super::author::Author;
use super::bindings::{self, Bindings};
use super::branches::Branches;
use super::commits::Commits;
use super::fault::{Checked, Rule};
use super::index::Index;
use super::ledger::Ledger;
use super::memory::Memory;
use super::order::Orders;
use super::output::{self, Command, Output};
use super::step::{Death, Sequence, Step};
use super::tree::{self, Tree};
use super::verdict::Judge;
use super::{agent, kill, scene};
use crate::support::{Run, Server, World};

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
    bindings: Bindings,
    memory: Memory,
    commits: Commits,
    pub branches: Branches<'a>,
    /// What Git has made of two indexes, for which the driver cannot be blamed.
    left_by_git: Option<Index>,
    /// Whether the other side's work may still be on its way into the index.
    is_merging: bool,
    /// By the sides of the open merge.
    outdone: Vec<Outdone>,
    has_torn_commit: bool,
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
    w.commit("Start");
    let index = Index::read(w);
    let mut machine = Machine {
        w,
        max_bytes: sequence.max_bytes,
        tree: Tree::default(),
        ledger: Ledger::default(),
        bindings: Bindings::new(&index),
        index,
        judge: Judge::default(),
        memory: Memory::default(),
        commits: Commits::default(),
        branches: Branches::new(w),
        left_by_git: None,
        is_merging: false,
        outdone: Vec::new(),
        has_torn_commit: false,
        death: None,
        has_killed: false,
        is_disturbed: false,
        holders: BTreeSet::new(),
        author: Author::default(),
        orders: Orders::default(),
        last: None,
        transcript,
    };
    machine.bindings.note_commit(&machine.index);
    machine.memory.note_index(&machine.index);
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
            Step::Edit(path) => self.change(|tree| tree.edit(w, path)),
            Step::Add(path) => self.change(|tree| tree.add(w, path)),
            Step::Delete(path) => self.change(|tree| tree.delete(w, path)),
            Step::Reformat(path) => self.change(|tree| tree.reformat(w, path)),
            Step::Move(from, to) => self.change(|tree| tree.rename(w, from, to)),
            Step::Revert(path) => self.change(|tree| tree.revert(w, path)),
            Step::Commit | Step::Switch | Step::Join(..) if self.branches.is_open() => {}
            Step::Commit => self.commit(),
            Step::Switch => self.switch(),
            Step::Join(operation, resolution) => self.join(operation, resolution)?,
            Step::Merge => self.run("merge")?,
            Step::Abort => self.abort()?,
            Step::CommitOurs => self.commit_our_index(),
            Step::Forget => self.memory.forget(w),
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

    fn change(&mut self, change: impl FnOnce(&mut Tree)) {
        self.note_change();
        change(&mut self.tree);
        if self.branches.is_open() {
            self.branches.stage_sources();
        }
    }

    fn note_change(&mut self) {
        self.ledger.note_change();
        self.is_disturbed |= self.has_killed && self.index.is_interrupted();
    }

    pub fn calls_for_a_person(&self) -> bool {
        // Such an aoci finds an entry by its text, and only the entry of a file that exists can be reworded.
        let has_twins = self.w.server != Server::Late && self.index.has_orphaned_twins(self.w);
        has_twins || (self.is_disturbed && self.index.is_interrupted())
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
        let files = tree::digests(w);
        let printed = self.orders.note(&output, &files, &self.index.entries);
        self.note_holder(command, &output);
        self.memory.note_index(&self.index);
        self.is_merging |= command.has_word("merge");
        if let Some(reply) = &command.reply {
            self.ledger.note_reply(reply, &output);
            self.bindings.note_reply(reply);
            self.memory
                .note_reply(w, reply, &output, [&before, &self.index]);
            self.outdone
                .retain(|outdone| reply.says.iter().all(|said| said.path != outdone.path));
        }
        self.check_index(&before)?;
        self.ledger.check_lines(w, &self.index, &output)?;
        if let Some(order) = printed {
            self.memory.check(w, &mut self.commits, &order, &files)?;
        }
        if command.is_the_drivers() {
            self.judge
                .check(w, &self.index, &mut self.commits, command, &output)?;
            self.check_merged(&output)?;
            // A gate writes nothing, so it cannot be blamed for a correction that is still a draft.
            if output.says_aligned() && output.next.is_none() && !command.has_word("verify") {
                self.ledger.check_corrections(&self.index)?;
            }
            if let Some(reply) = command.reply.as_ref().filter(|_| output.says_aligned()) {
                bindings::check_relations(w, reply, &before, &self.index)?;
            }
            self.last = Some((command.clone(), output.clone()));
        }
        Ok(output)
    }

    fn check_index(&mut self, before: &Index) -> Checked {
        let is_gits = |index: &Index| {
            self.left_by_git
                .as_ref()
                .is_some_and(|left| index.is_torn && left.volume == index.volume)
        };
        if !is_gits(&self.index) {
            self.bindings.check_text(&self.index)?;
        }
        if !is_gits(before) {
            self.bindings.check_removals(self.w, before, &self.index)?;
        }
        self.bindings
            .check_rewording(before, &self.index, self.is_merging)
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
