//! `database`: sources, snapshots and their acceptance.
//!
//! The stand-in connects to nothing. Its DSN is the path of a JSON file that gives each
//! table's column names.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Args, Report};
use crate::failure::{Failure, Outcome};
use crate::repo::config::Config;
use crate::repo::database::{Snapshot, Tables, accepted_path, evidence_digest};
use crate::repo::{Repo, files};
use crate::texts;

pub fn add_source(args: &Args) -> Outcome<Report> {
    let (id, mut config) = (args.required("source-id")?, Config::load(&args.root)?);
    if config
        .list("database_sources")
        .iter()
        .any(|source| source["source_id"] == id)
    {
        return Err(Failure::new(
            "config",
            format!("the source {id} exists already"),
        ));
    }
    let variable = format!("AOCI_DB_{}_DSN", id.to_uppercase().replace('-', "_"));
    let source = json!({
        "source_id": id,
        "engine": args.required("engine")?,
        "database": args.required("database-name")?,
        "namespaces": ["public"],
        "credential_env": args.flag("credential-env").unwrap_or(&variable),
        "enabled": true,
    });
    config.push("database_sources", source.clone());
    config.save(&args.root)?;
    Ok(Report::new(
        format!("Added the source {id}."),
        json!({"version": 1, "source": source}),
    ))
}

/// The variable that holds the DSN of `--source`, and its value.
fn credential(args: &Args) -> Outcome<(String, Option<String>)> {
    let (id, config) = (args.required("source")?, Config::load(&args.root)?);
    let source = config
        .list("database_sources")
        .iter()
        .find(|source| source["source_id"] == id);
    let variable = source
        .and_then(|source| source["credential_env"].as_str())
        .ok_or_else(|| {
            Failure::new(
                "database_source_not_found",
                format!("there is no source {id}"),
            )
        })?;
    Ok((variable.into(), std::env::var(variable).ok()))
}

pub fn access(args: &Args) -> Outcome<Report> {
    let (variable, dsn) = credential(args)?;
    let (status, next_action) = match dsn {
        Some(_) => ("ready", "inspect_source"),
        None => ("action_required", "provide_read_only_catalog_credential"),
    };
    Ok(Report::new(
        status,
        json!({
            "version": "database-access-plan/v1",
            "source_id": args.required("source")?,
            "provider": "environment",
            "reference": variable,
            "status": status,
            "next_action": next_action,
            "network_accessed": false,
        }),
    ))
}

pub fn snapshot(args: &Args) -> Outcome<Report> {
    let (source, (variable, dsn)) = (args.required("source")?, credential(args)?);
    let dsn = dsn.ok_or_else(|| {
        Failure::new(
            "database_credential_env_missing",
            format!("{variable} is not set"),
        )
    })?;
    let schema: BTreeMap<String, Vec<String>> = files::read_json(dsn.as_str().into())
        .ok()
        .flatten()
        .ok_or_else(|| Failure::new("config", "the database cannot be reached"))?;
    let tables = schema.iter().map(|(name, columns)| {
        let object = format!("database://{source}/public/{name}");
        (object.clone(), table_evidence(&object, name, columns))
    });
    let tables: Tables = tables.collect();
    let digest = evidence_digest(&json!(tables));
    let snapshot = Snapshot {
        source_snapshot_sha256: digest.clone(),
        tables,
    };
    files::write_json(&Snapshot::path(&args.root, source), &snapshot)?;
    Ok(Report::new(
        &digest,
        json!({"source_id": source, "source_snapshot_sha256": digest}),
    ))
}

/// The first column is the primary key; the others are text.
fn table_evidence(object: &str, name: &str, columns: &[String]) -> Value {
    let described = (1..).zip(columns).map(|(ordinal, column)| {
        let kind = if ordinal == 1 { "integer" } else { "text" };
        json!({"ordinal": ordinal, "name": column, "native_type": kind, "canonical_type": kind, "nullable": ordinal > 1})
    });
    let key = format!("{name}_pkey");
    json!({
        "object_ref": object,
        "namespace": "public",
        "name": name,
        "kind": "table",
        "columns": described.collect::<Vec<_>>(),
        "primary_key": {"name": key, "columns": columns[..1]},
        "unique_constraints": [],
        "foreign_keys": [],
        "checks": [],
        "indexes": [{"name": key, "unique": true, "primary": true, "elements": [{"position": 1, "column": columns[0]}]}],
    })
}

/// Accepts a snapshot. The first acceptance also creates the Database Volume.
pub fn accept(args: &Args) -> Outcome<Report> {
    let (repo, source, digest) = (
        Repo::open(&args.root)?,
        args.required("source")?,
        args.required("snapshot-sha")?,
    );
    if Snapshot::load(&repo.root, source)?
        .is_none_or(|snapshot| snapshot.source_snapshot_sha256 != digest)
    {
        return Err(Failure::new(
            "database_snapshot_invalid",
            "that is not the latest snapshot",
        ));
    }
    let mut accepted: Value = files::read_json(&accepted_path(&repo.root))?.unwrap_or_default();
    accepted[source] = digest.into();
    files::write_json(&accepted_path(&repo.root), &accepted)?;
    if repo.assets.get("database").is_none() {
        let mut baseline = repo.baseline()?.unwrap_or_default();
        repo.write_asset("database", texts::DATABASE_VOLUME, &mut baseline)?;
        repo.write_asset(
            "root",
            &[repo.assets.text("root"), texts::DATABASE_DECLARATION].concat(),
            &mut baseline,
        )?;
        baseline.save(&repo.root)?;
    }
    Ok(Report::new(
        "accepted",
        json!({"source_id": source, "source_snapshot_sha256": digest}),
    ))
}
