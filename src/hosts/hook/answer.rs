//! What each event gets.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};

use super::authorship::Activity;
use super::checkpoint::Checkpoint;
use super::event::{Event, Kind};
use super::journal::{Call, Journal};
use super::memory::{Delivered, Memory, Session};
use super::send_back::{self, Outcome, Position, SendBack};
use super::site::{self, Site};
use super::tool_use::{Effect, ToolUse, is_among};
use super::{failure, folders, tools};
use crate::base::{Result, Settings, Status, clock, files, text};
use crate::brief::{self, Brief, Catalog, Hit, Task};
use crate::hosts;
use crate::index::layout::CODE_VOLUME;
use crate::index::{ObjectId, Snapshot, TOKEN_BYTES, Tree};
use crate::load::Progress;
use crate::store::{StateRoot, locate, tmp};

/// The most that the words around one repository's entries take, besides the repository's path.
pub const FRAME_BYTES: usize = 150;
const BRIEF_BYTES: usize = 1_000 * TOKEN_BYTES;
/// Claude Code and Codex put a reply of more than about 10,000 bytes in a file.
const MOST_REPLY_BYTES: usize = 2_000 * TOKEN_BYTES;
const MOST_TURN_BYTES: usize = 4_000 * TOKEN_BYTES;
const MOST_REMEMBERED_REPOSITORIES: usize = 8;
/// After these times no further repository is scanned, so that the reply comes within the hook's limit.
const CHECKPOINT_TIME: Duration = Duration::from_secs(2);
const CHECK_TIME: Duration = Duration::from_secs(7);
/// File times come from a clock that can be this far behind. A hook that notes the time lasts at least as long, so
/// that a file which is written after it also has a later time.
const FILE_CLOCK_TICK: Duration = Duration::from_millis(6);
const SMALL_TALK: &str = "hi hello yes y yeah no ok okay sure please thanks thank you go ahead on do it \
    continue proceed good great looks lgtm 你好 好 好的 是 是的 对 不 行 可以 继续 请继续 谢谢";
/// How a prompt begins that the host has written, about a background command or a subagent.
const NOTIFICATIONS: [&str; 2] = ["<task-notification>", "<subagent_notification>"];

pub enum Reply {
    Start(Start),
    Brief(Brief),
    Entries(Vec<Entries>),
    SendBack(Vec<SendBack>),
}

/// What an agent is told at the start, and again after a compaction.
pub struct Start {
    /// Whether it is told of the repository that it stands in.
    pub is_in_repository: bool,
    pub with_brief: bool,
    pub after_compaction: bool,
    /// The indexed folders below its own, relative to that.
    pub below: Vec<String>,
}

/// The entries of the files that were opened in one repository.
pub struct Entries {
    /// Its root, unless it is the repository that the agent stands in.
    pub elsewhere: Option<Utf8PathBuf>,
    pub hits: Vec<Hit>,
}

/// Whatever it returns is on record already, so a failure to save repeats nothing.
pub fn answer(settings: &Settings, event: &Event) -> Result<Option<Reply>> {
    let Some(folder) = files::real_folder(&event.cwd) else {
        return Ok(None);
    };
    let root = locate::nearest_to(&folder);
    let hook = Hook {
        settings,
        event,
        started: Instant::now(),
        now_ms: clock::now_ms(),
        state: site::state_root(settings)?,
        home: root.filter(|root| folders::holder(root) == Some(root)),
        folder,
    };
    match event.kind {
        Kind::SessionStart | Kind::SubagentStart => hook.start(),
        Kind::UserPromptSubmit => hook.prompt(),
        Kind::PostToolUse | Kind::PostToolUseFailure => hook.after_tool(),
        Kind::Stop => hook.stop(),
        Kind::Other => Ok(None),
    }
}

/// A file that a tool call has read or edited.
struct Opened {
    /// The real path.
    path: Utf8PathBuf,
    is_edit: bool,
}

struct Hook<'a> {
    settings: &'a Settings,
    event: &'a Event,
    started: Instant,
    /// The time of the event.
    now_ms: u64,
    state: StateRoot,
    /// The real path of the agent's folder.
    folder: Utf8PathBuf,
    /// The root of the repository that the agent stands in, if that has an index.
    home: Option<Utf8PathBuf>,
}

