//! `query`: aoci's read-only reports on relations, lineage and databases.

use serde_json::Value;

use crate::base::{Error, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::gate::blockers;
use crate::index::{Config, ObjectId};
use crate::store::Action;

/// Ask aoci for relations, a table's impact, lineage, or whether a database can be reached
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    query: Query,
}

#[derive(Debug, clap::Subcommand)]
enum Query {
    /// How entries, tables and Volumes refer to each other
    Relations {
        /// Only those of this file or table
        object: Option<String>,
    },
    /// The files that a change to a table reaches
    Impact {
        /// The table, as database://SOURCE/NAMESPACE/TABLE
        object: String,
    },
    /// What each entry is bound to
    Lineage {
        /// Only that of this file or table
        object: Option<String>,
    },
    /// Whether a database source has its credential. Nothing is connected to
    Db {
        /// The source's id [default: every declared source]
        source: Option<String>,
    },
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let repo = ctx.indexed()?;
    let read = |typed: Option<String>| typed.map(|typed| repo.argument(&typed)).transpose();
    let (action, outcome) = match args.query {
        Query::Relations { object } => (Action::Cognition, relations(ctx, read(object)?)),
        Query::Impact { object } => (Action::Cognition, impact(ctx, repo.argument(&object)?)),
        Query::Lineage { object } => (Action::Cognition, lineage(ctx, read(object)?)),
        Query::Db { source } => (Action::DbPreflight, database(ctx, source)),
    };
    let (exit, detail) = match &outcome {
        Ok(report) => (report.exit, &report.headline),
        Err(error) => (error.exit, &error.message),
    };
    ctx.history()?
        .log(action, exit, &format!("query: {detail}"));
    outcome
}

fn ask(ctx: &Context, words: &[&str]) -> Result<Value> {
    ctx.aoci()?
        .run(&[words, &["--json"]].concat())?
        .ok()?
        .json()
}

/// A member of a JSON object as text, which is empty if it is missing.
fn text_of<'a>(item: &'a Value, key: &str) -> &'a str {
    item[key].as_str().unwrap_or_default()
}

/// Keeps in the list `key` only what names `object` in one of `members`.
fn retain_about(reply: &mut Value, key: &str, members: &[&str], object: Option<ObjectId>) {
    if let (Some(object), Some(items)) = (object, reply[key].as_array_mut()) {
        let reference = object.reference();
        // A Volume goes by a name of its own, without `code:`.
        let names_object = |name: &Value| *name == reference || name == &*object;
        items.retain(|item| members.iter().any(|member| names_object(&item[member])));
    }
}

/// Reports the list `key` of aoci's reply: a count of `noun`, a line for each item, and aoci's findings.
fn listing(reply: Value, key: &str, noun: &str, line: impl Fn(&Value) -> String) -> Report {
    let list = |key: &str| reply[key].as_array().into_iter().flatten();
    let finding = |finding: &Value| {
        format!(
            "finding: {} {}",
            text_of(finding, "code"),
            text_of(finding, "message")
        )
    };
    let caveat = if reply["complete"] == false {
        "; aoci says that the list is incomplete"
    } else {
        ""
    };
    Report::done(
        Status::Listed,
        text::count(list(key).count(), noun) + caveat,
    )
    .lines(list(key).map(line))
    .lines(list("findings").map(finding))
    .field("result", &reply)
}

fn relations(ctx: &Context, object: Option<ObjectId>) -> Result<Report> {
    let mut reply = ask(ctx, &["cognition", "system", "relations"])?;
    retain_about(&mut reply, "relations", &["from", "to"], object);
    Ok(listing(reply, "relations", "relation", |edge| {
        format!(
            "{} -> {} ({})",
            text_of(edge, "from"),
            text_of(edge, "to"),
            text_of(edge, "kind")
        )
    }))
}

fn impact(ctx: &Context, table: ObjectId) -> Result<Report> {
    if !table.is_table() {
        return Err(Error::usage(
            Status::BadUsage,
            format!("{table} is not a table's name: database://SOURCE/NAMESPACE/TABLE"),
        )
        .detail("For a file, `query relations PATH` lists what refers to it."));
    }
    let reply = ask(ctx, &["cognition", "system", "impact", "--object", &table])?;
    Ok(listing(
        reply,
        "affected_code_objects",
        "affected file",
        |file| {
            format!(
                "{} (distance {})",
                text_of(file, "object_ref"),
                file["distance"]
            )
        },
    ))
}

fn lineage(ctx: &Context, object: Option<ObjectId>) -> Result<Report> {
    let mut reply = ask(ctx, &["cognition", "system", "lineage"])?;
    retain_about(&mut reply, "lineage", &["object_ref"], object);
    Ok(listing(reply, "lineage", "entry", |record| {
        let mut facts = vec![
            text_of(record, "status").to_owned(),
            format!("entry {}", text::short(text_of(record, "object_sha256"))),
        ];
        for binding in record["bindings"].as_array().into_iter().flatten() {
            let digest = text::short(text_of(binding, "sha256"));
            facts.push(format!("{} {digest}", text_of(binding, "kind")));
        }
        facts.retain(|fact| !fact.is_empty());
        format!("{}: {}", text_of(record, "object_ref"), facts.join(", "))
    }))
}

pub fn database(ctx: &Context, source: Option<String>) -> Result<Report> {
    let declared: Vec<_> = Config::read(ctx.repo()?)?
        .database_sources
        .into_iter()
        .map(|source| source.source_id)
        .collect();
    if declared.is_empty() {
        return Err(blockers::undeclared_source(Error::no(
            Status::NoSource,
            "no database source is declared",
        )));
    }
    if let Some(unknown) = source.as_ref().filter(|source| !declared.contains(source)) {
        let known = declared.join(", ");
        return Err(Error::usage(
            Status::NoSource,
            format!("{unknown} is not a database source; there is: {known}"),
        ));
    }
    let mut plans = Vec::new();
    for id in source.map_or(declared, |source| vec![source]) {
        plans.push(ask(
            ctx,
            &["database", "source", "access", "--source", &id],
        )?);
    }
    // aoci exits 0 whether or not the source is ready.
    let waiting: Vec<_> = plans
        .iter()
        .filter(|plan| plan["status"] != "ready")
        .collect();
    let report = match waiting.len() {
        0 => Report::done(
            Status::Ready,
            format!("ready: {}", text::count(plans.len(), "database source")),
        )
        .next(Next::aoci([
            "database",
            "source",
            "inspect",
            "--source",
            text_of(&plans[0], "source_id"),
        ])),
        n => Report::no(
            if waiting[0]["status"] == "source_disabled" {
                Status::SourceDisabled
            } else {
                Status::ActionRequired
            },
            format!("not ready: {}", text::count(n, "database source")),
        ),
    };
    Ok(report
        .lines(plans.iter().map(|plan| access(ctx, plan)))
        .field("sources", &plans))
}

fn access(ctx: &Context, plan: &Value) -> String {
    let variable = text_of(plan, "reference");
    let set_here =
        ctx.settings.env.get(variable).is_some() && ctx.settings.child_env.get(variable).is_none();
    let state = match text_of(plan, "status") {
        "ready" => format!("ready, {variable} is set"),
        "action_required" if set_here => {
            format!("{variable} is set, but not forwarded to aoci; list it in envPassthrough")
        }
        "action_required" => {
            format!("needs a person to set {variable} to a read-only connection string")
        }
        other => format!("{other}, {}", text_of(plan, "next_action")),
    };
    format!("{}: {state}", text_of(plan, "source_id"))
}
