//! Finds the blocker that must be removed first. A blocker is a state that writing entries cannot settle.
//!
//! Each is recognised by the codes of aoci's findings and by the files themselves, because through 0.1.0-rc21 aoci
//! gives the same advice for all of them.

use super::{budget, database, first_scan, restore};
use crate::aoci::{Facts, Service, leftovers};
use crate::base::{Error, Next, Result, Status, Version};

use crate::index::Config;
use crate::index::layout::{BASELINE, CONFIG, TRANSACTIONS};
use crate::store::{Repo, workspace};

/// What blocks the index. `None` when all that is left is authoring, or nothing.
pub fn find(repo: &Repo, aoci: &dyn Service, facts: &Facts) -> Result<Option<Error>> {
    // An interrupted write also leaves a Volume ahead of the Baseline, and a restore would undo it.
    if facts.recovery_pending || facts.has("recovery_pending") {
        return recovery(repo).map(Some);
    }
    if let Some(path) = leftovers::find(repo).first() {
        let error = Error::no(
            Status::RecoveryPending,
            format!("a killed aoci left {path}"),
        )
        .detail("It is no source, and maintenance moves it aside.");
        return Ok(Some(error.next(Next::maintain())));
    }
    if facts.has("baseline_missing") {
        return match restore::deleted_baseline(repo)? {
            Some(error) => Ok(Some(error)),
            None => first_scan::not_scanned(repo, aoci.version()).map(Some),
        };
    }
    let mut reasons = facts.findings.iter();
    if let Some(reason) = reasons.find(|reason| reason.code.ends_with("_volume_unbaselined")) {
        return restore::altered_volume(repo, reason).map(Some);
    }
    if facts.has("scope_change_required") {
        let mismatch = require_same_generation(repo, aoci.version()).err();
        return Ok(Some(mismatch.unwrap_or_else(scope_change)));
    }
    if facts.has("cognition_budget_exceeded") {
        return Ok(Some(budget::exceeded(&facts.budget)));
    }
    if facts.has("managed_scope_invalid") {
        if let Some(git) = &repo.git {
            git.require_working()?;
        }
        let error = Error::no(
            Status::ScopeInvalid,
            "aoci cannot work out which files are in scope",
        );
        let task = format!("mend the rule in {CONFIG} or the Git fault that this names: ");
        return Ok(Some(
            error.needs_person(task, Next::aoci(["scope", "status"])),
        ));
    }
    if let Some(fault) = facts.faults().next() {
        let message = format!(
            "aoci is blocked by {} {} {}",
            fault.code, fault.target, fault.cause
        );
        let task = match fault.safe_repair_action.as_str() {
            "" => "the driver knows no way out of this finding.",
            advice => advice,
        };
        return Ok(Some(
            Error::no(Status::Blocked, message.trim()).needs_person(task, None),
        ));
    }
    database::find(repo, aoci, facts)
}

/// Why aoci gave no verdict at all. `complaint` is what it said instead.
pub fn diagnose(repo: &Repo, complaint: &str) -> Error {
    match restore::unreadable(repo) {
        Ok(Some(error)) | Err(error) => error,
        Ok(None) => {
            let task =
                "the index's files look whole, so only aoci's words above say what is wrong.";
            Error::unusable(Status::NoVerdict, "aoci gave no verdict")
                .detail(complaint)
                .needs_person(task, None)
        }
    }
}

/// For an `error` about conflict markers, the way out that Git knows. Any other error stays as it is.
pub fn explain_conflict(repo: &Repo, error: Error) -> Error {
    if error.status != Status::MergeConflict {
        return error;
    }
    match diagnose(repo, "") {
        diagnosis if diagnosis.status == Status::MergeConflict => diagnosis,
        // The Baseline has taken the markers in, or there is none to tell a whole commit by.
        _ => error,
    }
}

/// The way out of an interrupted write.
pub fn recovery(repo: &Repo) -> Result<Error> {
    let pending = |cause: &str| Error::no(Status::RecoveryPending, cause);
    if let Some(id) = repo.open_scope_change() {
        let resume = Next::aoci(["scope", "resume", "--transaction", &id]);
        return Ok(pending("a scope change was interrupted").next(resume));
    }
    let Some(name) = repo.open_transactions().into_iter().next() else {
        return Ok(pending("a write was under way, and has ended since").next(Next::verify()));
    };
    let receipt = format!("{TRANSACTIONS}/{name}");
    let has_saved_request =
        workspace::existing(repo)?.is_some_and(|dir| dir.join(workspace::REQUEST).exists());
    Ok(match name.split('-').next() {
        Some("entries" | "remove") if has_saved_request => {
            pending("a write of entries was interrupted")
                .detail("Its request was saved, and maintenance sends it again first.")
                .next(Next::maintain())
        }
        Some("root") => pending("a write of the index's overview was interrupted")
            .detail("aoci finishes it when maintenance begins.")
            .next(Next::maintain()),
        Some("entries") => {
            let task = format!(
                "have that client send the identical batch again. If it is gone, move {receipt} elsewhere."
            );
            pending("another client's write of entries was interrupted").needs_person(task, None)
        }
        _ => {
            let task = "resume the aoci command that left it, or move it out of that folder if it is not aoci's.";
            pending(&format!("aoci takes {receipt} for an unfinished operation"))
                .needs_person(task, None)
        }
    })
}

/// Fails where aoci 0.1 meets an index of 0.2. Saving the configuration, it would drop the keys that it does not know.
pub fn require_same_generation(repo: &Repo, version: Option<Version>) -> Result<()> {
    if let Some(version) = version.filter(|version| !version.is_at_least("0.2.0-rc1"))
        && Config::read(repo)?.is_from_0_2()
    {
        let message = format!("this index was made by aoci 0.2, and this is aoci {version}");
        let why = "aoci 0.1 takes that for a scope change. Activating it would break the index for everyone else.";
        let install = Next::driver(["install-aoci", "--version", "VERSION"]);
        let error = Error::no(Status::VersionMismatch, message).detail(why);
        return Err(error.needs_person("install the 0.2 release that the team uses: ", install));
    }
    Ok(())
}

/// The error for a configured scope that is not the active one.
pub fn scope_change() -> Error {
    let cause = format!("the scope or budget in {CONFIG} is not the one that {BASELINE} records");
    Error::no(Status::ScopeChangeRequired, cause).next(Next::driver(["scope", "activate"]))
}
