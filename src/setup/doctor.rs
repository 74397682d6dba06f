//! The checks behind `doctor`. Each failure comes with its fix.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::aoci::Binary;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, files, settings as file, text};
use crate::cli::context::Context;
use crate::gate::estimate as drift;
use crate::git::Git;
use crate::store::{Place, history, projects, repo, roots, workspace};

const SETTINGS_KEYS: [&str; 9] = [
    "binaryPath",
    "binarySha256",
    "minAociVersion",
    "envPassthrough",
    "governance",
    "readOnly",
    "defaultRoot",
    "mcp",
    "projects",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Ok,
    /// Worth knowing; commands work.
    Warn,
    Fail,
}

#[derive(Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub level: Level,
    pub message: String,
    /// What to do, in words.
    pub advice: Vec<String>,
    /// What to run.
    #[serde(skip)]
    pub next: Option<Next>,
}

impl Check {
    /// A pass with its message, or a failure. `advice` serves for an error that brings no fix of its own.
    pub fn of(name: &'static str, outcome: Result<String>, advice: &str) -> Self {
        match outcome {
            Ok(message) => Self {
                name,
                level: Level::Ok,
                message,
                advice: Vec::new(),
                next: None,
            },
            Err(error) if error.details.is_empty() && error.next.is_none() => {
                Self::failed(name, error.detail(advice))
            }
            Err(error) => Self::failed(name, error),
        }
    }

    pub fn failed(name: &'static str, error: Error) -> Self {
        Self {
            name,
            level: Level::Fail,
            message: error.message,
            advice: error.details.into_iter().map(|line| line.text).collect(),
            next: error.next,
        }
    }

    pub fn warning(name: &'static str, error: Error) -> Self {
        Self {
            level: Level::Warn,
            ..Self::failed(name, error)
        }
    }
}

/// An accepted aoci in a few words.
pub fn describe(binary: &Binary) -> String {
    let version = binary
        .version()
        .map_or("unknown version".to_owned(), |version| version.to_string());
    format!(
        "{version}, accepted ({}, SHA-256 {})",
        binary.path,
        text::short(&binary.sha256)
    )
}

/// Every check, in the order in which failures should be mended.
pub fn all(ctx: &Context) -> Vec<Check> {
    let aoci = ctx
        .binary()
        .map(describe)
        .map_err(|error| match error.status {
            Status::AociUnusable => error.next(Next::driver(["install-aoci"])),
            _ => error,
        });
    let mut checks = vec![
        settings(ctx),
        Check::of("aoci", aoci, ""),
        Check::of("git", git(ctx), "Install Git again."),
    ];
    checks.push(match ctx.repo() {
        Err(error) if ctx.settings.repo.is_none() => Check::warning("repository", error),
        _ => Check::of(
            "repository",
            repository(ctx),
            "Name the repository with --repo PATH.",
        ),
    });
    if checks.iter().skip(1).all(|check| check.level == Level::Ok) {
        checks.push(Check::of(
            "server",
            server(ctx),
            "Run `aoci doctor`, which checks aoci's own side.",
        ));
    }
    checks.extend(state(ctx));
    checks
}

fn settings(ctx: &Context) -> Check {
    let path = ctx.settings.file.as_deref().filter(|path| path.exists());
    if let Some(fault) = ctx.settings_fault() {
        return Check::of(
            "settings",
            Err(fault.clone()),
            "Correct that value, or remove it to get the default.",
        );
    }
    let Some(path) = path else {
        return Check::of("settings", Ok("no file, so the defaults apply".into()), "");
    };
    let keys: Map<String, Value> = file::load(path).unwrap_or_default();
    let unknown: Vec<_> = keys
        .keys()
        .filter(|key| !SETTINGS_KEYS.contains(&key.as_str()))
        .collect();
    if unknown.is_empty() {
        return Check::of("settings", Ok(path.to_string()), "");
    }
    let advice = unknown
        .iter()
        .map(|key| match text::nearest(key, SETTINGS_KEYS) {
            Some(meant) => format!("{key}: did you mean {meant}?"),
            None => format!("{key}: remove it, unless another program reads it."),
        });
    let error = Error::no(
        Status::BadSetting,
        format!(
            "{path} has {} that the driver ignores",
            text::count(unknown.len(), "key")
        ),
    );
    Check::warning("settings", advice.fold(error, Error::detail))
}

