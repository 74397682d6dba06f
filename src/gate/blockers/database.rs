//! The steps from a declared database source to accepted evidence: snapshot, then accept.

use serde_json::Value;

use super::restore;
use crate::aoci::facts::Meaning;
use crate::aoci::{Facts, Service};
use crate::base::{Error, Next, Result, Status};
use crate::index::layout::{CONFIG, DATABASE_BASELINE};
use crate::index::{Config, Tree};
use crate::store::Repo;

/// The next step that the database evidence needs. `None` if aoci has no finding about it.
pub fn find(repo: &Repo, aoci: &dyn Service, facts: &Facts) -> Result<Option<Error>> {
    let mut reasons: Vec<_> = facts.findings.iter().collect();
    reasons.retain(|reason| reason.meaning() == Meaning::Evidence);
    let Some(first) = reasons.first() else {
        return Ok(None);
    };
    let blocked = |cause: String| Error::no(Status::EvidenceRequired, cause);
    if reasons
        .iter()
        .any(|reason| reason.code == "database_evidence_invalid" && reason.target.is_empty())
    {
        let error = blocked(format!("aoci cannot read {DATABASE_BASELINE}"));
        return restore::from_head(repo, error, DATABASE_BASELINE).map(Some);
    }
    if facts.has("database_evidence_bootstrap_required") {
        let error = blocked(
            "the database evidence is accepted, and there is no Database Volume yet".into(),
        );
        return Ok(Some(error.next(Next::aoci([
            "database",
            "cognition",
            "bootstrap",
        ]))));
    }
    let mut declared = Config::read(repo)?.database_sources.into_iter();
    let Some(source) = declared.find(|source| {
        reasons
            .iter()
            .any(|reason| reason.target == source.source_id)
    }) else {
        let cause = "the Database Volume has no declared source to check it against";
        return Ok(Some(undeclared_source(blocked(format!(
            "{cause} ({})",
            first.code
        )))));
    };
    let id = source.source_id.as_str();
    let mut reports = facts.database_cognition.sources.iter();
    let report = reports.find(|report| report.source_id == id);
    let state = report.map_or("", |report| &report.state);
    let error_code = report.map_or("", |report| &report.error_code);
    if state == "source_disabled" {
        let error = blocked(format!("the database source {id} is disabled"));
        let task = format!("set its \"enabled\" to true in {CONFIG}.");
        return Ok(Some(error.needs_person(task, None)));
    }
    let is_usable =
        !state.starts_with("evidence_") || error_code == "database_snapshot_not_accepted";
    if is_usable && let Some(digest) = snapshot_digest(repo, id) {
        let accept = Next::aoci(["database", "baseline", "accept", "--source", id]);
        let error = blocked(format!(
            "the snapshot of the database source {id} is not the accepted one"
        ));
        let advice = "Accept it if that database has the schema that the index should describe.";
        return Ok(Some(
            error
                .detail(advice)
                .next(accept.flag("--snapshot-sha", digest)),
        ));
    }
    let cause = match error_code {
        "database_evidence_invalid" => {
            format!("the snapshot of the database source {id} is damaged")
        }
        "database_snapshot_selection_mismatch" => {
            format!("the database source {id} was changed after its snapshot")
        }
        _ => format!("this checkout has no snapshot of the database source {id}"),
    };
    let advice = "Snapshots are never committed. Where the database is out of reach, verify with --only code.";
    let mut error = blocked(cause).detail(advice);
    if !source.credential_env.is_empty() && !aoci.sees(&source.credential_env) {
        let task = format!(
            "set {} to a read-only connection string first.",
            source.credential_env
        );
        error = error.needs_person(task, None);
    }
    Ok(Some(error.next(Next::aoci([
        "database", "snapshot", "--source", id,
    ]))))
}

/// Adds the command that declares a database source, whose values only a person knows.
pub fn undeclared_source(error: Error) -> Error {
    let add = "database source add --source-id ID --engine ENGINE --database-name NAME";
    error.needs_person("declare one with ", Next::aoci(add.split(' ')))
}

/// The digest of the schema snapshot that was last taken of a source.
fn snapshot_digest(repo: &Repo, source: &str) -> Option<String> {
    let path = format!(".aoci/database/evidence/{source}/snapshot.json");
    let snapshot: Value = serde_json::from_str(&repo.text(&path).ok()?).ok()?;
    Some(snapshot["source_snapshot_sha256"].as_str()?.to_owned())
}
