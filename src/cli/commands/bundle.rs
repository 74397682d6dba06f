//! `bundle`.

use camino::{Utf8Path, Utf8PathBuf};
use clap::ValueEnum;

use crate::base::{Error, Next, Result, Status, files};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::hosts as wording;
use crate::hosts::agents::AgentsFile;
use crate::hosts::dsh::{BundleChange, Setup};
use crate::hosts::{self, Host, package};
use crate::index::ObjectId;
use crate::index::layout::MANIFEST;
use crate::setup::Locale;
use crate::store::Repo;

/// Bring the index to the agents of DSH, Pi, Claude Code or Codex, or to any agent through AGENTS.md
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: BundleAction,
}

#[derive(Debug, clap::Subcommand)]
enum BundleAction {
    /// Set a host up, or bring its set-up up to date
    Install(Target),
    /// Take out of a host just what install added
    Uninstall(Target),
    /// Write the bundle's npm package to a folder
    Export {
        dir: Utf8PathBuf,
        /// Replace files in DIR that differ from the bundle's
        #[arg(long)]
        force: bool,
    },
}

#[derive(Debug, clap::Args)]
struct Target {
    /// The program that your agents run in, or agents for a block in this repository's AGENTS.md
    #[arg(long, value_name = "HOST", default_value = "dsh")]
    host: Host,

