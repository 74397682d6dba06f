//! The steps from a declared database source to accepted evidence: snapshot, then accept.

use crate::aoci::Facts;
use crate::base::Status;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::cli::context::Context;
use crate::gate::blockers::needs_person;
use crate::gate::findings::Kind;
use crate::index::config;
use crate::index::config::Config;

pub fn find(ctx: &Context, facts: &Facts) -> Result<Option<Error>> {
    let findings: Vec<_> = facts
        .findings
        .iter()
        .filter(|finding| Kind::of(finding) == Some(Kind::Evidence))
        .collect();
    let Some(first) = findings.first() else {
        return Ok(None);
    };
    let repo = ctx.repo()?;
    let declared = Config::load(repo)?.database_sources;
    let blocked = |cause: String| Error::no(Status::EvidenceRequired, cause);
    if findings
        .iter()
        .any(|finding| finding.code == "database_evidence_invalid" && finding.target.is_empty())
    {
        let error = blocked(format!("aoci cannot read {}", config::DATABASE_BASELINE));
        return super::restore::from_head(ctx, error, &[config::DATABASE_BASELINE]).map(Some);
    }
    let named = |id: &str| findings.iter().any(|finding| finding.target == id);
    let Some(source) = declared.iter().find(|source| named(&source.source_id)) else {
        let error = blocked(format!(
            "the Database Volume has no declared source to check it against ({})",
            first.code
        ));
        return Ok(Some(undeclared_source(ctx, error)));
    };
    let id = source.source_id.as_str();
    let state = facts
        .database_cognition
        .sources
        .iter()
        .find(|source| source.source_id == id);
    let (state, why) = state.map_or(("", ""), |source| {
        (source.state.as_str(), source.error_code.as_str())
    });
    if state == "source_disabled" {
        let error = blocked(format!("the database source {id} is disabled"));
        return Ok(Some(needs_person(
            error,
            format!("set its \"enabled\" to true in {}.", config::CONFIG),
        )));
    }
    let usable = !state.starts_with("evidence_") || why == "database_snapshot_not_accepted";
    if let Some(digest) = config::snapshot_digest(repo, id).filter(|_| usable) {
        let accept = Next::aoci([
            "database",
            "baseline",
            "accept",
            "--source",
            id,
            "--snapshot-sha",
            &digest,
        ]);
        return Ok(Some(
            blocked(format!(
                "the snapshot of the database source {id} is not the accepted one"
            ))
            .detail("Accept it if that database has the schema that the index should describe.")
            .next(accept),
        ));
    }
    let error = blocked(match why {
        "database_evidence_invalid" => format!("the snapshot of the database source {id} is damaged"),
        "database_snapshot_selection_mismatch" => format!("the database source {id} was changed after its snapshot"),
        _ => format!("this checkout has no snapshot of the database source {id}"),
    })
    .detail("Snapshots are never committed. Where the database is out of reach, verify with --only code.")
    .next(Next::aoci(["database", "snapshot", "--source", id]));
    Ok(Some(match ctx.settings.env.get(&source.credential_env) {
        Some(_) => error,
        None => needs_person(
            error,
            format!(
                "set {} to a read-only connection string first.",
                source.credential_env
            ),
        ),
    }))
}

/// Adds the command that declares a database source, whose values only a person knows.
pub fn undeclared_source(ctx: &Context, error: Error) -> Error {
    let add = [
        "database",
        "source",
        "add",
        "--source-id",
        "ID",
        "--engine",
        "ENGINE",
        "--database-name",
        "NAME",
    ];
    needs_person(
        error,
        format!("declare one with {}", ctx.spell(&Next::aoci(add))),
    )
}
