//! One write, saved before it is sent. Only the identical request closes a write that was interrupted.

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::{Result, clock, files, text};
use crate::index::{Digest, ObjectId, Tree};
use crate::maintain::drafts::Draft;
use crate::maintain::order::Task;
use crate::store::workspace::{self, REQUEST};
use crate::store::{Repo, record};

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

    /// An update of entries of one domain: the whole of `batch`, or else unbound.
    pub fn update(answers: &[(&Task, &Draft)], batch: Option<&str>) -> Self {
        let (mut request, mut entries) =
            (Self::new(Act::Update, json!({}), Vec::new()), Vec::new());
        for (task, draft) in answers {
            let (mut entry, batch_key) = match task.path.is_table() {
                true => (json!({"object_ref": task.path}), "batch_id"),
                false => (
                    json!({"path": task.path, "source_sha256": task.digest}),
                    "code_batch_id",
                ),
            };
            entry["new_entry"] = json!(draft.line);
            if let Some(batch) = batch {
                entry["candidate_id"] = json!(task.candidate_id);
                request.arguments[batch_key] = batch.into();
            }
            entries.push(entry);
            request.kept += usize::from(task.existing == draft.line && draft.via.is_typed());
            request.drafts.push(Draft::clone(draft));
        }
        request.arguments["entries"] = entries.into();
        request
    }

    /// The same update in a form that aoci has never seen.
    ///
    /// aoci keeps a record of each update by its text, and does not write one twice in a checkout, not even on another
    /// branch. It drops blank lines after an entry only once it has looked that record up.
    pub fn renewed(&self) -> Self {
        let blank = format!("\n{:b}", clock::now_ms())
            .replace('0', " ")
            .replace('1', "\t");
        let mut renewed = self.clone();
        if let Some(Value::String(line)) = renewed.arguments.pointer_mut("/entries/0/new_entry") {
            line.push_str(&blank);
        }
        renewed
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
    fn sources(&self, dir: &Utf8Path) -> Vec<(&Draft, Utf8PathBuf)> {
        let mut sources = Vec::new();
        for draft in &self.drafts {
            if let Some(digest) = draft
                .digest
                .filter(|_| draft.need.takes_entry() && !draft.path.is_table())
            {
                // Only the name's end is kept, because the whole may be as long as a name can be.
                let extension = Utf8Path::new(draft.path.name())
                    .extension()
                    .filter(|end| end.len() < 16);
                let copy = dir.join(SOURCES).join(text::short(&digest.to_string()));
                sources.push((draft, copy.with_extension(extension.unwrap_or_default())));
            }
        }
        sources
    }

    /// Saves it with a copy of its sources. Returns instead a source that has changed already.
    pub fn save(&self, repo: &Repo) -> Result<Option<&ObjectId>> {
        let dir = workspace::open(repo)?;
        Self::clear(repo)?;
        files::create_dir(&dir.join(SOURCES))?;
        for (draft, copy) in self.sources(&dir) {
            match repo
                .read(&draft.path)?
                .filter(|bytes| Some(Digest::of(bytes)) == draft.digest)
            {
                Some(bytes) => {
                    std::fs::write(&copy, bytes).with_context(|| format!("cannot write {copy}"))?
                }
                None => return Ok(Some(&draft.path)),
            }
        }
        files::write_durably(&dir.join(REQUEST), record::encode(self)?)?;
        Ok(None)
    }

    pub fn load(repo: &Repo) -> Result<Option<Self>> {
        record::load(&workspace::open(repo)?.join(REQUEST))
    }

    pub fn clear(repo: &Repo) -> Result<()> {
        let dir = workspace::open(repo)?;
        files::remove_if_present(&dir.join(REQUEST))?;
        Ok(files::remove_folder(&dir.join(SOURCES))?)
    }

    /// The sources that have changed since it was saved, each with its copy.
    pub fn changed_sources(&self, repo: &Repo) -> Result<Vec<(&Draft, Utf8PathBuf)>> {
        let mut sources = self.sources(&workspace::open(repo)?);
        sources.retain(|(draft, _)| repo.digest(&draft.path) != draft.digest);
        Ok(sources)
    }
}
