//! Takes the steps of a sequence in one world, and has every call checked.

mod merging;

use std::collections::BTreeSet;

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
use super::words::NewWords;
use super::work::Work;
use super::{agent, kill, scene};
use crate::support::{Run, Server, World};

const MOST_PAGES: usize = 100;
/// Of one call, in the transcript.
const SHOWN_LINES: usize = 40;
/// The two agents who take turns at the commands that name no other.
const PARTNERS: [&str; 2] = ["first", "second"];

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
    work: Work,
    /// Whether `merge` or `preset maintain` has run since Git last changed the files.
    has_searched_history: bool,
    /// Whether the other side's work may still be on its way into the index.
    is_merging: bool,
    new_words: NewWords,
    /// How often the partners have changed places.
    handovers: usize,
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
        work: Work::default(),
        has_searched_history: false,
        is_merging: false,
        new_words: NewWords::default(),
        handovers: 0,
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
    w.set_env("AOCI_DRIVER_SESSION", machine.partner());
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
            Step::EditUnstaged(path) => {
                self.note_change();
                self.tree.edit(w, path);
            }
            Step::EditOutside => self.change(|tree| tree.edit_notes(w)),
            Step::Add(path) => self.change(|tree| tree.add(w, path)),
            Step::Delete(path) => self.change(|tree| tree.delete(w, path)),
            Step::Reformat(path) => self.change(|tree| tree.reformat(w, path)),
            Step::Move(from, to) => self.change(|tree| tree.rename(w, from, to)),
            Step::Revert(path) => self.change(|tree| tree.revert(w, path)),
            Step::Commit | Step::CommitOnly(_) | Step::Switch | Step::Join(_)
                if self.branches.is_open() => {}
            Step::Commit => self.commit(),
            Step::CommitOnly(half) => self.commit_only(half),
            Step::Switch => self.switch(),
            Step::Join(join) => self.join(join)?,
            Step::Merge => self.run("merge")?,
            Step::Abort => self.abort()?,
            Step::CommitOurs => self.commit_our_index(),
            Step::Forget => self.memory.forget(w),
            Step::Handover => {
                self.handovers += 1;
                w.set_env("AOCI_DRIVER_SESSION", self.partner());
            }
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
            Step::JudgeCommit(revision) => self.judge_commit(revision)?,
            Step::Follow(lead) => agent::follow(self, lead)?,
        }
        Ok(())
    }

    fn partner(&self) -> &'static str {
        PARTNERS[self.handovers % PARTNERS.len()]
    }

    fn change(&mut self, change: impl FnOnce(&mut Tree)) {
        self.note_change();
        change(&mut self.tree);
        self.bindings.note_renames(&self.tree.renames);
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
        let w = self.w;
        self.work.refresh(w);
        let work = self.work.clone();
        let output = self.read(command)?;
        self.work.refresh(w);
        work.check_unchanged(&self.work, command)?;

        let before = std::mem::replace(&mut self.index, Index::read(w));
        let files = tree::digests(w);
        let printed = self.orders.note(&output, &files, &self.index.entries);
        self.note_holder(command, &output);
        self.memory.note_index(&self.index);
        self.is_merging |= command.has_word("merge");
        self.has_searched_history |= command.has_word("merge") || command.has_word("maintain");
        if let Some(reply) = &command.reply {
            let agent = command.value_of("--session").unwrap_or(self.partner());
            self.ledger.note_reply(reply, &output, agent, &files);
            self.bindings.note_reply(reply);
            self.memory
                .note_reply(w, reply, &output, [&before, &self.index]);
            self.new_words.note_reply(reply);
        }
        let number = printed.as_ref().map(|order| order.number);
        self.new_words.note_output(&output, number);

        // A gate writes nothing, and passes on what aoci says.
        let has_aligned = output.says_aligned() && !command.has_word("verify");
        self.check_index(&before, has_aligned && self.has_searched_history)?;
        self.ledger.check_lines(w, &self.index, &output)?;
        if let Some(order) = printed {
            self.memory.check(w, &mut self.commits, &order, &files)?;
        }
        if command.is_the_drivers() {
            self.judge
                .check(w, &self.index, &mut self.commits, command, &output)?;
            self.check_merged(&output)?;
            if has_aligned && output.next.is_none() {
                self.ledger.check_corrections(&self.index)?;
            }
            if let Some(reply) = command.reply.as_ref().filter(|_| output.says_aligned()) {
                bindings::check_relations(w, reply, &before, &self.index)?;
            }
            self.last = Some((command.clone(), output.clone()));
        }
        Ok(output)
    }

    fn check_index(&mut self, before: &Index, is_mended: bool) -> Checked {
        if !self.bindings.is_torn_by_git(&self.index) {
            self.bindings.check_text(&self.index, is_mended)?;
        }
        if !self.bindings.is_torn_by_git(before) {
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
        let w = self.w;
        let line = &command.line;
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
            self.death = None;
            self.has_killed = true;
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
