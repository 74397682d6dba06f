//! The cause and the way out of each state that writing entries cannot settle.
//!
//! States are told by finding codes and by the files themselves, because aoci's own advice is the same
//! for all of them through rc21. One blocker is reported at a time: the one that must go first.

pub mod database;
pub mod restore;

use crate::aoci::Facts;
use crate::aoci::facts::Budget;
use crate::base::error::{Error, Result};
use crate::base::next::Next;
use crate::base::{Status, text};
use crate::cli::context::Context;
pub use crate::gate::blockers::database::undeclared_source;
pub use crate::gate::blockers::restore::missing_baseline;
use crate::gate::findings::Kind;
use crate::index::config;
use crate::index::config::Config;
use crate::store::{repo, workspace};

/// Says that no command can settle `error`, and what someone has to do.
pub fn needs_person(error: Error, task: impl AsRef<str>) -> Error {
    error.detail(format!("This needs a person: {}", task.as_ref()))
}

/// What blocks the index. `None` when all that is left is authoring, or nothing.
pub fn find(ctx: &Context, facts: &Facts) -> Result<Option<Error>> {
    let finding = |code: &str| {
        facts
            .findings
            .iter()
            .find(|finding| finding.code.ends_with(code))
    };
    let fault = facts
        .findings
        .iter()
        .find(|finding| Kind::of(finding) == Some(Kind::Fault));
    // An interrupted write also leaves a Volume ahead of the Baseline, and a restore would undo it.
    Ok(Some(
        if facts.recovery_pending || facts.has("recovery_pending") {
            recovery(ctx)?
        } else if facts.has("baseline_missing") {
            restore::missing_baseline(ctx)?
        } else if let Some(finding) = finding("_volume_unbaselined") {
            restore::altered_volume(ctx, finding)?
        } else if facts.has("scope_change_required") {
            scope_change(ctx)?
        } else if facts.has("cognition_budget_exceeded") {
            over_budget(ctx, "the index is over its budget", &facts.budget)
        } else if facts.has("managed_scope_invalid") {
            let error = Error::no(
                Status::ScopeInvalid,
                "aoci cannot work out which files are in scope",
            );
            let show = ctx.spell(&Next::aoci(["scope", "status"]));
            needs_person(
                error,
                format!(
                    "mend the rule in {} or the Git fault that this names: {show}",
                    config::CONFIG
                ),
            )
        } else if let Some(fault) = fault {
            let about = format!("{} {} {}", fault.code, fault.target, fault.cause);
            let advice =
                Some(fault.safe_repair_action.as_str()).filter(|advice| !advice.is_empty());
            let error = Error::no(
                Status::Blocked,
                format!("aoci is blocked by {}", about.trim()),
            );
            needs_person(
                error,
                advice.unwrap_or("the driver knows no way out of this finding."),
            )
        } else {
            return database::find(ctx, facts);
        },
    ))
}

/// Why aoci gave no verdict at all. `complaint` is what it said instead.
pub fn diagnose(ctx: &Context, complaint: &str) -> Error {
    match restore::unreadable(ctx) {
        Ok(Some(error)) | Err(error) => error,
        Ok(None) => needs_person(
            Error::unusable(Status::NoVerdict, "aoci gave no verdict").detail(complaint),
            "the index's files look whole, so only aoci's words above say what is wrong.",
        ),
    }
}

/// The way out when the index is over its budget, or a write would put it there. `cause` says which.
pub fn over_budget(ctx: &Context, cause: &str, budget: &Budget) -> Error {
    let error =
        budget
            .violations
            .iter()
            .fold(Error::no(Status::OverBudget, cause), |error, violation| {
                let what = format!("{} {}", violation.path, violation.field);
                let what = if violation.path.is_empty() {
                    "the whole index"
                } else {
                    what.trim()
                };
                let [actual, max] =
                    [violation.actual_tokens, violation.max_tokens].map(text::thousands);
                error.detail(text::inline(&format!(
                    "{what}: {actual} tokens, at most {max}"
                )))
            });
    needs_person(
        error,
        "aoci lets nobody else raise a budget or take files out of the index. To raise it:",
    )
    .detail(format!(
        "  {}",
        ctx.spell(&Next::aoci(["scope", "budget", "set", "--max-tokens", "N"]))
    ))
    .detail(format!(
        "  {}",
        ctx.spell(&Next::driver(["scope", "activate"]))
    ))
}

/// The way out of an interrupted write.
pub fn recovery(ctx: &Context) -> Result<Error> {
    let repo = ctx.repo()?;
    let receipts = config::open_transactions(repo);
    let pending = |cause: &str| Error::no(Status::RecoveryPending, cause);
    if let Some(id) = config::open_scope_change(repo) {
        let resume = Next::aoci(["scope", "resume", "--transaction", &id]);
        return Ok(pending("a scope change was interrupted").next(resume));
    }
    let request = workspace::existing(&ctx.settings, repo)?
        .is_some_and(|dir| dir.join(workspace::REQUEST).exists());
    let Some(receipt) = receipts
        .first()
        .map(|name| format!("{}/{}", config::TRANSACTIONS, text::inline(name)))
    else {
        return Ok(
            pending("a write was under way, and has ended since").next(Next::driver(["verify"]))
        );
    };
    Ok(
        if !(receipts[0].starts_with("entries-") || (request && receipts[0].starts_with("remove-")))
        {
            needs_person(
                pending(&format!("aoci takes {receipt} for an unfinished operation")),
                "resume the aoci command that left it, or move it out of that folder if it is not aoci's.",
            )
        } else if request {
            pending("a write of entries was interrupted")
                .detail("Its request was saved, and maintenance sends it again first.")
                .next(Next::maintain())
        } else {
            needs_person(
                pending("another client's write of entries was interrupted"),
                format!(
                    "have that client send the identical batch again. If it is gone, move {receipt} elsewhere."
                ),
            )
        },
    )
}

fn scope_change(ctx: &Context) -> Result<Error> {
    let newer_rules = Config::load(ctx.repo()?)?.sensitive_name_rules == "v2";
    if let Some(version) = ctx
        .binary()?
        .version()
        .filter(|version| newer_rules && !version.is_at_least("0.2.0-rc1"))
    {
        let error = Error::no(Status::VersionMismatch, format!("this index was made by aoci 0.2, and this is aoci {version}")).detail("aoci 0.1 takes that for a scope change. Activating it would break the index for everyone else.");
        let install = ctx.spell(&Next::driver(["install-aoci", "--version", "VERSION"]));
        return Ok(needs_person(
            error,
            format!("install the 0.2 release that the team uses: {install}"),
        ));
    }
    let cause = format!(
        "the scope or budget in {} is not the one that {} records",
        config::CONFIG,
        repo::BASELINE
    );
    Ok(Error::no(Status::ScopeChangeRequired, cause).next(Next::driver(["scope", "activate"])))
}
