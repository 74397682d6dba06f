//! What the shared ledgers say about a repository, and the calls that add to them.
//!
//! Recording never fails a command: its result matters more than the record of it.

use std::time::Instant;

use serde_json::{Value, json};

use super::binary_cache::Binary;
use super::ledger::Log;
use super::projects::{self, Project};
use super::repo::Repo;
use super::roots::StateRoot;
use crate::base::{Caller, Exit, Notice, Result, Secrets, clock};
use crate::index::{Config, layout};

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
    /// dsh-aoci's words: the event's `action`, and the run's `kind` if this counts as a run.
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

pub struct History<'a> {
    pub repo: &'a Repo,
    /// The root that is written. `None` where nothing is writable.
    pub root: Option<&'a StateRoot>,
    /// The roots that are read: that one, and dsh-aoci's when a sandbox lets us only read it.
    pub readable: Vec<StateRoot>,
    pub caller: Caller<'a>,
    pub secrets: &'a Secrets,
    pub started: Instant,
}

impl History<'_> {
    /// Adds an event, and a run for the actions that are runs.
    pub fn log(&self, action: Action, exit: Exit, detail: &str) {
        let known = self.root.and_then(|root| projects::load(root).ok());
        let slug = projects::slug_among(&known.unwrap_or_default(), self.repo);
        self.log_as(&slug, action, exit, detail);
    }

    /// Like [`Self::log`], for a project whose record is gone.
    pub fn log_as(&self, slug: &str, action: Action, exit: Exit, detail: &str) {
        let Some(root) = self.root else { return };
        let detail: String = self
            .secrets
            .redact(detail)
            .chars()
            .take(DETAIL_LENGTH)
            .collect();
        let append = |log: Log, session_key: &str, mut record: Value| {
            record["ts"] = clock::timestamp().into();
            record["project"] = slug.into();
            record["root"] = self.repo.root.as_str().into();
            record["exitCode"] = (exit as u8).into();
            if let Some(agent) = self.caller.agent {
                record[session_key] = agent.into();
            }
            let _ = log.append(root, &record);
        };
        let (action, kind) = action.names();
        let ok = exit == Exit::Done;
        let duration = self.started.elapsed().as_millis();
        let event = json!({"action": action, "ok": ok, "durationMs": duration, "detail": detail});
        append(Log::Events, "session", event);
        if let Some(kind) = kind {
            let state = if ok { "completed" } else { "failed" };
            let run = json!({"kind": kind, "state": state, "message": detail});
            append(Log::Runs, "sessionId", run);
        }
    }

    /// Records the repository as a project. Unlike dsh-aoci's binding, this leaves the maintained HEAD alone.
    pub fn bind(&self, binary: &Binary) {
        self.update(Some(binary), |_| {});
    }

    /// Records that aoci found the index aligned, which makes HEAD the maintained HEAD.
    pub fn aligned(&self, binary: &Binary, entries: Option<usize>) {
        let head = self
            .repo
            .git
            .as_ref()
            .and_then(|git| git.commit("HEAD").ok()?);
        self.update(Some(binary), |record| {
            record["index"]["aligned"] = true.into();
            record["lastMaintainAt"] = clock::timestamp().into();
            if let Some(entries) = entries {
                record["index"]["entries"] = entries.into();
            }
            if let Some(head) = &head {
                record["lastHead"] = head.as_str().into();
            }
        });
    }

    /// Records that the index is no longer aligned.
    pub fn drifted(&self) {
        if self.project().is_some_and(|project| project.is_aligned()) {
            self.update(None, |record| record["index"]["aligned"] = false.into());
        }
    }

    fn update(&self, binary: Option<&Binary>, change: impl Fn(&mut Value)) {
        let Some(root) = self.root else { return };
        let config = Config::read(self.repo).unwrap_or_default();
        let recorded = projects::update(root, self.repo, |record| {
            if let Some(binary) = binary {
                let version = binary.version.as_deref().unwrap_or_default();
                record["binaryPath"] = binary.path.as_str().into();
                record["aociVersion"] = version.into();
                record["binary"] = json!({"sha256": binary.sha256, "version": version, "verifiedAt": binary.verified_at});
            }
            record["index"]["baseline"]["established"] = self.repo.has(layout::BASELINE).into();
            if !config.database_sources.is_empty() {
                record["database"]["enabled"] = true.into();
            }
            change(record);
        });
        if let Err(error) = recorded {
            self.caller.tell(Notice::ProjectNotRecorded(error));
        }
    }

    /// This repository's record; of several, the one maintained last.
    fn project(&self) -> Option<Project> {
        let all = self.readable.iter().flat_map(projects::load).flatten();
        let own = all.filter(|project| project.is_of(self.repo));
        own.max_by_key(|project| project.text("lastMaintainAt").map(str::to_owned))
    }

    /// The commit at which the index was last found aligned.
    pub fn maintained_head(&self) -> Option<String> {
        Some(self.project()?.text("lastHead")?.to_owned())
    }

    /// This repository's last `limit` records in `log`, oldest first.
    pub fn recent(&self, log: Log, limit: usize) -> Result<Vec<Value>> {
        let mut records = Vec::new();
        for root in &self.readable {
            // dsh-aoci's lines have only a slug to go by.
            let known = projects::load(root).unwrap_or_default();
            let own = known.iter().filter(|project| project.is_of(self.repo));
            let mut slugs: Vec<_> = own.map(|project| project.slug().to_owned()).collect();
            slugs.push(projects::slug_among(&known, self.repo));
            let is_ours = |record: &Value| match record["root"].as_str() {
                Some(root) => root == self.repo.root,
                None => slugs.iter().any(|slug| record["project"] == *slug),
            };
            records.extend(log.read(root)?.into_iter().filter(is_ours));
        }
        records.sort_by(|a, b| a["ts"].as_str().cmp(&b["ts"].as_str()));
        Ok(records.split_off(records.len().saturating_sub(limit)))
    }
}
