//! What each event gets.

use camino::Utf8PathBuf;

use super::changes::Before;
use super::event::{Event, Kind};
use super::memory::{Known, Memory};
use super::opened;
use super::site::Site;
use crate::base::{Next, Result, Settings, clock, text};
use crate::brief::{self, Brief, Catalog, Hit, Task};
use crate::gate::Finding;
use crate::hosts;
use crate::index::layout::{CODE_VOLUME, WRITTEN};
use crate::index::{ObjectId, Snapshot, TOKEN_BYTES, Tree};
use crate::load::Progress;
use crate::store::tmp;

/// The most that the words around a reply's entries take.
pub const FRAME_BYTES: usize = 150;
const BRIEF_BYTES: usize = 1_000 * TOKEN_BYTES;
/// Claude Code and Codex put a reply of more than about 10,000 bytes in a file.
const MOST_REPLY_BYTES: usize = 2_000 * TOKEN_BYTES;
const MOST_TURN_BYTES: usize = 4_000 * TOKEN_BYTES;
const SMALL_TALK: &str = "hi hello yes y yeah no ok okay sure please thanks thank you go ahead on do it \
    continue proceed good great looks lgtm 你好 好 好的 是 是的 对 不 行 可以 继续 请继续 谢谢";

pub enum Reply {
    Start {
        with_brief: bool,
        after_compaction: bool,
    },
    Brief(Brief),
    /// Of the files that were opened.
    Entries(Vec<Hit>),
    /// The files that the turn has left without a current entry, and the way to settle them.
    SendBack(Vec<Finding>, Next),
    /// The turn has left a merge in which only the index conflicts.
    FinishMerge,
}

/// Whatever it returns is on record already, so a failure to save repeats nothing.
pub fn answer(settings: &Settings, event: &Event) -> Result<Option<Reply>> {
    let opened = opened::paths(event);
    let is_wanted = match event.kind {
        Kind::SessionStart | Kind::SubagentStart | Kind::UserPromptSubmit => true,
        Kind::PostToolUse => settings.hooks.entry && !opened.is_empty(),
        Kind::Stop => may_send_back(settings, event) && event.stop_hook_active != Some(true),
        Kind::Other => false,
    };
    if !is_wanted {
        return Ok(None);
    }
    let Some(site) = Site::find(settings, &event.cwd)? else {
        return Ok(None);
    };
    let memory = Memory::open(&site.own_root()?, &site.tree.repo, event.agent())?;
    let mut hook = Hook {
        event,
        site,
        memory,
    };
    let reply = match event.kind {
        Kind::UserPromptSubmit => hook.prompt()?,
        Kind::PostToolUse => hook.entries(&opened)?,
        Kind::Stop => hook.stop()?,
        _ => hook.start()?,
    };
    hook.memory.save()?;
    Ok(reply)
}

/// A subagent's parent gets only its last reply, which a send-back would replace.
fn may_send_back(settings: &Settings, event: &Event) -> bool {
    settings.hooks.stop && !settings.read_only && !event.is_subagents()
}

/// Such a prompt is no task, although some file holds each of its words.
fn is_small_talk(prompt: &str) -> bool {
    let is_listed = |word: &str| {
        SMALL_TALK
            .split(' ')
            .any(|it| it.eq_ignore_ascii_case(word))
    };
    let mut words = prompt.split(|c: char| !c.is_alphanumeric());
    words.all(|word| word.is_empty() || is_listed(word))
}

struct Hook<'a> {
    event: &'a Event,
    site: Site<'a>,
    memory: Memory,
}

