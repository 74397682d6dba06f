//! The commands that only read: `verify`, `check`, `cognition system …` and `ui`.

use serde_json::{Value, json};

use super::{Args, Report};
use crate::digest::sha256;
use crate::failure::{Failure, Outcome};
use crate::repo::entry::Line;
use crate::repo::volume::Entry;
use crate::repo::{ASSETS, Repo, domain_of, files, governance};

pub fn verify(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    let facts = governance::assess(&repo)?;
    let governance = facts.to_json(&repo);
    let volumes = ASSETS[1..].iter().map(|id| {
        let mut volume = governance[id].clone();
        volume["id"] = (*id).into();
        volume
    });
    let mut report = json!({
        "root": repo.root,
        "layout_mode": "volumes-v1",
        "structure_valid": true,
        "governance_aligned": facts.is_aligned(),
        "root_sha256": repo.assets.sha256("root"),
        "meta_sha256": repo.assets.sha256("meta"),
        "composite_identity": repo.assets.identity(),
        "volumes": volumes.collect::<Vec<_>>(),
    });
    report["governance"] = governance;
    Ok(Report::new("The structure is valid.", report).exit(u8::from(!facts.is_aligned())))
}

pub fn check(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    let facts = governance::assess(&repo)?;
    let exit = u8::from(!facts.is_aligned());
    let report = json!({
        "ok": facts.is_aligned(),
        "exit_code": exit,
        "structure_valid": true,
        "governance_aligned": facts.is_aligned(),
        "findings": facts.findings,
        "next_action": facts.next_action(),
        "governance": facts.to_json(&repo),
    });
    Ok(Report::new(
        format!("{}: {} findings", facts.result(), facts.findings.len()),
        report,
    )
    .exit(exit))
}

fn entries(repo: &Repo) -> impl Iterator<Item = &Entry> {
    repo.code.entries.iter().chain(&repo.database.entries)
}

fn relations_of(entry: &Entry) -> impl Iterator<Item = &str> {
    Line::parse(&entry.line)
        .into_iter()
        .flat_map(|line| line.relations())
}

fn projection(repo: &Repo, version: &str, key: &str, items: Vec<Value>) -> Value {
    json!({"version": version, "derived": true, "projection_identity": sha256(repo.assets.identity()), key: items})
}

pub fn relations(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    let edge = |from: &str, to: &str, kind| json!({"from": from, "to": to, "kind": kind, "authority": "cognition_volume"});
    let mut edges = Vec::new();
    for entry in entries(&repo) {
        edges.push(edge(
            &format!("volume:{}", domain_of(&entry.object)),
            &entry.object,
            "contains",
        ));
        edges.extend(
            relations_of(entry).map(|other| edge(&entry.object, other, "cognition_relation")),
        );
    }
    let text = format!("{} relations", edges.len());
    Ok(Report::new(
        text,
        projection(&repo, "system-relation-projection/v1", "relations", edges),
    ))
}

pub fn lineage(args: &Args) -> Outcome<Report> {
    let repo = Repo::open(&args.root)?;
    let records = entries(&repo).map(|entry| {
        let domain = domain_of(&entry.object);
        json!({"object_ref": entry.object, "domain": domain, "object_sha256": sha256(&entry.line), "volume_sha256": repo.assets.sha256(domain)})
    });
    let records: Vec<Value> = records.collect();
    Ok(Report::new(
        format!("{} objects", records.len()),
        projection(&repo, "cognition-lineage/v1", "lineage", records),
    ))
}

pub fn impact(args: &Args) -> Outcome<Report> {
    let (repo, table) = (Repo::open(&args.root)?, args.required("object")?);
    if repo.database.line(table).is_none() {
        return Err(Failure::new(
            "database_impact_invalid",
            format!("{table} is not a table with an entry"),
        ));
    }
    let users = repo
        .code
        .entries
        .iter()
        .filter(|entry| relations_of(entry).any(|other| other == table));
    let users: Vec<Value> =
        users.map(|entry| json!({"object_ref": entry.object, "distance": 1, "path": [table, entry.object]})).collect();
    let text = format!("{} files", users.len());
    let mut report = projection(&repo, "database-impact/v1", "affected_code_objects", users);
    report["database_object_ref"] = table.into();
    Ok(Report::new(text, report))
}

/// Keeps the record of a panel but opens no socket: the driver only passes the address on.
pub fn panel(args: &Args) -> Outcome<Report> {
    let record = Repo::open(&args.root)?.root.join(".aoci/panel.json");
    let was_running = record.exists();
    if args.flag("stop").is_some() {
        files::remove(&record)?;
        return Ok(Report::new(
            "The panel is stopped.",
            json!({"stopped": was_running, "pid": 4242}),
        ));
    }
    let url = "http://127.0.0.1:47100/#access=stand-in";
    let mut report = json!({"url": url, "pid": 4242, "detached": true, "reused": was_running});
    if !was_running {
        report["repositories"] = 1.into();
        files::write_json(&record, &report)?;
    }
    Ok(Report::new(url, report))
}
