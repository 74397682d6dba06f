//! A new index: aoci's `init`, and the first scan.

use crate::aoci::Aoci;
use crate::base::{Error, Program, Result, files};
use crate::gate::blockers;
use crate::index::{Limits, Listed, ObjectId, Role, Scope, Tree, scope};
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

/// What should be known before the first scan, after which taking a file out needs a person.
pub struct Outlook {
    pub warnings: Vec<String>,
    /// Binary and oversized files that this aoci wants entries for, each with what it is.
    pub unfit: Vec<(ObjectId, &'static str)>,
}

/// Fails where a first scan would do harm.
pub fn look_before_scan(repo: &Repo, aoci: &Aoci) -> Result<Outlook> {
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
    let (inventory, mut files) = (inventory::take(repo, &scope)?, Vec::new());
    for Listed { id, ignored } in &inventory.files {
        if scope.role(id, *ignored) == Some(Role::Index)
            && (repo.size(id).is_some() || id.is_garbled())
        {
            files.push(id);
        }
    }
    files.sort();
    let barred = blockers::barred(repo, &Limits::read(repo, version)?, &files, |_| true)?;
    if let Some(error) = blockers::unindexable(&barred) {
        return Err(Error {
            message: format!("not scanned yet, because {error}"),
            ..error
        });
    }
    let mut unfit = Vec::new();
    // An empty file is easily described.
    for id in files
        .into_iter()
        .filter(|id| repo.size(id) != Some(0) && scope.wants_entry(repo, id))
    {
        unfit.extend(scope::unfit(repo, id).map(|why| (id.clone(), why)));
    }
    let warnings = absent.details.into_iter().map(|line| line.text).collect();
    Ok(Outlook { warnings, unfit })
}