fn git(ctx: &Context) -> Result<String> {
    let repo = ctx.repo().ok();
    let git = Git::new(&ctx.settings, repo.map_or(".".into(), |repo| &repo.root))?;
    if repo.is_some_and(|repo| repo.path(".git").exists()) {
        // Git's own words hold the fix for a folder that another user owns.
        let advice = "aoci cannot list the files until `git status` works there.";
        git.output(&["rev-parse", "--git-dir"])
            .map_err(|error| error.detail(advice))?;
    }
    Ok(String::from_utf8_lossy(&git.output(&["--version"])?)
        .trim()
        .to_owned())
}

fn repository(ctx: &Context) -> Result<String> {
    let (repo, estimate) = (ctx.repo()?, drift::estimate(ctx)?);
    if let Some(fault) = estimate.faults().first() {
        return Err(Error::no(
            Status::Blocked,
            format!("{} ({})", fault.target, fault.note),
        )
        .next(Next::driver(["verify"])));
    }
    let mut assets = [&repo::VOLUMES[..], &[repo::BASELINE]].concat();
    assets.retain(|name| repo.path(name).exists());
    let ignored = ctx
        .git_if_any()?
        .map(|git| git.ignored(&assets))
        .transpose()?
        .unwrap_or_default();
    if let Some(name) = ignored.first() {
        return Err(Error::no(
            Status::IndexIgnored,
            format!("Git ignores {name}, so no clone gets the index"),
        )
        .detail("Remove the ignore rule, or track the files in spite of it.")
        .next(Next::git(
            ["add", "--force", "--"]
                .into_iter()
                .chain(ignored.iter().map(String::as_str)),
        )));
    }
    Ok(format!(
        "{}, {}",
        repo.root,
        text::count(estimate.entries, "entry")
    ))
}

fn server(ctx: &Context) -> Result<String> {
    Ok(format!(
        "answers, with {}",
        text::count(ctx.aoci()?.serve()?.tools()?.len(), "tool")
    ))
}

fn state(ctx: &Context) -> Vec<Check> {
    let name_one = "Name a writable folder with --state-dir or AOCI_DRIVER_STATE_DIR.";
    let mut checks = vec![match ctx.root() {
        Ok(Some(root)) if matches!(root.place, Place::Named | Place::Dsh) => Check::of(
            "state",
            Ok(format!("{} ({})", root.dir, root.place.describe())),
            "",
        ),
        Ok(Some(root)) => {
            let shared = roots::shared(&ctx.settings)
                .map_or("dsh-aoci's folder".to_owned(), |root| root.dir.into());
            let error = Error::no(
                Status::StateUnwritable,
                format!("{shared} is not writable, so state is in {}", root.dir),
            );
            Check::warning(
                "state",
                error.detail("That is usual in a sandbox. dsh-aoci will not see these records."),
            )
        }
        Ok(None) => Check::of(
            "state",
            Err(Error::no(
                Status::StateUnwritable,
                "no folder is writable, so nothing is saved",
            )),
            name_one,
        ),
        Err(error) => Check::of("state", Err(error), name_one),
    }];
    let damaged = history::readable_roots(ctx)
        .into_iter()
        .filter_map(|root| projects::load(&root).err());
    let mend =
        "Mend the file. Otherwise the next passing verify sets it aside and starts a new one.";
    checks.extend(damaged.map(|error| Check::of("projects", Err(error), mend)));
    if let Some(repo) = ctx.repo().ok().filter(|repo| repo.has_index()) {
        checks.push(match workspace::open(&ctx.settings, repo) {
            Ok(dir) if files::writable(&dir) => Check::of("drafts", Ok(dir.into()), ""),
            Err(error) if error.status == Status::StateRefused => Check::failed("drafts", error),
            _ => {
                let error = Error::no(
                    Status::StateUnwritable,
                    format!("{} is not writable", repo.path(workspace::FOLDER)),
                );
                Check::warning(
                    "drafts",
                    error.detail(
                        "Reading and verifying work. Maintaining needs a writable checkout.",
                    ),
                )
            }
        });
    }
    checks
}
