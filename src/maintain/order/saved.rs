//! Numbered work orders on the disk. An order fixes which version of each source a reply is about.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::tally::Tally;
use super::work::{Task, Worklist};
use crate::aoci::update::UPDATE_ITEMS;
use crate::base::{Caller, Error, Next, Result, Status, files, json, text};
use crate::index::{Digest, ObjectId};
use crate::store::{Lock, Repo, record, workspace};

/// Older orders are deleted.
const KEPT: usize = 1000;
/// Older orders lose their `rest`, which in a build is most of the repository.
const KEPT_WHOLE: usize = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub number: usize,
    /// `None` for the default agent.
    #[serde(with = "json::or_empty")]
    pub agent: Option<String>,
    /// Whether `claim` lent it.
    pub is_share: bool,
    #[serde(flatten)]
    pub work: Worklist,
    /// What else was pending, and the entries that name a file which is gone. They may be answered too.
    pub rest: Vec<Task>,
    /// What `keep whitespace-only` stands for.
    pub whitespace_only: Vec<ObjectId>,
    /// The order before this one, and the digest of the reply to it.
    pub follows: Option<(usize, Digest)>,
    /// What the commands that answered it have put into the index.
    pub done: Tally,
}

impl Order {
    /// Numbers and saves the order. The same work for the same agent keeps its number.
    pub fn issue(mut self, repo: &Repo) -> Result<Self> {
        let (dir, agent) = (workspace::open(repo)?.join("orders"), self.agent.as_deref());
        let _lock = Lock::briefly(&dir.join("lock"))?;
        if let Some(number) = latest_number(&dir, agent)
            && let Some(latest) = record::load_cache::<Self>(&file(&dir, number))
            && (
                &latest.work,
                &latest.rest,
                &latest.whitespace_only,
                latest.is_share,
            ) == (&self.work, &self.rest, &self.whitespace_only, self.is_share)
        {
            return Ok(latest);
        }
        let number = |name: &String| name.strip_suffix(".json")?.parse::<usize>().ok();
        let highest = files::names_in(&dir).iter().filter_map(number).max();
        self.number = highest.unwrap_or(0).saturating_add(1);
        record::save(&file(&dir, self.number), &self)?;
        files::write(&pointer(&dir, agent), self.number.to_string())?;
        files::remove_if_present(&file(&dir, self.number.saturating_sub(KEPT)))?;
        let aged = file(&dir, self.number.saturating_sub(KEPT_WHOLE));
        if let Some(order) =
            record::load_cache::<Self>(&aged).filter(|order| order.rest.len() > UPDATE_ITEMS)
        {
            record::save(
                &aged,
                &Self {
                    rest: Vec::new(),
                    ..order
                },
            )?;
        }
        Ok(self)
    }

    /// All that may be answered.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.work.tasks.iter().chain(&self.rest)
    }

    pub fn load(repo: &Repo, number: usize) -> Result<Self> {
        let dir = workspace::existing(repo)?;
        let order = dir.map_or(Ok(None), |dir| {
            record::load(&file(&dir.join("orders"), number))
        });
        let missing = Error::usage(Status::NoOrder, format!("there is no order {number}"));
        order
            .and_then(|order| order.ok_or(missing))
            .map_err(|error| error.next(Next::maintain()))
    }

    /// Changes the record of what was done for order `number`, which matters less than the work itself.
    pub fn record(repo: &Repo, number: usize, change: impl FnOnce(&mut Tally)) {
        if let Ok(mut order) = Self::load(repo, number) {
            change(&mut order.done);
            let _ = record::save(
                &file(&repo.path(workspace::FOLDER).join("orders"), number),
                &order,
            );
        }
    }

    /// The agent's latest order, if it has one. `reply` is the digest of the reply in hand.
    pub fn latest(repo: &Repo, agent: Option<&str>, reply: Option<Digest>) -> Result<Option<Self>> {
        let number =
            workspace::existing(repo)?.and_then(|dir| latest_number(&dir.join("orders"), agent));
        let latest = number.map(|number| Self::load(repo, number)).transpose()?;
        // A repeated command is about the sources that its author saw, not those of the order that it brought forth.
        match latest.as_ref().and_then(|latest| latest.follows) {
            Some((before, digest)) if Some(digest) == reply => Self::load(repo, before).map(Some),
            _ => Ok(latest),
        }
    }

    /// The command that answers it: `how` is a file, or `--resume` to go on from the saved drafts.
    pub fn submit(&self, how: &str, caller: Caller) -> Next {
        let next = Next::driver(["submit", how]).flag("--order", self.number);
        match &self.agent {
            Some(agent) if self.is_share && caller.agent.is_none() => next.flag("--session", agent),
            _ => next,
        }
    }
}

fn file(dir: &Utf8Path, number: usize) -> Utf8PathBuf {
    dir.join(format!("{number}.json"))
}

fn pointer(dir: &Utf8Path, agent: Option<&str>) -> Utf8PathBuf {
    dir.join(format!(
        "latest-{}",
        text::short_sha256(agent.unwrap_or_default())
    ))
}

fn latest_number(dir: &Utf8Path, agent: Option<&str>) -> Option<usize> {
    let text = std::fs::read_to_string(pointer(dir, agent)).ok()?;
    text.trim().parse().ok()
}
