//! `evidence/projects.json`, which dsh-aoci reads and writes too.
//!
//! Records stay JSON values, so that fields we do not know survive. dsh-aoci keys them by slug, which
//! folders of one name share; we go by the root, and give a second such folder a slug of its own.

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use super::ledger;
use super::repo::{Repo, slug};
use super::roots::StateRoot;
use crate::base::settings::{self, DeclaredProject};
use crate::base::{Error, Result, Settings, Status, clock, files, input, text};

/// dsh-aoci cuts slugs and server names to this length.
const NAME_LENGTH: usize = 32;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Project(pub Value);

impl Project {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0[key].as_str().filter(|text| !text.is_empty())
    }

    pub fn slug(&self) -> &str {
        self.text("slug").unwrap_or_default()
    }

    pub fn root(&self) -> &Utf8Path {
        self.text("root").unwrap_or_default().into()
    }

    pub fn is_aligned(&self) -> bool {
        self.0["index"]["aligned"] == true
    }

    /// dsh-aoci stores a root as it was typed.
    pub fn is_of(&self, repo: &Repo) -> bool {
        self.root() == repo.root
            || (self.root().is_absolute()
                && files::real_folder(self.root()).as_ref() == Some(&repo.root))
    }
}

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
struct Ledger {
    version: Option<Value>,
    #[serde(default)]
    projects: Vec<Project>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, Value>,
}

pub fn path(root: &StateRoot) -> Utf8PathBuf {
    root.dir.join("evidence").join("projects.json")
}

pub fn load(root: &StateRoot) -> Result<Vec<Project>> {
    Ok(settings::load::<Ledger>(&path(root))?.projects)
}

/// The projects that the settings file declares.
pub fn declared(settings: &Settings) -> Vec<Project> {
    let record = |declared: &DeclaredProject| {
        let slug = declared
            .slug
            .clone()
            .unwrap_or_else(|| slug(&declared.root));
        Project(json!({"slug": slug, "root": declared.root, "declared": true}))
    };
    settings.projects.iter().map(record).collect()
}

/// The slug that `repo` has among `projects`, or would get.
pub fn slug_among(projects: &[Project], repo: &Repo) -> String {
    if let Some(own) = projects
        .iter()
        .find(|project| project.is_of(repo) && !project.slug().is_empty())
    {
        return own.slug().to_owned();
    }
    let plain = repo.slug();
    // A slug drops all but ASCII, so any other name would collide with the next such project that dsh-aoci records.
    let is_ascii = repo.root.file_name().is_some_and(str::is_ascii);
    if is_ascii && projects.iter().all(|project| project.slug() != plain) {
        return plain;
    }
    let stem: String = plain
        .chars()
        .take(NAME_LENGTH - "aoci--".len() - 8)
        .collect();
    format!(
        "{}-{}",
        stem.trim_end_matches('-'),
        &text::sha256(repo.root.as_str())[..8]
    )
}

/// Changes the record of `repo`. The record, or any member that it lacks, is created first.
pub fn update(root: &StateRoot, repo: &Repo, change: impl Fn(&mut Value)) -> Result<()> {
    rewrite(root, |projects| {
        let slug = slug_among(projects, repo);
        if !projects.iter().any(|project| project.is_of(repo)) {
            projects.push(Project(json!({"slug": slug, "root": repo.root})));
        }
        for Project(record) in projects.iter_mut().filter(|project| project.is_of(repo)) {
            fill_defaults(record, default_record(&slug));
            change(record);
            record["updatedAt"] = clock::timestamp().into();
        }
    })
}

/// Drops the records that `unwanted` picks, and returns them.
pub fn remove(root: &StateRoot, unwanted: impl Fn(&Project) -> bool) -> Result<Vec<Project>> {
    rewrite(root, |projects| {
        projects
            .extract_if(.., |project| unwanted(project))
            .collect()
    })
}

fn rewrite<T>(root: &StateRoot, change: impl FnOnce(&mut Vec<Project>) -> T) -> Result<T> {
    let _lock = ledger::lock(root)?;
    let path = path(root);
    let mut ledger: Ledger = settings::load(&path).or_else(|error| set_aside(&path, error))?;
    ledger.version.get_or_insert(1.into());
    let outcome = change(&mut ledger.projects);
    files::write_json(&path, &ledger)?;
    Ok(outcome)
}

/// Keeps a damaged ledger beside the new one, for whoever wants to repair it.
fn set_aside(path: &Utf8Path, error: Error) -> Result<Ledger> {
    if input::read(path).is_err_and(|unread| unread.status == Status::BadInput) {
        return Err(error);
    }
    let kept = format!("{path}.damaged-{}", clock::now_ms());
    files::rename(path.as_ref(), kept.as_ref()).with_context(|| format!("cannot move {path}"))?;
    Ok(Ledger::default())
}

/// A record with every member that dsh-aoci expects to exist.
fn default_record(slug: &str) -> Value {
    let server: String = format!("aoci-{slug}").chars().take(NAME_LENGTH).collect();
    json!({
        "slug": slug,
        "binaryPath": "",
        "createdAt": clock::timestamp(),
        "mcp": {"serverName": server, "connected": false, "tools": 0},
        "index": {"layout": "volumes-v1", "baseline": {"established": false}, "aligned": false, "entries": 0},
        "database": {"enabled": false, "sources": []},
        "schedule": {"cron": "0 3 * * *", "verifyOnly": true},
    })
}

fn fill_defaults(value: &mut Value, default: Value) {
    match (value, default) {
        (Value::Object(members), Value::Object(defaults)) => {
            for (key, default) in defaults {
                fill_defaults(members.entry(key).or_insert(Value::Null), default);
            }
        }
        (value, default) if value.is_null() || default.is_object() => *value = default,
        _ => {}
    }
}
