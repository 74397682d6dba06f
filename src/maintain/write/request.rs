//! One write, saved before it is sent. Only the identical request closes a write that was interrupted.

use anyhow::Context as _;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::{files, text};
use crate::cli::context::Context;
use crate::maintain::drafts::Draft;
use crate::maintain::order::work;
use crate::maintain::order::work::Item;
use crate::maintain::reply::parse::bare;
use crate::store::record;
use crate::store::workspace::REQUEST;

const SOURCES: &str = "request-sources";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Update,
    /// `aoci_remove_entry`.
    Remove,
    /// `aoci scope acknowledge`.
    Acknowledge,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub act: Act,
    pub arguments: Value,
    /// What it settles.
    pub drafts: Vec<Draft>,
    /// How many of their entries are the existing ones.
    #[serde(default)]
    pub kept: usize,
}

impl Request {
    pub fn new(act: Act, arguments: Value, drafts: Vec<Draft>) -> Self {
        Self {
            act,
            arguments,
            drafts,
            kept: 0,
        }
    }

    /// An update of entries of one domain: the whole of the batch `batch`, or unbound if that is empty.
    pub fn update(answers: &[(&Item, &Draft)], batch: &str) -> Self {
        let entries = answers.iter().map(|(item, draft)| {
            let mut entry = match item.is_table() {
                true => json!({"object_ref": item.path, "new_entry": draft.line}),
                false => json!({"path": item.path, "source_sha256": item.digest, "new_entry": draft.line}),
            };
            if !batch.is_empty() {
                entry["candidate_id"] = item.candidate_id.as_str().into();
            }
            entry
        });
        let mut arguments = json!({"entries": entries.collect::<Vec<_>>()});
        if !batch.is_empty() {
            let of_tables = answers.iter().any(|(item, _)| item.is_table());
            arguments[if of_tables {
                "batch_id"
            } else {
                "code_batch_id"
            }] = batch.into();
        }
        let kept = answers
            .iter()
            .filter(|(item, draft)| item.existing == draft.line)
            .count();
        Self {
            kept,
            ..Self::new(
                Act::Update,
                arguments,
                answers.iter().map(|(_, draft)| (*draft).clone()).collect(),
            )
        }
    }

    /// Adds the removal of orphans, which 0.2 takes in an update.
    pub fn removing(mut self, orphans: &[Draft]) -> Self {
        if !orphans.is_empty() {
            self.arguments["removals"] = orphans
                .iter()
                .map(|orphan| json!({"path": orphan.path}))
                .collect();
            self.drafts.extend_from_slice(orphans);
        }
        self
    }

    pub fn is_batch(&self) -> bool {
        ["code_batch_id", "batch_id"]
            .iter()
            .any(|id| self.arguments.get(id).is_some())
    }

    /// Each file that it writes an entry for, with the place for a copy of it.
    fn sources(&self, dir: &Utf8Path) -> impl Iterator<Item = (&Draft, Utf8PathBuf)> {
        let files = self
            .drafts
            .iter()
            .filter(|draft| draft.need.takes_entry() && !work::is_table(&draft.path));
        // Only the name's end is kept, because the whole may be as long as a name can be.
        let extension = |draft: &Draft| {
            Utf8Path::new(bare(&draft.path))
                .extension()
                .filter(|end| end.len() < 16)
                .map(str::to_owned)
        };
        let dir = dir.join(SOURCES);
        files.map(move |draft| {
            (
                draft,
                dir.join(text::short(&draft.digest))
                    .with_extension(extension(draft).unwrap_or_default()),
            )
        })
    }

    /// Saves it with a copy of its sources. Returns instead a source that has changed already.
    pub fn save(&self, ctx: &Context) -> Result<Option<String>> {
        let dir = ctx.workspace()?;
        Self::clear(ctx)?;
        files::create_dir(&dir.join(SOURCES))?;
        for (draft, copy) in self.sources(&dir) {
            match work::source(ctx.repo()?, &draft.path)?
                .filter(|bytes| text::sha256(bytes) == draft.digest)
            {
                Some(bytes) => {
                    std::fs::write(&copy, bytes).with_context(|| format!("cannot write {copy}"))?
                }
                None => return Ok(Some(draft.path.clone())),
            }
        }
        files::write_durably(&dir.join(REQUEST), record::encode(self)?)?;
        Ok(None)
    }

    pub fn load(ctx: &Context) -> Result<Option<Self>> {
        record::load(&ctx.workspace()?.join(REQUEST))
    }

    pub fn clear(ctx: &Context) -> Result<()> {
        let dir = ctx.workspace()?;
        files::remove_if_present(&dir.join(REQUEST))?;
        let sources = dir.join(SOURCES);
        files::if_present(std::fs::remove_dir_all(&sources))
            .with_context(|| format!("cannot remove {sources}"))?;
        Ok(())
    }

    /// The sources that have changed since it was saved, each with its copy.
    pub fn changed_sources(&self, ctx: &Context) -> Result<Vec<(String, Utf8PathBuf)>> {
        let (repo, dir) = (ctx.repo()?, ctx.workspace()?);
        let changed = self
            .sources(&dir)
            .filter(|(draft, _)| work::digest_now(repo, &draft.path) != draft.digest);
        Ok(changed
            .map(|(draft, copy)| (draft.path.clone(), copy))
            .collect())
    }
}
