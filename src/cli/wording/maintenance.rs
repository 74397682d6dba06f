//! How a job that writes entries has ended.

use crate::base::{Next, Status, text};
use crate::cli::report::Report;
use crate::git::Operation;
use crate::index::Pass;
use crate::maintain::order::Tally;
use crate::maintain::write::Closing;
use crate::maintain::{BuildProgress, NoShare, Staged};

/// `2 written, 1 kept`, if anything was done.
pub fn counts(tally: Tally) -> Option<String> {
    let all = [
        (tally.written, "written"),
        (tally.kept, "kept"),
        (tally.moved, "moved"),
        (tally.removed, "removed"),
        (tally.reviewed, "reviewed"),
        (tally.carried, "carried"),
    ];
    let some = all.iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = some
        .map(|(count, word)| format!("{} {word}", text::thousands(*count)))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// `pass` is an optimization pass that is still open.
pub fn closed(closing: Closing, counts: &str, pass: Option<Pass>) -> Report {
    let report = match closing {
        Closing::Aligned(_) => Report::done(Status::Aligned, format!("aligned: {counts}")),
        Closing::Unverified => Report::done(Status::Unverified, format!("unverified: {counts}"))
            .line("governance is relaxed, so the closing proof was skipped"),
    };
    let Some(pass) = pass else {
        return report;
    };
    let left = text::count(pass.remaining_object_refs.len(), "entry");
    let report = report.line(format!("an optimization pass is open, with {left} left"));
    report.next(Next::driver(["preset", "optimize"]))
}

/// Adds that the index is staged, and how Git goes on.
pub fn staged(
    report: Report,
    Staged {
        operation,
        is_empty,
    }: Staged,
) -> Report {
    let report = report.field("staged", true);
    if matches!(operation, Operation::Uncommitted | Operation::Committed) {
        return report
            .line("the index is staged, for your next commit")
            .next(None);
    }
    // Only a merge and a rebase go on from there.
    if is_empty && matches!(operation, Operation::CherryPick | Operation::Revert) {
        let skip = Next::git([operation.to_string()]).word("--skip");
        return report.line("nothing is left to commit").next(skip);
    }
    // An agent has no editor for the commit's message.
    let go_on = Next::git(["-c", "core.editor=true"])
        .word(operation)
        .word("--continue");
    report.line("the index is staged").next(go_on)
}

pub fn no_share(why: NoShare, progress: BuildProgress, done: &str) -> Report {
    let (why, next) = match why {
        NoShare::OtherWritesDrafts(name) => (format!("{name} writes the drafts"), None),
        NoShare::OthersHold(files) => (
            format!("other agents hold {}", text::count(files, "file")),
            None,
        ),
        NoShare::RestIsForOne => (
            "the rest is work for one agent".into(),
            Some(Next::maintain()),
        ),
        NoShare::BuildEnded => ("the build has ended".into(), None),
    };

    let report = Report::done(Status::NoShare, format!("{done}no share is left: {why}"));
    report.field("build", progress).next(next)
}
