//! The set-up of Pi, Claude Code and Codex, and the block in `AGENTS.md`.

use camino::Utf8Path;

use crate::base::{Error, Next, Result, Status};
use crate::cli::report::Report;
use crate::hosts::Host;
use crate::hosts::agents::{BlockState, FILE};
use crate::hosts::setup::{Defect, Outcome};

pub fn installed(host: Host, place: &Utf8Path, was_installed: bool, outcome: Outcome) -> Report {
    let name = host.name();
    let last_step = match host {
        Host::Codex => "start it, and trust the hooks in /hooks",
        _ => "restart it",
    };
    let report = if !outcome.has_changed {
        Report::done(Status::Unchanged, format!("{name} is already set up"))
    } else if was_installed {
        Report::done(
            Status::Updated,
            format!("updated {name}'s set-up; {last_step}"),
        )
    } else {
        Report::done(Status::Installed, format!("set {name} up; {last_step}"))
    };
    with_files(report, place, outcome)
}

pub fn uninstalled(host: Host, place: &Utf8Path, outcome: Outcome) -> Report {
    let name = host.name();
    let report = if outcome.has_changed {
        Report::done(
            Status::Uninstalled,
            format!("removed the hooks from {name}; restart it"),
        )
    } else {
        Report::done(Status::Unchanged, format!("{name} is not set up"))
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

/// `before` is the state of the block before it was installed.
pub fn block_installed(before: BlockState) -> Report {
    match before {
        BlockState::Absent => Report::done(
            Status::Installed,
            format!("added the driver's block to {FILE}"),
        ),
        BlockState::Outdated => Report::done(
            Status::Updated,
            format!("updated the driver's block in {FILE}"),
        ),
        BlockState::Current => Report::done(
            Status::Unchanged,
            format!("{FILE} already has the driver's block"),
        ),
    }
}

pub fn block_uninstalled(before: BlockState) -> Report {
    if before == BlockState::Absent {
        Report::done(
            Status::Unchanged,
            format!("{FILE} has no block of the driver's"),
        )
    } else {
        Report::done(
            Status::Uninstalled,
            format!("removed the driver's block from {FILE}"),
        )
    }
}

pub fn block_saved(path: &Utf8Path) -> String {
    format!("the old block had other text, which is saved in {path}")
}

/// What `doctor` says of the block.
pub fn block_health(state: BlockState) -> Result<String> {
    let message = match state {
        BlockState::Current => return Ok(format!("{FILE} tells agents how to use the driver")),
        BlockState::Absent => format!("{FILE} does not tell agents how to use the driver"),
        BlockState::Outdated => {
            format!("the block in {FILE} is not the one that this aoci-driver writes")
        }
    };
    Err(Error::no(Status::BundleMissing, message).next(install_command(Host::Agents)))
}

pub fn not_set_up(host: Host) -> Error {
    let message = format!("not set up, so {}'s agents get no hooks", host.name());
    Error::no(Status::BundleMissing, message).next(install_command(host))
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
    Error::no(Status::BundleBroken, format!("{place} {cause}")).next(install_command(host))
}

pub fn install_command(host: Host) -> Next {
    Next::driver(["bundle", "install", "--host", host.word()])
}
