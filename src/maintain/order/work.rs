//! The work that aoci wants done, each piece bound to the digest that its subject had when it was listed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::aoci::maintain::Pass;
use crate::base::error::Result;
use crate::base::{files, text};
use crate::index::baseline::Baseline;
use crate::index::volume;
use crate::index::volume::DATABASE_SCHEME;
use crate::store::repo::Repo;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    New,
    Changed,
    /// Up to date, and part of an optimization pass.
    Review,
    Orphan,
    /// A changed test file.
    Observed,
}

impl Need {
    pub fn takes_entry(self) -> bool {
        self <= Self::Review
    }

    /// One draft serves a new file and a changed one alike.
    pub fn kind(self) -> Self {
        self.max(Self::Changed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// A repository path, or a table's `database://` name.
    pub path: String,
    pub need: Need,
    /// Of the source, or of the table's evidence. Empty for a file that is gone.
    pub digest: String,
    /// Empty outside a batch.
    #[serde(default)]
    pub candidate_id: String,
    /// The entry that the index has now.
    #[serde(default)]
    pub existing: String,
    pub lines: Option<usize>,
    /// A table's schema, or why an entry was chosen for review.
    #[serde(default)]
    pub about: Vec<String>,
}

impl Item {
    pub fn new(path: &str, need: Need) -> Self {
        let [digest, candidate_id, existing] = Default::default();
        Self {
            path: path.to_owned(),
            need,
            digest,
            candidate_id,
            existing,
            lines: None,
            about: Vec::new(),
        }
    }

    /// For the file as it is now.
    pub fn of_file(repo: &Repo, path: &str, need: Need) -> Result<Self> {
        let Some(bytes) = source(repo, path)? else {
            return Ok(Self::new(path, need));
        };
        Ok(Self {
            digest: text::sha256(&bytes),
            lines: Some(text::lines(&bytes)),
            ..Self::new(path, need)
        })
    }

    pub fn is_table(&self) -> bool {
        is_table(&self.path)
    }

    /// Whether the file is still the one that was listed. Only aoci knows that of a table.
    pub fn is_current(&self, repo: &Repo) -> bool {
        self.is_table() || digest_now(repo, &self.path) == self.digest
    }
}

pub fn is_table(path: &str) -> bool {
    path.starts_with(DATABASE_SCHEME)
}

/// The bytes of a regular file. aoci follows no link either.
pub fn source(repo: &Repo, path: &str) -> Result<Option<Vec<u8>>> {
    let file = repo.path(path);
    Ok(
        if file.symlink_metadata().is_ok_and(|found| found.is_file()) {
            files::read_if_present(&file)?
        } else {
            None
        },
    )
}

/// Empty for a file that is gone or unreadable.
pub fn digest_now(repo: &Repo, path: &str) -> String {
    source(repo, path)
        .ok()
        .flatten()
        .map(text::sha256)
        .unwrap_or_default()
}

/// The ids under which aoci issued the entries of a list. Each is empty where it issued none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    pub code_batch: String,
    pub database_batch: String,
    /// 0.2's digest of the changed test files.
    pub review: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub items: Vec<Item>,
    pub bindings: Bindings,
    /// How many entries wait beyond these.
    pub later: usize,
}

impl Work {
    pub fn with(&self, need: Need) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.need == need)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.need.takes_entry())
    }

    pub fn is_review(&self) -> bool {
        self.with(Need::Review).next().is_some()
    }

    pub fn is_batch(&self) -> bool {
        !self.bindings.code_batch.is_empty() || !self.bindings.database_batch.is_empty()
    }
}

/// What the index's files say is written already. It spares a call to aoci, and never stands for its verdict.
#[derive(Debug)]
pub struct Written {
    pub entries: BTreeMap<String, String>,
    pub baseline: Baseline,
    pub pass: Option<Pass>,
}

impl Written {
    pub fn load(repo: &Repo) -> Result<Self> {
        // The Baseline is written last, so it is read first.
        let baseline = Baseline::load(repo).ok().flatten().unwrap_or_default();
        Ok(Self {
            baseline,
            entries: volume::load(repo)?,
            pass: Pass::open(repo),
        })
    }

    /// Whether the index has met this need of a file with this digest.
    pub fn settles(&self, path: &str, need: Need, digest: &str) -> bool {
        let in_role = self
            .baseline
            .files
            .get(path)
            .filter(|recorded| recorded.is_observed() == (need == Need::Observed));
        let recorded = in_role.map_or("", |recorded| &recorded.sha256);
        match need {
            Need::Review => !self.pass.as_ref().is_some_and(|pass| pass.awaits(path)),
            Need::Orphan => !self.entries.contains_key(path),
            Need::Observed => recorded == digest,
            Need::New if is_table(path) => self.entries.contains_key(path),
            Need::New | Need::Changed => self.entries.contains_key(path) && recorded == digest,
        }
    }

    /// Whether `item` was written since it was listed. A table shows that only by a new entry.
    pub fn has(&self, item: &Item) -> bool {
        let is_rewritten = || {
            self.entries
                .get(&item.path)
                .is_some_and(|entry| *entry != item.existing)
        };
        self.settles(&item.path, item.need, &item.digest)
            || (item.is_table() && item.need.takes_entry() && is_rewritten())
    }

    /// The item for a file that needs an entry written or kept.
    pub fn item_for(&self, repo: &Repo, path: &str) -> Result<Item> {
        let existing = self.entries.get(path).cloned().unwrap_or_default();
        let need = if existing.is_empty() {
            Need::New
        } else {
            Need::Changed
        };
        Ok(Item {
            existing,
            ..Item::of_file(repo, path, need)?
        })
    }
}
