//! `query`.

use serde_json::Value;

use crate::base::{Error, Exit, Next, Result, Status, text};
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
    let (exit, detail) = outcome.as_ref().map_or_else(
        |error| (error.exit, &error.message),
        |report| (report.exit, &report.verdict),
    );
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

fn word<'a>(item: &'a Value, key: &str) -> &'a str {
    item[key].as_str().unwrap_or_default()
}

/// Keeps in the list `key` only what names `object` in one of `members`.
fn narrow(reply: &mut Value, key: &str, members: &[&str], object: Option<ObjectId>) {
    if let (Some(object), Some(items)) = (object, reply[key].as_array_mut()) {
        let reference = object.reference();
        // A Volume goes by a name of its own, without `code:`.
        let is_it = |name: &Value| *name == reference || name == &*object;
        items.retain(|item| members.iter().any(|member| is_it(&item[member])));
    }
}

/// A projection as a count of `noun`, a line for each item of its list `key`, and its findings.
fn listing(reply: Value, key: &str, noun: &str, line: impl Fn(&Value) -> String) -> Report {
    let list = |key: &str| reply[key].as_array().into_iter().flatten();
    let finding = |finding: &Value| {
        format!(
            "finding: {} {}",
            word(finding, "code"),
            word(finding, "message")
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
    narrow(&mut reply, "relations", &["from", "to"], object);
    Ok(listing(reply, "relations", "relation", |edge| {
        format!(
            "{} -> {} ({})",
            word(edge, "from"),
            word(edge, "to"),
            word(edge, "kind")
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
                word(file, "object_ref"),
                file["distance"]
            )
        },
    ))
}

fn lineage(ctx: &Context, object: Option<ObjectId>) -> Result<Report> {
    let mut reply = ask(ctx, &["cognition", "system", "lineage"])?;
    narrow(&mut reply, "lineage", &["object_ref"], object);
    Ok(listing(reply, "lineage", "entry", |record| {
        let bindings = record["bindings"].as_array().into_iter().flatten();
        let bound = bindings.map(|binding| {
            format!(
                "{} {}",
                word(binding, "kind"),
                text::short(word(binding, "sha256"))
            )
        });
        let own = [
            word(record, "status").to_owned(),
            format!("entry {}", text::short(word(record, "object_sha256"))),
        ];
        let facts: Vec<_> = own
            .into_iter()
            .chain(bound)
            .filter(|fact| !fact.is_empty())
            .collect();
        format!("{}: {}", word(record, "object_ref"), facts.join(", "))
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
            word(&plans[0], "source_id"),
        ])),
        n => Report::new(
            Exit::No,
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
    let variable = word(plan, "reference");
    let set_here =
        ctx.settings.env.get(variable).is_some() && ctx.settings.child_env.get(variable).is_none();
    let state = match word(plan, "status") {
        "ready" => format!("ready, {variable} is set"),
        "action_required" if set_here => {
            format!("{variable} is set, but not forwarded to aoci; list it in envPassthrough")
        }
        "action_required" => {
            format!("needs a person to set {variable} to a read-only connection string")
        }
        other => format!("{other}, {}", word(plan, "next_action")),
    };
    format!("{}: {state}", word(plan, "source_id"))
}
