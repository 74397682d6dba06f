//! `database`: sources, snapshots and their acceptance.
//!
//! The stand-in connects to nothing. Its DSN, like the path of a SQLite source, names a JSON
//! file that gives each table's column names.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Args, Report};
use crate::failure::{Failure, Outcome};
use crate::repo::config::Config;
use crate::repo::database::{Snapshot, Tables, accepted_path, evidence_digest, is_collectable};
use crate::repo::{Repo, files};
use crate::{generation, texts};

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
    let engine = args.required("engine")?;
    if ["sqlite", "mongodb"].contains(&engine) && !generation::is_late() {
        return Err(Failure::new("config", format!("no such engine: {engine}")));
    }
    let mut source = json!({"source_id": id, "engine": engine, "enabled": true});
    if engine == "sqlite" {
        source["path"] = args.required("path")?.into();
        source["namespaces"] = json!(["main"]);
    } else {
        let variable = format!("AOCI_DB_{}_DSN", id.to_uppercase().replace('-', "_"));
        source["database"] = args.required("database-name")?.into();
        source["namespaces"] = json!(["public"]);
        source["credential_env"] = args.flag("credential-env").unwrap_or(&variable).into();
    }
    config.push("database_sources", source.clone());
    config.save(&args.root)?;
    Ok(Report::new(
        format!("Added the source {id}."),
        json!({"version": 1, "source": source}),
    ))
}

/// Where the schema of `--source` is found.
struct Access {
    provider: &'static str,
    /// The variable that holds the DSN, or a SQLite source's path.
    reference: String,
    dsn: Option<String>,
    namespace: String,
}

impl Access {
    fn of(args: &Args) -> Outcome<Self> {
        let (id, config) = (args.required("source")?, Config::load(&args.root)?);
        let sources = config.list("database_sources");
        let Some(source) = sources.iter().find(|source| source["source_id"] == id) else {
            let message = format!("there is no source {id}");
            return Err(Failure::new("database_source_not_found", message));
        };
        if !is_collectable(source) {
            let message = format!("the engine of {id} has no collector");
            return Err(Failure::new("database_engine_not_implemented", message));
        }
        let namespace = source["namespaces"][0].as_str().unwrap_or("public").into();
        if let Some(path) = source["path"].as_str() {
            let dsn = Some(args.root.join(path).into());
            return Ok(Self {
                provider: "file",
                reference: path.into(),
                dsn,
                namespace,
            });
        }
        let variable = source["credential_env"].as_str().unwrap_or_default();
        let dsn = std::env::var(variable).ok();
        Ok(Self {
            provider: "environment",
            reference: variable.into(),
            dsn,
            namespace,
        })
    }
}

pub fn access(args: &Args) -> Outcome<Report> {
    let access = Access::of(args)?;
    let (status, next_action) = match access.dsn {
        Some(_) => ("ready", "inspect_source"),
        None => ("action_required", "provide_read_only_catalog_credential"),
    };
    Ok(Report::new(
        status,
        json!({
            "version": "database-access-plan/v1",
            "source_id": args.required("source")?,
            "provider": access.provider,
            "reference": access.reference,
            "status": status,
            "next_action": next_action,
            "network_accessed": false,
        }),
    ))
}

pub fn snapshot(args: &Args) -> Outcome<Report> {
    let source = args.required("source")?;
    let Access {
        reference,
        dsn,
        namespace,
        ..
    } = Access::of(args)?;
    let dsn = dsn.ok_or_else(|| {
        Failure::new(
            "database_credential_env_missing",
            format!("{reference} is not set"),
        )
    })?;
    let schema: BTreeMap<String, Vec<String>> = files::read_json(dsn.as_str().into())
        .ok()
        .flatten()
        .ok_or_else(|| Failure::new("config", "the database cannot be reached"))?;
    let tables = schema.iter().map(|(name, columns)| {
        let object = format!("database://{source}/{namespace}/{name}");
        (
            object.clone(),
            table_evidence(&object, &namespace, name, columns),
        )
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
fn table_evidence(object: &str, namespace: &str, name: &str, columns: &[String]) -> Value {
    let described = (1..).zip(columns).map(|(ordinal, column)| {
        let kind = if ordinal == 1 { "integer" } else { "text" };
        json!({"ordinal": ordinal, "name": column, "native_type": kind, "canonical_type": kind, "nullable": ordinal > 1})
    });
    let key = format!("{name}_pkey");
    json!({
        "object_ref": object,
        "namespace": namespace,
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

/// Accepts a snapshot. Under automation the first acceptance also creates the Database Volume.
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
    let mode = repo.config.get("automation.mode");
    if mode.is_null() || mode == "auto" {
        create_volume(&repo)?;
    }
    Ok(Report::new(
        "accepted",
        json!({"source_id": source, "source_snapshot_sha256": digest}),
    ))
}

pub fn bootstrap(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    if !accepted_path(&repo.root).exists() {
        return Err(Failure::new("invalid", "no snapshot has been accepted"));
    }
    create_volume(&repo)?;
    Ok(Report::new("applied", json!({"status": "applied"})))
}

fn create_volume(repo: &Repo) -> Outcome<()> {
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
    Ok(())
}
