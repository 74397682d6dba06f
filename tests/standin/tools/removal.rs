//! `aoci_remove_entry`, with the two faults that 0.1 has in it.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use super::write::Transaction;
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::generation;
use crate::repo::{self, Repo, domain_of, files, governance};

const LEDGER: &str = ".aoci/ledger.jsonl";

pub fn call(root: &Utf8Path, name: &str) -> Outcome<String> {
    let _lock = repo::lock(root)?;
    let repo = Repo::open(root)?;
    let (domain, path) = (domain_of(name), name.trim_start_matches("code:"));
    let object = match domain {
        "code" => format!("code:{path}"),
        _ => name.into(),
    };
    let receipt = receipt_path(root, &object);
    let line = repo.entry(&object);
    // A removal that has left its receipt is only finished.
    if !receipt.exists() {
        let Some(line) = line else {
            return Err(Failure::bad_args(format!("{object} has no entry")));
        };
        require_orphan(&repo, path)?;
        require_unique_text(&repo, domain, line)?;
    }

    let transaction = Transaction::new(Vec::new(), vec![object.clone()]);
    let mut baseline = transaction.next_baseline(&repo)?;
    let before = repo.assets.text(domain);
    let after = repo
        .volume(domain)
        .edited(before, &transaction.changes(&repo));
    if !receipt.exists() {
        let record = json!({
            "version": 1,
            "rel": object,
            "removed_line": line,
            "pre_index_sha256": sha256(before),
            "post_index_sha256": sha256(&after),
            "volume_mode": true,
            "object_ref": object,
            "volume_id": domain,
            "volume_path": repo::asset_path(domain),
        });
        files::write_json(&receipt, &record)?;
    }
    repo.write_asset(domain, &after, &mut baseline)?;
    baseline.save(root)?;

    if !generation::is_late() && !record_once(root, &object)? {
        return Err(ledger_conflict());
    }
    files::remove(&receipt)?;
    Ok(format!(
        "Removed Entry: {object}\n- {}\n",
        line.unwrap_or_default()
    ))
}

fn require_orphan(repo: &Repo, path: &str) -> Outcome<()> {
    let facts = governance::assess(repo)?;
    if facts.has("recovery_pending") {
        return Err(Failure::conflict("recovery_pending"));
    }
    let mut orphans = facts.drift.orphan.iter().chain(&facts.database.orphans);
    if !orphans.any(|orphan| orphan == path) {
        return Err(Failure::bad_args("remove_target_not_proven_orphan"));
    }
    Ok(())
}

/// aoci through 0.1.0-rc20 finds the line by its text. The stand-in has that fault when it reports that release.
fn require_unique_text(repo: &Repo, domain: &str, line: &str) -> Outcome<()> {
    let entries = &repo.volume(domain).entries;
    let copies = entries.iter().filter(|entry| entry.line == line).count();
    if copies > 1 && generation::version() == "0.1.0-rc20" {
        return Err(Failure::conflict(format!(
            "Could not construct the index without the Entry: {copies} lines match"
        )));
    }
    Ok(())
}

/// Adds the removal to the ledger, unless it is there. 0.1 names a removal by its object alone, so
/// the second one of a path collides with the first.
fn record_once(root: &Utf8Path, object: &str) -> Outcome<bool> {
    let ledger = files::read(&root.join(LEDGER))?.unwrap_or_default();
    let id = sha256(object);
    if ledger.contains(&id) {
        return Ok(false);
    }
    let event = json!({"op": "remove_entry", "result": "ok", "recovery_transaction_id": id});
    files::write(&root.join(LEDGER), &format!("{ledger}{event}\n"))?;
    Ok(true)
}

fn receipt_path(root: &Utf8Path, object: &str) -> Utf8PathBuf {
    root.join(format!(".aoci/transactions/remove-{}.json", sha256(object)))
}

fn ledger_conflict() -> Failure {
    Failure::new(
        "internal",
        "remove_ledger_completion_failed: the ledger holds another event of that name",
    )
}