impl Hook<'_> {
    fn start(&mut self) -> Result<Option<Reply>> {
        let (Site { settings, tree }, known) = (&self.site, &mut self.memory.known);
        tmp::sweep_if_due(&self.site.own_root()?);
        let source = self.event.source.as_deref();
        if matches!(source, Some("compact" | "clear")) {
            *known = Known {
                since_ms: clock::now_ms(),
                turn_id: known.turn_id.take(),
                bytes_in_turn: known.bytes_in_turn,
                ..Known::default()
            };
        }
        if known.knows_how_to_start || !settings.hooks.start {
            return Ok(None);
        }
        known.knows_how_to_start = true;
        Ok(Some(Reply::Start {
            with_brief: brief::starts_with_brief(settings.load, tree, self.event.is_subagents()),
            after_compaction: source == Some("compact"),
        }))
    }

    fn prompt(&mut self) -> Result<Option<Reply>> {
        let turn_id = &self.event.turn_id;
        if turn_id.is_none() || *turn_id != self.memory.known.turn_id {
            self.begin_turn()?;
        }
        let prompt = String::from_utf8_lossy(self.event.prompt.as_deref().unwrap_or_default());
        let is_wanted = self.site.settings.hooks.brief && !is_small_talk(&prompt);
        match Task::new(&prompt).ok().filter(|_| is_wanted) {
            Some(task) if !self.has_whole_index() && !self.is_challenged() => self.brief(&task),
            _ => Ok(None),
        }
    }

    fn begin_turn(&mut self) -> Result<()> {
        // What an interrupted turn left goes first, or a failure below would blame this turn for all changes since.
        self.memory.take_before()?;
        self.memory.known.turn_id = self.event.turn_id.clone();
        self.memory.known.bytes_in_turn = 0;
        self.memory.save()?;
        if may_send_back(self.site.settings, self.event)
            && let Some(before) = Before::take(&self.site)?
        {
            self.memory.keep_before(&before)?;
        }
        Ok(())
    }

    fn brief(&mut self, task: &Task) -> Result<Option<Reply>> {
        let (catalog, room) = (Catalog::read(&self.site.tree)?, self.room(BRIEF_BYTES));
        let Ok(mut brief) = brief::brief(&catalog, task, &[], room) else {
            return Ok(None);
        };
        let known = &mut self.memory.known;
        let mut is_new =
            |id: &ObjectId| !known.shown.contains(id) && known.briefed.insert(id.clone());
        brief.hits.retain(|hit| is_new(&hit.path));
        if brief.hits.is_empty() {
            return Ok(None);
        }
        brief.unlisted.retain(is_new);
        let names: usize = brief.unlisted.iter().map(name_bytes).sum();
        let lines: usize = brief.hits.iter().map(hit_bytes).sum();
        known.bytes_in_turn += FRAME_BYTES + names + lines;
        Ok(Some(Reply::Brief(brief)))
    }

    fn entries(&mut self, opened: &[Utf8PathBuf]) -> Result<Option<Reply>> {
        let mut wanted = Vec::from_iter(opened.iter().filter_map(|path| self.site.id_of(path)));
        wanted.retain(|id| !self.memory.known.shown.contains(id));
        let mut room = self.room(MOST_REPLY_BYTES);
        if wanted.is_empty() || room == 0 || self.is_challenged() {
            return Ok(None);
        }
        let tree = &self.site.tree;
        let catalog = match tree.size(CODE_VOLUME) {
            Some(_) => Catalog::new(tree, Snapshot::of_some(tree, &wanted)?),
            None => Catalog::read(tree)?,
        };
        let (known, mut hits) = (&mut self.memory.known, Vec::new());
        for id in wanted {
            let hit = catalog
                .entries()
                .get(&id)
                .map(|line| catalog.hit(&id, line));
            if let Some(hit) = hit.filter(|hit| hit_bytes(hit) <= room)
                && known.shown.insert(id)
            {
                room -= hit_bytes(&hit);
                hits.push(hit);
            }
        }
        if hits.is_empty() {
            return Ok(None);
        }
        known.bytes_in_turn += FRAME_BYTES + hits.iter().map(hit_bytes).sum::<usize>();
        Ok(Some(Reply::Entries(hits)))
    }

    fn stop(&self) -> Result<Option<Reply>> {
        let Some(before) = self.memory.take_before()? else {
            return Ok(None);
        };
        if let Some(git) = &self.site.tree.repo.git
            && let unmerged = git.unmerged()?
            && !unmerged.is_empty()
        {
            // Nothing can be maintained while a source conflicts, and the agent may be stopping to ask about it.
            let is_only_index = unmerged.iter().all(|id| WRITTEN.contains(&&**id));
            return Ok(is_only_index.then_some(Reply::FinishMerge));
        }
        let news = before.news(&self.site)?;
        let drift = news.drift.iter();
        let mut findings = Vec::from_iter(drift.map(|(id, drift)| Finding::of_drift(id, *drift)));
        findings.sort();
        Ok((!findings.is_empty()).then(|| Reply::SendBack(findings, news.next())))
    }

    /// The bytes that entries may take in a reply of at most `most`.
    fn room(&self, most: usize) -> usize {
        let left = MOST_TURN_BYTES.saturating_sub(self.memory.known.bytes_in_turn);
        left.min(most).saturating_sub(FRAME_BYTES)
    }

    fn has_whole_index(&self) -> bool {
        let name = self.event.agent_id.as_deref().unwrap_or(self.session());
        self.progress(name).is_whole
    }

    /// A subagent of Claude Code has its parent's name in the shell, so a challenge under that name may be its own.
    fn is_challenged(&self) -> bool {
        let mut names = self
            .event
            .agent_id
            .as_deref()
            .into_iter()
            .chain([self.session()]);
        names.any(|name| self.progress(name).awaits_attest)
    }

    /// The session's name in its own shell. One that the user has set beats the host's there too.
    fn session(&self) -> &str {
        let settings = self.site.settings;
        let inherited = hosts::session(&settings.env);
        let chosen = settings
            .agent
            .as_ref()
            .filter(|_| settings.agent != inherited);
        chosen.unwrap_or(&self.event.session_id)
    }

    /// Pages from before the last compaction are lost, and their challenge with them.
    fn progress(&self, agent: &str) -> Progress {
        let (site, since_ms) = (&self.site, self.memory.known.since_ms);
        Progress::of(&site.tree, &site.agents_roots(), agent, since_ms)
    }
}

/// An entry's line, and the line that says that it is stale.
fn hit_bytes(hit: &Hit) -> usize {
    let stale_bytes = if hit.stale { name_bytes(&hit.path) } else { 0 };
    text::inert(&hit.whole_line()).len() + 1 + stale_bytes
}

/// A line that names a file, under the longest label.
fn name_bytes(id: &ObjectId) -> usize {
    text::inert(&format!("no entry: {id}")).len() + 1
}
