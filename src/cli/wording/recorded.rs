//! `status` for what is about to be committed or pushed.

use super::verdict;
use crate::base::{Error, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::gate;
use crate::gate::recorded::{self, Cure, Judged};

/// Of the staging area, or with `--rev` of a commit. It exits 1 for drift.
pub fn report(ctx: &Context, rev: Option<Option<String>>) -> Result<Report> {
    let repo = ctx.repo()?;
    let env = &ctx.settings.env;
    let Some(git) = repo.git.as_ref().map(|git| git.in_hook(env)) else {
        return Err(Error::usage(
            Status::BadUsage,
            format!(
                "--staged and --rev need Git, and {} is not in Git",
                repo.root
            ),
        ));
    };
    let rev = rev.map(|rev| {
        rev.or(env.get("PRE_COMMIT_TO_REF").map(String::from))
            .unwrap_or("HEAD".into())
    });
    let commit = match gate::revision(&rev) {
        Some(revision) => Some(gate::resolve(repo, "--rev", revision)?.1),
        None if rev.is_some() => {
            return Ok(Report::done(
                Status::NoDrift,
                "nothing to judge: a branch that is deleted has no commit",
            ));
        }
        None => None,
    };
    let place = commit.as_ref().map_or("what is staged".into(), |commit| {
        format!("commit {}", text::short(commit))
    });
    let report = match recorded::judge(repo, &git, commit.as_deref(), ctx.aoci_version())? {
        None => Report::done(
            Status::NotInitialized,
            format!("nothing to judge: {place} has no aoci.txt"),
        ),
        Some(judged) => findings(ctx, judged, &place, commit.is_some()),
    };
    // Git gives the hook of `git commit PATH` a staging area of this name.
    let staging = env.get("GIT_INDEX_FILE").unwrap_or_default();
    let hint = "A commit that names paths leaves all else out, even if it is staged. Commit without paths.";
    let is_partial = report.status == Status::Drift && staging.contains("next-index-");
    let report = report.lines(is_partial.then_some(hint));
    Ok(report.field("root", &repo.root).field("commit", commit))
}

fn findings(ctx: &Context, judged: Judged, place: &str, is_commit: bool) -> Report {
    let Judged {
        entries,
        findings,
        cure,
    } = judged;
    let caveat = "(an estimate: verify decides)";
    let report = match cure {
        None => Report::done(
            Status::NoDrift,
            format!("no drift seen in {place} {caveat}"),
        ),
        Some(cure) => {
            let report = Report::no(
                Status::Drift,
                format!("drift in {place}: {} {caveat}", verdict::tally(&findings)),
            );
            let report = report.lines(findings.iter().map(verdict::line));
            let (advice, next) = advice(ctx, cure, if is_commit { "commit" } else { "stage" });
            report.line(advice).next(next)
        }
    };
    report.field("entries", entries).field("findings", findings)
}

/// `then` is what is done with the files once they are right.
fn advice(ctx: &Context, cure: Cure, then: &str) -> (String, Option<Next>) {
    match cure {
        Cure::Add(paths) => (
            format!("The work tree is right about that, so {then} it too."),
            Some(Next::git(["add", "--"]).words(paths)),
        ),
        Cure::Commit(paths) => (
            "What is staged is right about that, so commit it too.".into(),
            Some(Next::git(["commit", "--message", "Update the index", "--"]).words(paths)),
        ),
        Cure::WorkTree(next) => (
            format!("Settle that in the work tree, and {then} the index's files."),
            Some(next),
        ),
        Cure::Elsewhere => {
            let maintain = ctx.spell(&Next::maintain());
            let advice = format!("Check its branch out, run {maintain}, and commit the index.");
            (advice, None)
        }
        Cure::Unknown => {
            let advice = "This needs a person: no file that Git would add mends that. \
                Track the ignored files, or take them out of the scope.";
            (advice.into(), None)
        }
    }
}
