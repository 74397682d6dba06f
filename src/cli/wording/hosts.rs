//! The set-up of Pi, Claude Code and Codex.

use camino::Utf8Path;

use crate::base::{Error, Next, Status};
use crate::cli::report::Report;
use crate::hosts::Host;
use crate::hosts::setup::{Defect, Outcome};

pub fn installed(host: Host, place: &Utf8Path, was_installed: bool, outcome: Outcome) -> Report {
    let name = host.name();
    let then = match host {
        Host::Codex => "start it, and trust the hooks in /hooks",
        _ => "restart it",
    };
    let report = match (outcome.has_changed, was_installed) {
        (true, false) => Report::done(Status::Installed, format!("set {name} up; {then}")),
        (true, true) => Report::done(Status::Updated, format!("updated {name}'s set-up; {then}")),
        (false, _) => Report::done(Status::Unchanged, format!("{name} is already set up")),
    };
    with_files(report, place, outcome)
}

pub fn uninstalled(host: Host, place: &Utf8Path, outcome: Outcome) -> Report {
    let name = host.name();
    let report = match outcome.has_changed {
        true => Report::done(
            Status::Uninstalled,
            format!("removed the hooks from {name}; restart it"),
        ),
        false => Report::done(Status::Unchanged, format!("{name} is not set up")),
    };
    with_files(report, place, outcome)
}

fn with_files(report: Report, place: &Utf8Path, Outcome { kept, .. }: Outcome) -> Report {
    let kept = kept.map(|path| format!("kept {path}, which someone else wrote or edited"));
    report
        .line(format!("hooks: {place}"))
        .field("hooks", place)
        .lines(kept)
}

pub fn not_set_up(host: Host) -> Error {
    let message = format!("not set up, so {}'s agents get no hooks", host.name());
    Error::no(Status::BundleMissing, message).next(install(host))
}

pub fn defect(host: Host, place: &Utf8Path, defect: Defect) -> Error {
    let cause = match defect {
        Defect::Outdated => "is not what this aoci-driver installs".to_owned(),
        Defect::DriverGone(driver) => format!("names {driver}, which is gone"),
        Defect::SwitchedOff(key) => {
            let message = format!("{key} in {place} switches the hooks off");
            return Error::no(Status::BundleOff, message);
        }
    };
    Error::no(Status::BundleBroken, format!("{place} {cause}")).next(install(host))
}

fn install(host: Host) -> Next {
    Next::driver(["bundle", "install", "--host", host.word()])
}
