//! Formal writes: receipt, Volume, Baseline, in that order, so that a replay can finish one.

use camino::Utf8PathBuf;
use serde_json::{Value, json};

use super::batch::Batch;
use super::text;
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::repo::baseline::Baseline;
use crate::repo::volume::Edits;
use crate::repo::{Repo, budget, database, domain_of, files};
use crate::{faults, generation};

#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Item {
    pub object: String,
    /// The digest of the source, or of the table's evidence.
    pub binding: String,
    pub candidate_id: String,
    pub line: String,
    /// The space after the line. It is not stored, and yet it makes the request another one.
    #[serde(skip_serializing_if = "String::is_empty")]
    padding: String,
}

impl Item {
    pub fn from_arguments(item: &Value) -> Self {
        let typed = text(&item["new_entry"]);
        let mut line = typed.trim();
        let object = match item["path"].as_str() {
            Some(path) => {
                // A line may start with its whole path; the Volume keeps the bare name.
                let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
                line = line.strip_prefix(folder).unwrap_or(line);
                format!("code:{path}")
            }
            None => text(&item["object_ref"]).into(),
        };
        let (binding, candidate_id) = (
            text(&item["source_sha256"]).into(),
            text(&item["candidate_id"]).into(),
        );
        Self {
            object,
            binding,
            candidate_id,
            line: line.into(),
            padding: typed[typed.trim_end().len()..].into(),
        }
    }

    pub fn name(&self) -> &str {
        self.object
            .trim_start_matches("code:")
            .rsplit('/')
            .next()
            .unwrap_or_default()
    }
}

pub struct Transaction {
    pub items: Vec<Item>,
    pub removals: Vec<String>,
    /// The same for the same request, whatever the order of its entries.
    id: String,
}

impl Transaction {
    pub fn new(items: Vec<Item>, removals: Vec<String>) -> Self {
        let mut sorted: Vec<&Item> = items.iter().collect();
        sorted.sort_unstable();
        let id = sha256(json!([sorted, removals]).to_string());
        Self {
            items,
            removals,
            id,
        }
    }

    /// Takes from the batch the digests that the request need not repeat.
    pub fn bound_to(mut self, batch: Option<&Batch>) -> Self {
        for target in batch.iter().flat_map(|batch| &batch.targets) {
            for item in self
                .items
                .iter_mut()
                .filter(|item| item.object == target.object)
            {
                item.binding = target.binding.clone();
            }
        }
        self
    }

    pub fn len(&self) -> usize {
        self.items.len() + self.removals.len()
    }

