//! Accepted lines that are not in the index yet, and the file of those that never will be.
//!
//! `drafts.jsonl` has one draft a line, so that damage to one costs no other. Text leaves it only for
//! the index or for `unused.txt`, which nothing ever deletes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;

use anyhow::Context as _;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::{Status, files, text};
use crate::cli::context::Context;
use crate::index::rules::Fault;
use crate::maintain::order::work::{Item, Need};
use crate::maintain::reply::parse::bare;
use crate::store::lock::Lock;
use crate::store::{record, workspace};

const DRAFTS: &str = "drafts.jsonl";
pub const UNUSED: &str = ".aoci/driver/unused.txt";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub path: String,
    pub need: Need,
    /// The source digest in its order.
    pub digest: String,
    /// 0 for a line that was rescued from a Volume.
    pub order: usize,
    /// As the Volume will have it. Empty for `remove` and `reviewed`.
    #[serde(default)]
    pub line: String,
    /// What aoci refused in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
}

impl Draft {
    /// The entry under its whole path, as a reply has it.
    pub fn typed(&self) -> String {
        format!(
            "{}{}",
            &self.path[..self.path.len() - bare(&self.path).len()],
            self.line
        )
    }
}

#[derive(Debug, Default)]
pub struct Drafts {
    by_path: BTreeMap<String, Draft>,
    /// Lines on their way to `unused.txt`.
    unused: Vec<String>,
}

impl Drafts {
    /// The drafts as they are now. Creates nothing.
    pub fn load(ctx: &Context) -> Result<Self> {
        workspace::existing(&ctx.settings, ctx.repo()?)?
            .map_or(Ok(Self::default()), |dir| Self::read(&dir.join(DRAFTS)))
    }

    fn read(path: &Utf8Path) -> Result<Self> {
        let (bytes, mut drafts) = (
            files::read_if_present(path)?.unwrap_or_default(),
            Self::default(),
        );
        for line in encoding_rs::UTF_8
            .decode(&bytes)
            .0
            .lines()
            .filter(|line| !line.trim().is_empty())
        {
            match record::decode::<Draft>(line.as_bytes(), path) {
                Ok(draft) => drop(drafts.by_path.insert(draft.path.clone(), draft)),
                Err(error) if error.status == Status::StateTooNew => return Err(error),
                Err(_) => drafts.unused.push(line.to_owned()),
            }
        }
        Ok(drafts)
    }

    /// Reads, changes and writes them under a lock.
    pub fn change<T>(ctx: &Context, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let dir = ctx.workspace()?;
        let _lock = Lock::briefly(&dir.join("drafts.lock"))?;
        let mut drafts = Self::read(&dir.join(DRAFTS))?;
        let (before, damaged) = (drafts.by_path.clone(), drafts.unused.len());
        if damaged > 0 {
            ctx.note(format!(
                "{} of {DRAFTS} could not be read; see {UNUSED}",
                text::count(damaged, "line")
            ));
        }
        let result = change(&mut drafts);
        keep_unused(ctx, &drafts.unused)?;
        if drafts.by_path != before || damaged > 0 {
            let text = drafts
                .by_path
                .values()
                .map(record::encode)
                .collect::<Result<String>>()?;
            files::write_durably(&dir.join(DRAFTS), text)?;
        }
        Ok(result)
    }

    pub fn all(&self) -> impl Iterator<Item = &Draft> {
        self.by_path.values()
    }

    pub fn get(&self, path: &str) -> Option<&Draft> {
        self.by_path.get(path)
    }

    /// The draft that can be sent for `item`: of the same kind, about the same source, and not refused.
    pub fn answer(&self, item: &Item) -> Option<&Draft> {
        self.get(&item.path).filter(|draft| {
            draft.need.kind() == item.need.kind()
                && draft.digest == item.digest
                && draft.faults.is_empty()
        })
    }

    /// Adds a draft. One from an older order does not displace one about a newer source.
    pub fn put(&mut self, draft: Draft) {
        let outranked = self
            .get(&draft.path)
            .is_some_and(|held| held.order > draft.order && held.digest != draft.digest);
        let path = draft.path.clone();
        let displaced = if outranked {
            Some(draft)
        } else {
            self.by_path.insert(path.clone(), draft)
        };
        if let Some(displaced) =
            displaced.filter(|displaced| displaced.line != self.by_path[&path].line)
        {
            self.set_aside(&displaced);
        }
    }

    /// Drops a draft, unless another has taken its place meanwhile.
    pub fn retire(&mut self, draft: &Draft) {
        if self.get(&draft.path) == Some(draft) {
            self.by_path.remove(&draft.path);
        }
    }

    /// Keeps a draft's text in `unused.txt`.
    pub fn set_aside(&mut self, draft: &Draft) {
        self.unused
            .extend((!draft.line.is_empty()).then(|| draft.typed()));
    }

    pub fn refuse(&mut self, draft: &Draft, faults: Vec<Fault>) {
        if let Some(held) = self
            .by_path
            .get_mut(&draft.path)
            .filter(|held| *held == draft)
        {
            held.faults = faults;
        }
    }
}

/// Appends lines to `unused.txt`.
pub fn keep_unused(ctx: &Context, lines: &[String]) -> Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let path: Utf8PathBuf = ctx.workspace()?.join("unused.txt");
    let append = |mut file: File| {
        file.write_all((lines.join("\n") + "\n").as_bytes())
            .and_then(|()| file.sync_data())
    };
    let appended = File::options()
        .create(true)
        .append(true)
        .open(&path)
        .and_then(append);
    Ok(appended.with_context(|| format!("cannot write {path}"))?)
}