impl Hook<'_> {
    fn start(&self) -> Result<Option<Reply>> {
        let mut below = locate::indexes_below(&self.folder);
        let Some(mut memory) = self.open_memory(self.home.is_some() || !below.is_empty())? else {
            return Ok(None);
        };
        tmp::sweep_if_due(&self.state);
        let source = self.event.source.as_deref();
        let session = &mut memory.session.value;
        if matches!(source, Some("compact" | "clear")) {
            session.compacted_ms = self.now_ms;
            session.knows_indexes_below = false;
        }
        // No hook sees the prompt of a subagent in Claude Code.
        if self.event.kind == Kind::SubagentStart {
            session.turn_began_ms = self.now_ms;
            self.outlast_file_clock_tick();
        }
        if session.knows_indexes_below {
            below.clear();
        }
        session.knows_indexes_below |= self.settings.hooks.start && !below.is_empty();
        memory.session.save()?;
        if !self.settings.hooks.start {
            return Ok(None);
        }

        let relative =
            |root: &Utf8PathBuf| files::portable(root.strip_prefix(&self.folder).unwrap_or(root));
        let mut start = Start {
            is_in_repository: false,
            with_brief: false,
            after_compaction: source == Some("compact"),
            below: below.iter().map(relative).collect(),
        };
        if let Some(root) = &self.home {
            let site = self.site(root)?;
            let mut delivered = memory.delivered(&site);
            start.is_in_repository = !delivered.value.knows_how_to_start;
            start.with_brief = brief::starts_with_brief(
                self.settings.load,
                &site.tree,
                self.event.is_from_subagent(),
            );
            delivered.value.knows_how_to_start = true;
            delivered.save()?;
        }
        let has_news = start.is_in_repository || !start.below.is_empty();
        Ok(has_news.then_some(Reply::Start(start)))
    }

    fn prompt(&self) -> Result<Option<Reply>> {
        let below = locate::indexes_below(&self.folder);
        let is_near_index = folders::holder(&self.folder).is_some() || !below.is_empty();
        let Some(mut memory) = self.open_memory(is_near_index)? else {
            return Ok(None);
        };
        let prompt = String::from_utf8_lossy(self.event.prompt.as_deref().unwrap_or_default());
        let is_notification = is_notification(&prompt);
        if is_notification && self.may_send_back() {
            self.note_background_work(&mut memory.session.value)?;
        }
        let turn_id = &self.event.turn_id;
        if turn_id.is_none() || *turn_id != memory.session.value.turn_id {
            self.begin_turn(&mut memory, below)?;
        }

        let mut reply = None;
        if self.settings.hooks.brief
            && !is_notification
            && !is_small_talk(&prompt)
            && let Some(root) = &self.home
            && let Ok(task) = Task::new(&prompt)
        {
            reply = self.brief(&mut memory, &self.site(root)?, &task)?;
        }
        memory.session.save()?;
        self.outlast_file_clock_tick();
        Ok(reply)
    }

    /// A notification may be of the end of a background command, which has then run until now.
    fn note_background_work(&self, session: &mut Session) -> Result<()> {
        let journal = self.journal();
        for call in journal.calls_since(session.notified_ms) {
            if call.is_background {
                journal.add(&Call {
                    ended_ms: self.now_ms,
                    is_background: false,
                    changed: Default::default(),
                    ..call
                })?;
            }
        }
        session.notified_ms = self.now_ms;
        Ok(())
    }

    fn begin_turn(&self, memory: &mut Memory, below: Vec<Utf8PathBuf>) -> Result<()> {
        let session = &mut memory.session.value;
        session.turn_id.clone_from(&self.event.turn_id);
        session.turn_began_ms = self.now_ms;
        session.bytes_in_turn = 0;
        session.was_sent_back = false;
        session.folder = Some(self.folder.clone());
        // An interrupted turn has had no check. Its calls stay owed, and so its checkpoints stay too.
        let journal = self.journal();
        if !self.may_send_back() || !journal.calls_since(session.unchecked_since_ms).is_empty() {
            return memory.session.save();
        }
        session.unchecked_since_ms = self.now_ms;
        let mut roots = Vec::from_iter(folders::holder(&self.folder).map(Utf8Path::to_owned));
        for root in session.repositories.iter().chain(&below) {
            if folders::is_indexed_root(root) && !roots.contains(root) {
                roots.push(root.clone());
            }
        }
        memory.session.save()?;
        journal.trim()?;

        for root in roots {
            if self.started.elapsed() > CHECKPOINT_TIME {
                break;
            }
            self.in_repository(&root, |site| {
                Checkpoint::save(site, self.event.agent(), &site.estimate()?, self.now_ms)
            });
        }
        Ok(())
    }

    fn brief(&self, memory: &mut Memory, site: &Site, task: &Task) -> Result<Option<Reply>> {
        let mut record = memory.delivered(site);
        let delivered = &mut record.value;
        if self.has_whole_index(site, delivered) || self.awaits_attest(site, delivered) {
            return Ok(None);
        }
        let session = &mut memory.session.value;
        let catalog = Catalog::read(&site.tree)?;
        let room = room_left(session, BRIEF_BYTES).saturating_sub(FRAME_BYTES);
        let Ok(mut brief) = brief::brief(&catalog, task, &[], room) else {
            return Ok(None);
        };
        let mut is_new =
            |id: &ObjectId| !delivered.shown.contains(id) && delivered.briefed.insert(id.clone());
        brief.hits.retain(|hit| is_new(&hit.path));
        if brief.hits.is_empty() {
            return Ok(None);
        }
        brief.unlisted.retain(is_new);
        let names: usize = brief.unlisted.iter().map(name_bytes).sum();
        let lines: usize = brief.hits.iter().map(hit_bytes).sum();
        session.bytes_in_turn += FRAME_BYTES + names + lines;
        record.save()?;
        Ok(Some(Reply::Brief(brief)))
    }

    /// This comes after every tool call, so it looks only at the files that the call names.
    fn after_tool(&self) -> Result<Option<Reply>> {
        let tool = tools::examine(&self.settings.env, self.event);
        let opened = self.opened_by_repository(&tool);
        let make_call =
            |session: &Session| Call::new(&tool, self.event, session, &self.folder, self.now_ms);
        if opened.is_empty() && !tool.may_write() {
            return Ok(None);
        }
        let is_near_index = !opened.is_empty()
            || Memory::exists(&self.state, self.event.agent())
            || !make_call(&Session::default()).repositories.is_empty();
        let Some(mut memory) = self.open_memory(is_near_index)? else {
            return Ok(None);
        };

        let session = &mut memory.session.value;
        // Even with the send-back off the call is noted, so that no other session is blamed for it.
        if tool.may_write() {
            let call = make_call(session);
            self.journal().add(&call)?;
            for root in &call.repositories {
                remember_repository(session, root);
            }
        }
        // If no prompt was seen, this first event is at least a bound for the start of the next command.
        if tool.effect != Effect::Nothing || session.turn_began_ms.max(session.last_command_ms) == 0
        {
            session.last_command_ms = session.last_command_ms.max(self.now_ms);
        }
        session.folder = Some(self.folder.clone());

        let mut room = room_left(session, MOST_REPLY_BYTES);
        let mut all = Vec::new();
        for (root, paths) in &opened {
            remember_repository(&mut memory.session.value, root);
            let found = self.in_repository(root, |site| self.entries(&memory, site, paths, room));
            if let Some(entries) = found.filter(|entries| !entries.hits.is_empty()) {
                let bytes =
                    frame_bytes(&entries) + entries.hits.iter().map(hit_bytes).sum::<usize>();
                room -= bytes;
                memory.session.value.bytes_in_turn += bytes;
                all.push(entries);
            }
        }
        memory.session.save()?;
        if tool.may_write() {
            self.outlast_file_clock_tick();
        }
        Ok((!all.is_empty()).then_some(Reply::Entries(all)))
    }

    /// The opened files, by the root of the repository that holds them.
    fn opened_by_repository(&self, tool: &ToolUse) -> BTreeMap<Utf8PathBuf, Vec<Opened>> {
        let mut opened: BTreeMap<Utf8PathBuf, Vec<Opened>> = BTreeMap::new();
        if !self.settings.hooks.entry {
            return opened;
        }
        for named in &tool.opened {
            let is_edit = tool.edited.contains(named) || tool.written.contains(named);
            if let Some(path) = folders::resolve(named, &self.folder)
                && path.is_file()
                && let Some(root) = folders::holder(&path)
            {
                opened
                    .entry(root.to_owned())
                    .or_default()
                    .push(Opened { path, is_edit });
            }
        }
        opened
    }

    /// The entries of `paths` that are news to the agent, within `room` bytes.
    fn entries(
        &self,
        memory: &Memory,
        site: &Site,
        paths: &[Opened],
        room: usize,
    ) -> Result<Entries> {
        let mut entries = Entries {
            elsewhere: self.position().elsewhere(site.root()),
            hits: Vec::new(),
        };
        let mut room = room.saturating_sub(frame_bytes(&entries));
        let mut record = memory.delivered(site);
        let delivered = &mut record.value;
        let mut wanted = Vec::new();
        for Opened { path, is_edit } in paths {
            // An agent needs no word that the edit which it has just made leaves the entry stale.
            if let Some(id) = site.id_of(path)
                && !(*is_edit && delivered.shown.contains(&id))
            {
                wanted.push(id);
            }
        }
        if wanted.is_empty() || room == 0 || self.awaits_attest(site, delivered) {
            return Ok(entries);
        }

        let tree = &site.tree;
        let catalog = match tree.size(CODE_VOLUME) {
            Some(_) => Catalog::new(tree, Snapshot::of_some(tree, &wanted)?),
            None => Catalog::read(tree)?,
        };
        for id in wanted {
            let Some(line) = catalog.entries().get(&id) else {
                continue;
            };
            let hit = catalog.hit(&id, line);
            if !delivered.is_news(&hit) {
                // It may be current again, and then it is news the next time that it goes stale.
                delivered.mark_shown(&hit);
            } else if hit_bytes(&hit) <= room {
                room -= hit_bytes(&hit);
                delivered.mark_shown(&hit);
                entries.hits.push(hit);
            }
        }
        record.save()?;
        Ok(entries)
    }

    fn stop(&self) -> Result<Option<Reply>> {
        let journal = self.journal();
        if !self.may_send_back() || self.event.stop_hook_active == Some(true) || !journal.exists() {
            return Ok(None);
        }
        let mut memory = Memory::open(&self.state, self.event.agent())?;
        let session = &mut memory.session.value;
        let own = journal.calls_since(session.unchecked_since_ms);
        let Some(first_call_ms) = own.iter().map(|call| call.began_ms).min() else {
            return Ok(None);
        };
        if session.was_sent_back {
            return Ok(None);
        }
        // The first time is unknown if no prompt was seen.
        let since_ms = match session.unchecked_since_ms {
            0 => first_call_ms,
            known => known,
        };
        let activity = Activity {
            since_ms,
            own,
            others: journal.others_calls_since(since_ms),
        };

        let mut owed = Vec::new();
        let mut is_postponed = false;
        for root in send_back::affected_repositories(&activity.own) {
            if self.started.elapsed() > CHECK_TIME {
                failure::keep(
                    &self.settings.env,
                    &format!("Stop: there was no time left to check {root}"),
                );
                break;
            }
            match self.in_repository(&root, |site| self.check(site, &activity, session)) {
                Some(Outcome::Owed(send_back)) => owed.push(send_back),
                Some(Outcome::Postponed) => is_postponed = true,
                Some(Outcome::Nothing) | None => {}
            }
        }
        if !is_postponed {
            session.unchecked_since_ms = self.now_ms;
        }
        session.was_sent_back = !owed.is_empty();
        memory.session.save()?;
        Ok((!owed.is_empty()).then_some(Reply::SendBack(owed)))
    }

    fn check(&self, site: &Site, activity: &Activity, session: &Session) -> Result<Outcome> {
        let position = self.position();
        if let Some(outcome) = send_back::check_merge(site, &position, activity)? {
            return Ok(outcome);
        }
        let agent = self.event.agent();
        let estimate = site.estimate()?;
        let checkpoint = Checkpoint::load(site, agent, session.unchecked_since_ms);
        let outcome =
            send_back::check_drift(site, &position, activity, &estimate, checkpoint.as_ref())?;
        // Work may go on before the next prompt, after a send-back or in the background.
        Checkpoint::save(site, agent, &estimate, self.now_ms)?;
        Ok(outcome)
    }

    /// `None` for an agent that has never been near an index, so that nothing is written for it.
    fn open_memory(&self, is_near_index: bool) -> Result<Option<Memory>> {
        let agent = self.event.agent();
        if !is_near_index && !Memory::exists(&self.state, agent) {
            return Ok(None);
        }
        let mut memory = Memory::open(&self.state, agent)?;
        if self.event.parent_session_id.is_some() {
            memory.session.value.owner = Some(self.owner());
        }
        Ok(Some(memory))
    }

    fn site(&self, root: &Utf8Path) -> Result<Site<'_>> {
        Site::open(self.settings, &self.state, root)
    }

    /// Runs `work` in one of several repositories. A failure is kept for `doctor`, and does not silence the others.
    fn in_repository<T>(
        &self,
        root: &Utf8Path,
        work: impl FnOnce(&Site) -> Result<T>,
    ) -> Option<T> {
        let result = self.site(root).and_then(|site| work(&site));
        if let Err(error) = &result
            && error.status != Status::MergeConflict
        {
            let cause = format!("{} in {root}: {}", self.event.kind, error.message);
            failure::keep(&self.settings.env, &cause);
        }
        result.ok()
    }

    fn journal(&self) -> Journal {
        Journal::of(&self.state, &self.owner())
    }

    /// The top-level session, which answers for the edits of all its subagents.
    fn owner(&self) -> String {
        match &self.event.parent_session_id {
            Some(parent) => Memory::owner_of(&self.state, parent),
            None => self.event.session_id.clone(),
        }
    }

    fn position(&self) -> Position<'_> {
        Position {
            folder: &self.folder,
            home: self.home.as_deref(),
        }
    }

    /// A subagent's parent gets only its last reply, which a send-back would replace.
    fn may_send_back(&self) -> bool {
        self.settings.hooks.stop && !self.settings.read_only && !self.event.is_from_subagent()
    }

    fn outlast_file_clock_tick(&self) {
        std::thread::sleep(FILE_CLOCK_TICK.saturating_sub(self.started.elapsed()));
    }

    fn has_whole_index(&self, site: &Site, delivered: &Delivered) -> bool {
        let name = self
            .event
            .agent_id
            .as_deref()
            .unwrap_or(self.name_in_shell());
        load_progress(site, name, delivered).is_whole
    }

    /// A subagent of Claude Code has its parent's name in the shell, so a challenge under that name may be its own.
    fn awaits_attest(&self, site: &Site, delivered: &Delivered) -> bool {
        let awaits = |name: &str| load_progress(site, name, delivered).awaits_attest;
        self.event.agent_id.as_deref().is_some_and(awaits) || awaits(self.name_in_shell())
    }

    /// The session's name as the driver sees it in the agent's shell. One that the user has set beats the host's.
    fn name_in_shell(&self) -> &str {
        let inherited = hosts::session(&self.settings.env);
        match &self.settings.agent {
            Some(chosen) if self.settings.agent != inherited => chosen,
            _ => &self.event.session_id,
        }
    }
}