    /// The DSH profile [default: DSH_PROFILE, else web, or desktop if only that exists]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

pub fn run(ctx: &Context, args: Args) -> Result<Report> {
    let is_install = matches!(args.action, BundleAction::Install(_));
    let Target { host, profile } = match args.action {
        BundleAction::Install(target) | BundleAction::Uninstall(target) => target,
        BundleAction::Export { dir, force } => return export(&dir, force),
    };
    if profile.is_some() && host != Host::Dsh {
        let message = "only DSH has profiles; leave --profile out";
        return Err(Error::usage(Status::BadUsage, message));
    }
    let report = match host.setup(&ctx.settings.env)? {
        Some(setup) if is_install => install_in(ctx, host, &*setup)?,
        Some(setup) => wording::uninstalled(host, &setup.place(), setup.uninstall()?),
        None if host == Host::Agents => change_agents_file(ctx, is_install)?,
        None => {
            let setup = Setup::new(&ctx.settings.env, profile.as_deref())?;
            let report = if is_install {
                install_in_dsh(ctx, &setup)?
            } else {
                note_other_hosts(ctx);
                uninstall_from_dsh(ctx, &setup)?
            };
            report
                .field("profile", &setup.profile.name)
                .field("bundle", &setup.copy)
        }
    };
    Ok(report.field("host", host.word()))
}

fn change_agents_file(ctx: &Context, is_install: bool) -> Result<Report> {
    ctx.require_writable("a change of AGENTS.md")?;
    let repo = ctx.repo()?;
    let file = AgentsFile::read(repo)?;
    let edit = if is_install {
        file.install(Locale::of_index(ctx.indexed()?)?)?
    } else {
        file.uninstall()?
    };
    let mut report = if is_install {
        wording::block_installed(edit.before)
    } else {
        wording::block_uninstalled(edit.before)
    };
    if let Some(path) = &edit.saved {
        report = report.line(wording::block_saved(path));
    }
    // The file is a source like any other, so its entry may be out of date now.
    if repo.has(MANIFEST)
        && let Ok(estimate) = ctx.estimate()
    {
        if !estimate.faults.is_empty() {
            report = report.next(estimate.next());
        } else if estimate.drift.contains_key(&file.id) {
            report = report
                .line(format!(
                    "The index does not describe {} as it is now.",
                    file.id
                ))
                .next(maintain_only(repo, &file.id));
        }
    }
    Ok(report.field("file", repo.path(&file.id)))
}

/// The command that orders `id` and no older drift.
fn maintain_only(repo: &Repo, id: &ObjectId) -> Next {
    // In a subfolder that has a file of the same name, the short path would mean that one.
    if repo.argument(id).is_ok_and(|meant| meant == *id) {
        Next::maintain().word(id)
    } else {
        Next::maintain().word(files::portable(&repo.path(id)))
    }
}

/// DSH is only the default, and its user may have meant another host.
fn note_other_hosts(ctx: &Context) {
    for host in Host::value_variants() {
        let setup = host.setup(&ctx.settings.env).ok().flatten();
        if setup.is_some_and(|setup| setup.is_installed().unwrap_or(false)) {
            let name = host.name();
            let word = host.word();
            ctx.note(format!(
                "{name} keeps its hooks; to remove those, add --host {word}"
            ));
        }
    }
}

fn install_in(ctx: &Context, host: Host, setup: &dyn hosts::setup::Setup) -> Result<Report> {
    let driver = ctx.settings.env.this_program()?;
    let was_installed = setup.is_installed()?;
    let outcome = setup.install(&driver)?;
    if let Some(defect) = setup.defect()? {
        ctx.note(wording::defect(host, &setup.place(), defect).message);
    }
    let report = wording::installed(host, &setup.place(), was_installed, outcome);
    Ok(report
        .line(format!("driver: {driver}"))
        .field("driver", driver))
}

fn install_in_dsh(ctx: &Context, setup: &Setup) -> Result<Report> {
    let name = &setup.profile.name;
    let copy = &setup.copy;
    let driver = ctx.settings.env.this_program()?;
    let (status, headline) = match setup.install(&driver)? {
        BundleChange::Made => (
            Status::Installed,
            format!("installed the bundle in profile {name}; restart DSH"),
        ),
        BundleChange::Updated => (
            Status::Updated,
            format!("updated the bundle in profile {name}; restart DSH"),
        ),
        BundleChange::Unneeded => (
            Status::Unchanged,
            format!("the bundle is already installed in profile {name}"),
        ),
        BundleChange::ForAPerson(command) => {
            let on_the_page = format!("choose Add plugin, enter {copy} and enable it");
            return Ok(desktop_steps(&on_the_page, &ctx.spell(&command)));
        }
    };
    if !setup.check_composition()? {
        ctx.note("the composed configuration is unchecked, because no dsh command can print it");
    }
    if setup.profile.manifest()?.loads("dsh-aoci") {
        ctx.note("dsh-aoci is loaded too, so agents get the instructions of both");
    }
    let report = Report::done(status, headline).line(format!("bundle: {copy}"));
    Ok(report
        .line(format!("driver: {driver}"))
        .field("driver", driver))
}

fn uninstall_from_dsh(ctx: &Context, setup: &Setup) -> Result<Report> {
    let name = &setup.profile.name;
    let report = match setup.uninstall()? {
        BundleChange::ForAPerson(command) => {
            let steps = desktop_steps(&format!("remove {}", package::NAME), &ctx.spell(&command));
            return Ok(steps.line("Then run this command again, to remove the bundle's files."));
        }
        BundleChange::Made => Report::done(
            Status::Uninstalled,
            format!("removed the bundle from profile {name}; restart DSH"),
        ),
        _ => Report::done(
            Status::Unchanged,
            format!("the bundle is not installed in profile {name}"),
        ),
    };
    let users = setup.users();
    if !users.is_empty() {
        return Ok(report.line(format!("kept its files for: {}", users.join(", "))));
    }
    let kept = setup.remove_files()?;
    Ok(report.lines(kept.map(|folder| format!("kept {folder}, which was edited"))))
}

fn desktop_steps(on_the_page: &str, command: &str) -> Report {
    let headline = "the Desktop app manages its own profile, so this needs a person";
    Report::done(Status::NeedsPerson, headline)
        .line(format!("In the app's Plugins page, {on_the_page}, then restart the app."))
        .line("Or install the app's own dsh (Manage dsh Command in its menu), quit the app fully, and run:")
        .line(format!("  {command}"))
}

fn export(dir: &Utf8Path, force: bool) -> Result<Report> {
    let changed = package::compare(dir)?.changed;
    if !force && !changed.is_empty() {
        return Err(Error::usage(
            Status::WouldOverwrite,
            format!("{dir} has files of its own: {}", changed.join(", ")),
        )
        .detail("Name an empty folder, or add --force to replace them."));
    }
    package::write(dir)?;
    Ok(Report::done(
        Status::Exported,
        format!("exported {} to {dir}", package::NAME),
    )
    .field("bundle", dir))
}
