//! What the shared ledgers say about this repository, and the calls that add to them.
//!
//! Recording never fails a command: a verdict is worth more than its record.

use serde_json::{Value, json};

use crate::base::error::{Exit, Result};
use crate::cli::context::Context;
use crate::index::config::Config;
use crate::store::ledger::Log;
use crate::store::projects::Project;
use crate::store::repo::Repo;
use crate::store::{Root, projects, repo, roots};

/// How many characters of a message a ledger keeps.
const DETAIL_LENGTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Bind,
    Unbind,
    Init,
    Scan,
    /// Entries that were written through `claim`.
    Build,
    Maintain,
    Verify,
    Check,
    Refresh,
    Audit,
    DbPreflight,
    /// Any other use of the index. The detail names the tool.
    Cognition,
}

impl Action {
    /// The plugin's words: the event's `action`, and the run's `kind` if this counts as a run.
    fn names(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Bind => ("bind", Some("bind")),
            Self::Unbind => ("unbind", None),
            Self::Init => ("init", None),
            Self::Scan => ("scan", Some("scan")),
            Self::Build => ("maintain", Some("index_build")),
            Self::Maintain => ("maintain", Some("maintain")),
            Self::Verify => ("verify", Some("verify")),
            Self::Check => ("check", Some("check")),
            Self::Refresh => ("refresh", Some("refresh")),
            Self::Audit => ("audit", Some("audit")),
            Self::DbPreflight => ("db_preflight", None),
            Self::Cognition => ("cognition", None),
        }
    }
}

/// Adds an event, and a run for the actions that are runs.
pub fn log(ctx: &Context, action: Action, exit: Exit, detail: &str) {
    if let (Ok(Some(root)), Ok(repo)) = (ctx.root(), ctx.repo()) {
        let slug = projects::slug_among(&projects::load(root).unwrap_or_default(), repo);
        log_for(
            ctx,
            &Project(json!({"slug": slug, "root": repo.root})),
            action,
            exit,
            detail,
        );
    }
}

/// Like [`log`], for a project that need not be this invocation's.
pub fn log_for(ctx: &Context, project: &Project, action: Action, exit: Exit, detail: &str) {
    let Ok(Some(root)) = ctx.root() else { return };
    let detail: String = ctx
        .secrets
        .redact(detail)
        .chars()
        .take(DETAIL_LENGTH)
        .collect();
    let append = |log: Log, session_key: &str, own: Value| {
        let mut record = json!({"ts": crate::base::clock::timestamp(), "project": project.slug(), "root": project.root(), "exitCode": exit as u8});
        own.as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| record[key] = value.clone());
        if let Some(agent) = &ctx.settings.agent {
            record[session_key] = agent.as_str().into();
        }
        let _ = log.append(root, &record);
    };
    let ((action, kind), ok) = (action.names(), exit == Exit::Done);
    let duration = ctx.elapsed().as_millis();
    append(
        Log::Events,
        "session",
        json!({"action": action, "ok": ok, "durationMs": duration, "detail": detail}),
    );
    if let Some(kind) = kind {
        let state = if ok { "completed" } else { "failed" };
        append(
            Log::Runs,
            "sessionId",
            json!({"kind": kind, "state": state, "message": detail}),
        );
    }
}

/// Records the repository as a project. Unlike the plugin's binding, this leaves the maintained HEAD alone.
pub fn bind(ctx: &Context) {
    update(ctx, |_| {});
}

/// Records that aoci found the index aligned, which makes HEAD the maintained HEAD.
pub fn aligned(ctx: &Context, entries: Option<usize>) {
    let head = ctx.git().and_then(|git| git.commit("HEAD")).ok().flatten();
    update(ctx, |record| {
        record["index"]["aligned"] = true.into();
        record["lastMaintainAt"] = crate::base::clock::timestamp().into();
        if let Some(entries) = entries {
            record["index"]["entries"] = entries.into();
        }
        if let Some(head) = &head {
            record["lastHead"] = head.as_str().into();
        }
    });
}

