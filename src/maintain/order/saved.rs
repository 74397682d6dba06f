//! Numbered work orders on the disk. An order fixes which version of each source a reply is about.

use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::maintain::order::work::Work;
use crate::store::lock::Lock;
use crate::store::{record, workspace};

/// Older orders are deleted.
const KEPT: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub number: usize,
    /// Empty for the default agent.
    pub agent: String,
    /// Whether `claim` lent it.
    pub is_share: bool,
    #[serde(flatten)]
    pub work: Work,
    /// The order before this one, and the digest of the reply to it.
    pub follows: Option<(usize, String)>,
}

impl Order {
    /// Numbers and saves the order. The same work for the same agent keeps its number.
    pub fn issue(mut self, ctx: &Context) -> Result<Self> {
        let dir = ctx.workspace()?.join("orders");
        let _lock = Lock::briefly(&dir.join("lock"))?;
        let latest = latest_number(&dir, &self.agent)
            .and_then(|number| record::load_cache::<Self>(&file(&dir, number)));
        if let Some(latest) =
            latest.filter(|latest| (&latest.work, latest.is_share) == (&self.work, self.is_share))
        {
            return Ok(latest);
        }
        let names = dir.read_dir_utf8().into_iter().flatten().flatten();
        let numbers = names.filter_map(|name| {
            name.file_name()
                .strip_suffix(".json")?
                .parse::<usize>()
                .ok()
        });
        self.number = numbers.max().unwrap_or(0).saturating_add(1);
        record::save(&file(&dir, self.number), &self)?;
        files::write(&pointer(&dir, &self.agent), self.number.to_string())?;
        files::remove_if_present(&file(&dir, self.number.saturating_sub(KEPT)))?;
        Ok(self)
    }

    /// The order `number`, else this agent's latest, if there is one. `reply` is the digest of the reply in hand.
    pub fn find(ctx: &Context, number: Option<usize>, reply: &str) -> Result<Option<Self>> {
        let dir = workspace::existing(&ctx.settings, ctx.repo()?)?.map(|dir| dir.join("orders"));
        let load = |number| {
            let order = dir
                .as_ref()
                .map(|dir| record::load::<Self>(&file(dir, number)))
                .transpose();
            let missing = || Error::usage(Status::NoOrder, format!("there is no order {number}"));
            order
                .and_then(|order| order.flatten().ok_or_else(missing))
                .map_err(|error| error.next(Next::maintain()))
        };
        if let Some(number) = number {
            return load(number).map(Some);
        }
        let Some(latest) = dir.as_ref().and_then(|dir| latest_number(dir, &agent(ctx))) else {
            return Ok(None);
        };
        let latest = load(latest)?;
        // A repeated command is about the sources that its author saw, not those of the order that it brought forth.
        match &latest.follows {
            Some((before, digest)) if digest == reply => load(*before).map(Some),
            _ => Ok(Some(latest)),
        }
    }

    /// The command that answers it.
    pub fn submit(&self, ctx: &Context) -> Next {
        self.aim(ctx, Next::driver(["submit", "FILE"]))
    }

    /// The command that goes on from the saved drafts.
    pub fn resume(&self, ctx: &Context) -> Next {
        self.aim(ctx, Next::driver(["submit", "--resume"]))
    }

    fn aim(&self, ctx: &Context, next: Next) -> Next {
        let next = next.flag("--order", self.number);
        if self.is_share && ctx.settings.agent.is_none() {
            next.flag("--session", &self.agent)
        } else {
            next
        }
    }
}

pub fn agent(ctx: &Context) -> String {
    ctx.settings.agent.clone().unwrap_or_default()
}

fn file(dir: &Utf8Path, number: usize) -> Utf8PathBuf {
    dir.join(format!("{number}.json"))
}

fn pointer(dir: &Utf8Path, agent: &str) -> Utf8PathBuf {
    dir.join(format!("latest-{}", text::short(&text::sha256(agent))))
}

fn latest_number(dir: &Utf8Path, agent: &str) -> Option<usize> {
    std::fs::read_to_string(pointer(dir, agent))
        .ok()?
        .trim()
        .parse()
        .ok()
}
