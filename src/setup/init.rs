//! A new index: aoci's `init`, and the first scan.

use crate::aoci::Aoci;
use crate::base::{Error, Program, Result, files};
use crate::gate::blockers;
use crate::index::{Limits, Role, Scope, Tree};
use crate::store::{Repo, inventory};

/// Runs `aoci init`. Without a `locale`, the project's in the settings file is used. Returns the one that was.
pub fn initialise(
    aoci: &Aoci,
    locale: Option<&str>,
    profile: Option<&str>,
    host: Option<&str>,
) -> Result<&'static str> {
    let mut declared = aoci.settings.projects.iter();
    let declared =
        declared.find(|project| files::real_folder(&project.root).as_deref() == Some(aoci.root));
    let locale = match locale.or(declared.and_then(|project| project.locale.as_deref())) {
        Some(locale) if locale.eq_ignore_ascii_case("zh-CN") => "zh-CN",
        _ => "en-US",
    };
    let mut words = vec!["init", "--locale", locale];
    words.extend(
        profile
            .iter()
            .flat_map(|profile| ["--scope-profile", profile]),
    );
    words.extend(host.iter().flat_map(|host| ["--agent", host]));
    let ran = aoci.write(&words)?;
    let needs_decision = ran
        .complaint()
        .contains("initial_scope_requires_machine_decision");
    let task = "Git tracks a link, a submodule, or a name that aoci never indexes, such as .env. Untrack or rename it.";
    match ran.ok() {
        Err(error) if needs_decision => Err(error.needs_person(task, None)),
        outcome => outcome.map(|_| locale),
    }
}

/// Fails where a first scan would do harm. Otherwise returns aoci's state, whose details are warnings.
pub fn check_before_scan(repo: &Repo, aoci: &Aoci) -> Result<Error> {
    // Where a commit has the Baseline it was deleted, and a scan would accept every stale entry.
    let absent = blockers::missing_baseline(repo)?;
    if absent
        .next
        .as_ref()
        .is_none_or(|next| next.program != Program::Aoci)
    {
        return Err(absent);
    }
    let version = aoci.binary.version();
    let scope = Scope::read(repo, version.as_ref());
    if let Some(fault) = scope.faults.first() {
        return Err(fault.clone());
    }
    let mut files = inventory::list(repo, &scope)?;
    files.retain(|file| {
        scope.role(&file.id, file.ignored) == Some(Role::Index) && repo.size(&file.id).is_some()
    });
    files.sort_by(|a, b| a.id.cmp(&b.id));
    match blockers::unindexable(
        &Limits::read(repo, version)?,
        files.iter().map(|file| &file.id),
    ) {
        Some(error) => Err(Error {
            message: format!("not scanned yet, because {error}"),
            ..error
        }),
        None => Ok(absent),
    }
}