    /// aoci takes both domains at once but can wedge on that, so the stand-in never does.
    pub fn domain(&self) -> Outcome<&'static str> {
        let domains: Vec<_> = self
            .items
            .iter()
            .map(|item| &item.object)
            .chain(&self.removals)
            .map(|object| domain_of(object))
            .collect();
        match domains.iter().all(|domain| *domain == domains[0]) {
            true => Ok(domains[0]),
            false => Err(Failure::conflict("entries_batch_recovery_receipt_invalid")),
        }
    }

    fn receipt(&self, repo: &Repo, folder: &str) -> Utf8PathBuf {
        repo.root
            .join(format!(".aoci/{folder}/entries-{}.json", self.id))
    }

    pub fn is_pending(&self, repo: &Repo) -> bool {
        self.receipt(repo, "transactions").exists()
    }

    /// The receipt of this very request, if it has changed a Volume before. It outlasts a change of branch.
    fn record(&self, repo: &Repo) -> Outcome<Option<Value>> {
        let pending = files::read_json(&self.receipt(repo, "transactions"))?;
        let done = files::read_json(&self.receipt(repo, "transactions/history"))?;
        Ok(pending
            .or(done)
            .filter(|receipt: &Value| receipt["before"] != receipt["after"]))
    }

    /// aoci takes a request that it has on record for a replay, which fits only the index that it met or left.
    pub fn require_fitting_record(&self, repo: &Repo) -> Outcome<()> {
        let Some(record) = self.record(repo)? else {
            return Ok(());
        };
        let volume = repo.assets.sha256(self.domain()?);
        if record["before"] != volume && record["after"] != volume {
            return Err(Failure::conflict(
                "The replay-prevention receipt postimage does not fit this index",
            ));
        }
        if record["meta"] != repo.assets.sha256("meta") {
            return Err(Failure::conflict(
                "The guarded meta cognition asset is not the recorded one",
            ));
        }
        Ok(())
    }

    /// Whether this very request was applied, and nothing has undone it since.
    pub fn was_applied(&self, repo: &Repo) -> Outcome<bool> {
        if self.is_pending(repo) || !self.receipt(repo, "transactions/history").exists() {
            return Ok(false);
        }
        let baseline = repo.baseline()?.unwrap_or_default();
        let recorded = |item: &Item| match item.object.strip_prefix("code:") {
            Some(path) => baseline.files.get(path).map(|saved| &saved.sha256),
            None => baseline.table_bindings.get(&item.object),
        };
        Ok(self.changes(repo).is_empty()
            && self
                .items
                .iter()
                .all(|item| recorded(item) == Some(&item.binding)))
    }

    pub fn changes(&self, repo: &Repo) -> Edits {
        let written = self
            .items
            .iter()
            .map(|item| (item.object.clone(), Some(item.line.clone())));
        let removed = self.removals.iter().map(|object| (object.clone(), None));
        written
            .chain(removed)
            .filter(|(object, line)| repo.entry(object) != line.as_deref())
            .collect()
    }

    /// Writes the request and returns how many lines it changed.
    pub fn commit(&self, repo: &Repo) -> Outcome<usize> {
        let (domain, changes) = (self.domain()?, self.changes(repo));
        let baseline = &mut self.next_baseline(repo)?;
        let before = repo.assets.text(domain);
        let after = repo.volume(domain).edited(before, &changes);
        let tokens = repo.assets.tokens() - before.len() / 3 + after.len() / 3;
        let is_growing = after.len() > before.len();
        if !generation::is_late()
            && repo.config.enforces_budget()
            && is_growing
            && tokens > repo.config.max_tokens()
        {
            return Err(Failure::new(
                "candidate_invalid",
                "whole_index_budget_exceeded",
            ));
        }
        if repo.config.enforces_budget() {
            require_no_overrun_left(repo, &changes)?;
        }

        let receipt = self.record(repo)?.unwrap_or(json!({
            "version": 1,
            "entries": self.items,
            "removals": self.removals,
            "before": sha256(before),
            "after": sha256(&after),
            "meta": repo.assets.sha256("meta"),
        }));
        files::write_json(&self.receipt(repo, "transactions"), &receipt)?;
        faults::write_step("receipt");
        repo.write_asset(domain, &after, baseline)?;
        faults::write_step("volume");
        baseline.save(&repo.root)?;
        faults::write_step("baseline");
        files::write_json(&self.receipt(repo, "transactions/history"), &receipt)?;
        files::remove(&self.receipt(repo, "transactions"))?;
        Ok(changes.len())
    }

    /// The Baseline after this write. Fails if a source is no longer what the request names.
    pub fn next_baseline(&self, repo: &Repo) -> Outcome<Baseline> {
        let mut baseline = repo.baseline()?.unwrap_or_default();
        let tables = database::assess(repo, &baseline)?.tables;
        for Item {
            object, binding, ..
        } in &self.items
        {
            let current = match object.strip_prefix("code:") {
                Some(path) => std::fs::read(repo.root.join(path)).ok().map(|bytes| {
                    // A record without a role is of an indexed file, and 0.1 writes it so.
                    baseline.stamp(
                        path,
                        if generation::is_late() { "index" } else { "" },
                        &bytes,
                    );
                    sha256(bytes)
                }),
                None => {
                    baseline
                        .table_bindings
                        .insert(object.clone(), binding.clone());
                    tables.get(object).map(database::evidence_digest)
                }
            };
            if current.as_ref() != Some(binding) {
                return Err(Failure::conflict(format!(
                    "The source changed after its digest was taken: {object}"
                )));
            }
        }
        for object in &self.removals {
            baseline.files.remove(object.trim_start_matches("code:"));
            baseline.table_bindings.remove(object);
        }
        Ok(baseline)
    }
}

/// aoci judges the index as it would be, so a write must mend every entry that is over its band.
fn require_no_overrun_left(repo: &Repo, changes: &Edits) -> Outcome<()> {
    for violation in budget::violations(repo) {
        if let Some(object) = violation["path"].as_str()
            && !changes.contains_key(object)
        {
            let cause =
                format!("entry_field_budget_exceeded path={object}: refused before the write");
            return Err(Failure::new("candidate_invalid", cause));
        }
    }
    Ok(())
}