/// Pages from before the last compaction are lost, and their challenge with them.
fn load_progress(site: &Site, agent: &str, delivered: &Delivered) -> Progress {
    Progress::of(&site.tree, &site.agents_roots(), agent, delivered.since_ms)
}

/// Makes the next turn take a checkpoint of this repository, wherever the agent then stands.
fn remember_repository(session: &mut Session, root: &Utf8Path) {
    session.repositories.retain(|known| known != root);
    session.repositories.insert(0, root.to_owned());
    session.repositories.truncate(MOST_REMEMBERED_REPOSITORIES);
}

/// True if no person wrote the prompt. The plugins send an empty one then.
fn is_notification(prompt: &str) -> bool {
    let prompt = prompt.trim_start();
    prompt.is_empty() || NOTIFICATIONS.iter().any(|tag| prompt.starts_with(tag))
}

/// Such a prompt is no task, although some file holds each of its words.
fn is_small_talk(prompt: &str) -> bool {
    let mut words = prompt.split(|c: char| !c.is_alphanumeric());
    words.all(|word| word.is_empty() || is_among(SMALL_TALK, word))
}

/// The bytes that the turn has left for a reply of at most `most`.
fn room_left(session: &Session, most: usize) -> usize {
    MOST_TURN_BYTES
        .saturating_sub(session.bytes_in_turn)
        .min(most)
}

/// The bytes of the heading above one repository's entries.
fn frame_bytes(entries: &Entries) -> usize {
    let root = entries.elsewhere.as_ref();
    FRAME_BYTES + root.map_or(0, |root| text::escape_line(root.as_str()).len())
}

/// The bytes of an entry's line, and of the line that says that it is stale.
fn hit_bytes(hit: &Hit) -> usize {
    let stale_bytes = if hit.stale { name_bytes(&hit.path) } else { 0 };
    text::escape_line(&hit.whole_line()).len() + 1 + stale_bytes
}

/// The bytes of a line that names a file, under the longest label.
fn name_bytes(id: &ObjectId) -> usize {
    text::escape_line(&format!("no entry: {id}")).len() + 1
}
