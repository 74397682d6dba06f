//! A new index: aoci's `init`, and the first scan.

use anyhow::Context as _;

use super::{Locale, adopt, config};
use crate::aoci::Aoci;
use crate::base::{Error, Next, Result, Status, files};
use crate::gate::{active_scope, blockers};
use crate::index::layout::{BASELINE, CODE_VOLUME, CONFIG, MANIFEST, VOLUMES};
use crate::index::{Config, Volume};
use crate::store::Repo;

/// Where an existing configuration waits while `aoci init` runs.
const CONFIG_ASIDE: &str = ".aoci/config.before-init.json";

/// What the user chose for a new index.
pub struct Choices<'a> {
    pub locale: Option<&'a str>,
    pub profile: Option<&'a str>,
    /// The MCP host that aoci should set up.
    pub host: Option<&'a str>,
}

/// What the entries were taken to describe at a scan.
pub enum Scanned {
    /// There were no entries.
    Empty,
    /// The files of this commit.
    AtCommit(String),
    /// Nothing, because no commit has the entries.
    Unconfirmed,
}

/// Runs `aoci init`, and returns the locale of the new index.
pub fn initialise(repo: &Repo, aoci: &Aoci, choices: &Choices) -> Result<Locale> {
    if blockers::is_in_head(repo, MANIFEST)? {
        // The index was deleted, and is to be restored.
        return Err(blockers::diagnose(repo, ""));
    }
    require_untracked_state(repo)?;
    let config = Config::read(repo)?;
    let locale = choose_locale(aoci, choices, &config);
    let locale_name = locale.to_string();
    let mut words = vec!["init", "--locale", &locale_name];
    if let Some(profile) = choices.profile {
        words.extend(["--scope-profile", profile]);
    }
    if let Some(host) = choices.host {
        words.extend(["--agent", host]);
    }
    // Where a configuration has outlived its Volumes, aoci would start a legacy index in a single file.
    if repo.has(CONFIG) {
        rename(repo, CONFIG, CONFIG_ASIDE)?;
    }
    let ran = aoci.write(&words);
    restore_config(repo)?;
    let ran = ran?;

    let needs_decision = ran
        .complaint()
        .contains("initial_scope_requires_machine_decision");
    let task = "Git tracks a link, a submodule, or a name that aoci never indexes, such as .env or node_modules. Untrack or rename it.";
    match ran.ok() {
        Err(error) if needs_decision => Err(error.needs_person(task, None)),
        outcome => outcome.map(|_| locale),
    }
}

/// aoci starts no index while Git tracks `.aoci/`, as it does in a clone of a repository that ignores only its Volumes.
fn require_untracked_state(repo: &Repo) -> Result<()> {
    let Some(git) = &repo.git else {
        return Ok(());
    };
    if git.tracked(&[CONFIG, BASELINE])?.is_empty() {
        return Ok(());
    }
    let task = "copy the aoci*.txt files from a checkout that has them. Or, to start a new index, run init again after ";
    let untrack = Next::git(["rm", "-r", "--cached", "--", ".aoci"]);
    Err(Error::no(
        Status::IndexIgnored,
        "Git has .aoci/, but not the index that it belongs to",
    )
    .needs_person(task, untrack))
}

/// Puts back a configuration that [`initialise`] set aside, also after a run that was killed.
pub fn restore_config(repo: &Repo) -> Result<()> {
    if repo.has(CONFIG_ASIDE) {
        rename(repo, CONFIG_ASIDE, CONFIG)?;
    }
    Ok(())
}

fn rename(repo: &Repo, from: &str, to: &str) -> Result<()> {
    let renamed = files::rename(repo.path(from).as_std_path(), repo.path(to).as_std_path());
    Ok(renamed.with_context(|| format!("cannot move {from} to {to}"))?)
}

/// An existing configuration's locale, else the chosen one, else the project's in the settings file, else English.
fn choose_locale(aoci: &Aoci, choices: &Choices, config: &Config) -> Locale {
    let mut projects = aoci.settings.projects.iter();
    let project =
        projects.find(|project| files::real_folder(&project.root).as_deref() == Some(aoci.root));
    let declared = project.and_then(|project| project.locale.as_deref());
    let name = config.locale.as_deref().or(choices.locale).or(declared);
    name.map_or(Locale::English, Locale::named)
}

/// Has aoci write the Baseline. No entry that is already there counts as current unless Git shows that it is.
pub fn scan(repo: &Repo, aoci: &Aoci) -> Result<Scanned> {
    include_ignored_volumes(repo, aoci)?;
    let scanned = if Volume::read(repo, &[CODE_VOLUME])?.ids().len() == 0 && !repo.has(BASELINE) {
        aoci.write(&["scan"])?.ok()?;
        Scanned::Empty
    } else {
        if !blockers::is_in_head(repo, CONFIG)? {
            adopt::keep_described_files(repo, aoci)?;
        }
        adopt::scan(repo, aoci)?.map_or(Scanned::Unconfirmed, Scanned::AtCommit)
    };
    active_scope::remember(repo);
    Ok(scanned)
}

/// aoci refuses to scan while Git ignores a Volume, unless a rule of the user's brings that Volume in.
fn include_ignored_volumes(repo: &Repo, aoci: &Aoci) -> Result<()> {
    // aoci asks Git only when the root is the top of a repository.
    let Some(git) = repo.git.as_ref().filter(|_| repo.has(".git")) else {
        return Ok(());
    };
    let ignored = git.ignored(&VOLUMES)?;
    let patterns: Vec<_> = ignored.iter().map(ToString::to_string).collect();
    config::add_rules(
        repo,
        aoci,
        "index",
        &patterns,
        "The index is kept out of Git",
    )
}