/// Records that the index is no longer aligned.
pub fn drifted(ctx: &Context) {
    if project(ctx).is_some_and(|project| project.0["index"]["aligned"] == true) {
        update(ctx, |record| record["index"]["aligned"] = false.into());
    }
}

fn update(ctx: &Context, change: impl Fn(&mut Value)) {
    let (Ok(Some(root)), Ok(repo)) = (ctx.root(), ctx.repo()) else {
        return;
    };
    let has_database = Config::load(repo).is_ok_and(|config| !config.database_sources.is_empty());
    let recorded = projects::update(root, repo, |record| {
        if let Ok(binary) = ctx.binary() {
            let version = binary
                .version()
                .map(|version| version.to_string())
                .unwrap_or_default();
            record["binaryPath"] = binary.path.as_str().into();
            record["aociVersion"] = version.as_str().into();
            record["binary"] = json!({"sha256": binary.sha256, "version": version, "verifiedAt": binary.verified_at});
        }
        record["index"]["baseline"]["established"] = repo.path(repo::BASELINE).exists().into();
        if has_database {
            record["database"]["enabled"] = true.into();
        }
        change(record);
    });
    if let Err(error) = recorded {
        ctx.note(format!("the project was not recorded: {error}"));
    }
}

/// The roots to read: ours, and the plugin's when a sandbox lets us only read it.
pub fn readable_roots(ctx: &Context) -> Vec<Root> {
    let mut all: Vec<_> = ctx
        .root()
        .ok()
        .flatten()
        .cloned()
        .into_iter()
        .chain(roots::shared(&ctx.settings))
        .collect();
    all.dedup_by(|a, b| a.dir == b.dir);
    all
}

/// This repository's record; of several, the one maintained last.
pub fn project(ctx: &Context) -> Option<Project> {
    let repo = ctx.repo().ok()?;
    let all = readable_roots(ctx)
        .into_iter()
        .flat_map(|root| projects::load(&root).unwrap_or_default());
    all.filter(|project| project.is_of(repo))
        .max_by(|a, b| a.text("lastMaintainAt").cmp(&b.text("lastMaintainAt")))
}

/// The commit at which the index was last found aligned.
pub fn maintained_head(ctx: &Context) -> Option<String> {
    Some(project(ctx)?.text("lastHead")?.to_owned())
}

/// This repository's last `limit` records in `log`, oldest first.
pub fn recent(ctx: &Context, log: Log, limit: usize) -> Result<Vec<Value>> {
    let repo = ctx.repo()?;
    let mut records = Vec::new();
    for root in readable_roots(ctx) {
        let slugs = own_slugs(&projects::load(&root).unwrap_or_default(), repo);
        // The plugin's lines have only a slug to go by.
        records.extend(log.read(&root)?.into_iter().filter(
            |record| match record["root"].as_str() {
                Some(root) => root == repo.root,
                None => slugs.iter().any(|slug| record["project"] == *slug),
            },
        ));
    }
    records.sort_by(|a, b| a["ts"].as_str().cmp(&b["ts"].as_str()));
    Ok(records.split_off(records.len().saturating_sub(limit)))
}

fn own_slugs(projects: &[Project], repo: &Repo) -> Vec<String> {
    let recorded = projects
        .iter()
        .filter(|project| project.is_of(repo))
        .map(|project| project.slug().to_owned());
    recorded
        .chain([projects::slug_among(projects, repo)])
        .collect()
}

/// An event or a run as one line.
pub fn describe(record: &Value) -> String {
    let word = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| record[key].as_str())
            .filter(|word| !word.is_empty())
    };
    let outcome = record["ok"]
        .as_bool()
        .map(|ok| if ok { "ok" } else { "failed" })
        .or(word(&["state"]));
    let agent = word(&["session", "sessionId"]).map(|agent| format!("[{agent}]"));
    let columns = [
        word(&["ts"]),
        word(&["action", "kind"]),
        outcome,
        word(&["detail", "message"]),
        agent.as_deref(),
    ];
    columns.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
