//! `doctor`.

use clap::ValueEnum;
use serde_json::json;

use crate::base::{Error, Next, Result, Status, text};
use crate::cli::context::Context;
use crate::cli::report::Report;
use crate::cli::wording::{hosts, setup};
use crate::hosts::agents::AgentsFile;
use crate::hosts::hook::failure::{self, Failure};
use crate::hosts::{Host, dsh};
use crate::index::layout::MANIFEST;
use crate::setup::{Locale, doctor};
use crate::store::{Place, locate, projects, roots};

/// Find out what is wrong with the set-up, with a fix for each failure
///
/// It checks aoci, Git, the repository, the state folders, the settings and the hosts, and shows a hook's last failure.
#[derive(Debug, clap::Args)]
pub struct Args {}

struct Check {
    name: &'static str,
    /// What was found, or what is wrong.
    outcome: Result<String>,
    /// Whether commands work in spite of the error.
    only_warns: bool,
}

/// `advice` serves for an error that brings no fix of its own.
fn check(name: &'static str, outcome: Result<String>, advice: &str) -> Check {
    let outcome = match outcome {
        Err(error) if error.details.is_empty() && error.next.is_none() => Err(error.detail(advice)),
        outcome => outcome,
    };
    Check {
        name,
        outcome,
        only_warns: false,
    }
}

fn warning(name: &'static str, error: Error) -> Check {
    Check {
        name,
        outcome: Err(error),
        only_warns: true,
    }
}

pub fn run(ctx: &Context, _args: Args) -> Result<Report> {
    // In the order in which failures should be mended.
    let mut checks = vec![settings(ctx)];
    checks.extend(programs(ctx));
    checks.extend(index_for_others(ctx));
    checks.extend(state(ctx));
    checks.extend(bundle(ctx));
    checks.extend(other_hosts(ctx));
    checks.extend(last_hook_failure(ctx));
    let failures = checks.iter().filter(|check| !check.only_warns);
    let failures: Vec<_> = failures
        .filter_map(|check| check.outcome.as_ref().err())
        .collect();
    let mut report = match failures.first() {
        None => Report::done(Status::Healthy, "no problems found"),
        Some(first) => {
            let headline = format!("{} found", text::count(failures.len(), "problem"));
            Report::no(Status::Unhealthy, headline).next(first.next.clone())
        }
    };
    let mut fields = Vec::new();
    for check in &checks {
        let name = check.name;
        let (level, message, advice, fix) = match &check.outcome {
            Ok(message) => ("ok", message.clone(), Vec::new(), None),
            Err(error) => {
                let fix = error.next.as_ref().map(|next| ctx.spell(next));
                let level = if check.only_warns { "warn" } else { "fail" };
                (level, ctx.redact(&error.message), ctx.details(error), fix)
            }
        };
        report = report.line(format!("{level:<5}{name}: {message}"));
        report = report.lines(advice.iter().map(|line| format!("       {line}")));
        report = report.lines(fix.iter().map(|fix| format!("       fix: {fix}")));
        fields.push(
            json!({"name": name, "level": level, "message": message, "advice": advice, "fix": fix}),
        );
    }
    Ok(report.field("checks", fields))
}

fn settings(ctx: &Context) -> Check {
    let path = ctx.settings.file.as_deref().filter(|path| path.exists());
    let outcome = match (&ctx.settings_fault, path) {
        (Some(fault), _) => Err(fault.clone()),
        (None, None) => Ok("no file, so the defaults apply".into()),
        (None, Some(path)) if ctx.settings.unknown_keys.is_empty() => Ok(path.to_string()),
        (None, Some(path)) => {
            let keys = text::count(ctx.settings.unknown_keys.len(), "key");
            let mut error = Error::no(
                Status::BadSetting,
                format!("{path} has {keys} that the driver ignores"),
            );
            for advice in setup::unknown_keys(&ctx.settings) {
                error = error.detail(advice);
            }
            return warning("settings", error);
        }
    };
    check(
        "settings",
        outcome,
        "Correct that value, or remove it to get the default.",
    )
}

fn programs(ctx: &Context) -> Vec<Check> {
    let aoci = ctx
        .binary()
        .map(setup::accepted)
        .map_err(|error| match error.status {
            Status::AociUnusable => error.next(Next::driver(["install-aoci"])),
            _ => error,
        });
    let git = doctor::git(&ctx.settings, ctx.repo().ok());
    let mut checks = vec![
        check("aoci", aoci, ""),
        check("git", git, "Install Git again."),
    ];
    checks.push(repository(ctx));
    if checks.iter().all(|check| check.outcome.is_ok()) {
        let tools = ctx
            .server()
            .and_then(|mut server| Ok(server.tools()?.len()));
        let answer = tools.map(|tools| format!("answers, with {}", text::count(tools, "tool")));
        checks.push(check(
            "server",
            answer,
            "Run `aoci doctor`, which checks aoci's own side.",
        ));
    }
    checks
}

fn repository(ctx: &Context) -> Check {
    let repo = ctx.repo();
    let is_unnamed = ctx.settings.repo.is_none();
    if is_unnamed && !repo.as_ref().is_ok_and(|repo| repo.has(MANIFEST)) {
        let folder = repo.as_ref().map_or(".".into(), |repo| repo.root.as_path());
        let below = locate::indexes_below(folder);
        if let Some(first) = below.first() {
            let names: Vec<_> = below.iter().map(ToString::to_string).collect();
            let message = format!(
                "there is no index here, and there is one in {}",
                text::some_of(&names, 10)
            );
            let error = Error::no(Status::NotInitialized, message);
            return warning(
                "repository",
                error.next(Next::driver(["doctor"]).flag("--repo", first)),
            );
        }
    }
    let examine = || {
        let estimate = ctx.estimate()?;
        doctor::index(&estimate)?;
        Ok(format!(
            "{}, {}",
            ctx.repo()?.root,
            text::count(estimate.entries(), "entry")
        ))
    };
    match repo {
        Err(error) if is_unnamed => warning("repository", error),
        _ => check(
            "repository",
            examine(),
            "Name the repository with --repo PATH.",
        ),
    }
}

/// Whether clones get the index, and whether agents are told of the driver. Commands work without either.
fn index_for_others(ctx: &Context) -> Vec<Check> {
    let mut checks = Vec::new();
    let Ok(repo) = ctx.indexed() else {
        return checks;
    };
    if let Err(error) = doctor::shared_with_clones(repo) {
        checks.push(warning("clones", error));
    }
    let examine = || hosts::block_health(AgentsFile::read(repo)?.state(Locale::of_index(repo)?)?);
    checks.push(match examine() {
        Ok(message) => check("agents", Ok(message), ""),
        Err(error) => warning("agents", error),
    });
    checks
}

fn state(ctx: &Context) -> Vec<Check> {
    let advice = "Name a writable folder with --state-dir or AOCI_DRIVER_STATE_DIR.";
    let unwritable = |message: &str| Error::no(Status::StateUnwritable, message);
    let mut checks = vec![match ctx.state_root() {
        Ok(Some(root)) if matches!(root.place, Place::Named | Place::Shared) => {
            check("state", Ok(setup::state_root(root)), "")
        }
        Ok(Some(root)) => {
            let shared =
                roots::shared(&ctx.settings).map_or("dsh-aoci's folder".into(), |root| root.dir);
            let error = unwritable(&format!(
                "{shared} is not writable, so state is in {}",
                root.dir
            ));
            warning(
                "state",
                error.detail("That is usual in a sandbox. dsh-aoci will not see these records."),
            )
        }
        Ok(None) => check(
            "state",
            Err(unwritable("no folder is writable, so nothing is saved")),
            advice,
        ),
        Err(error) => check("state", Err(error), advice),
    }];
    for error in ctx
        .readable_roots()
        .iter()
        .filter_map(|root| projects::load(root).err())
    {
        let advice =
            "Mend the file. Otherwise the next passing verify sets it aside and starts a new one.";
        checks.push(check("projects", Err(error), advice));
    }
    if let Some(repo) = ctx.repo().ok().filter(|repo| repo.has(MANIFEST)) {
        checks.push(match doctor::drafts_folder(repo) {
            Err(error) if error.status == Status::StateUnwritable => warning("drafts", error),
            outcome => check("drafts", outcome.map(String::from), ""),
        });
    }
    checks
}

/// A check for each of DSH's profiles, and none on a machine without DSH.
fn bundle(ctx: &Context) -> Vec<Check> {
    let examined = dsh::Home::of(&ctx.settings.env).map(|home| dsh::examine(&home));
    let to_check = |outcome: Result<String>| match outcome {
        Err(error) if error.status == Status::BundleMissing => warning("bundle", error),
        outcome => check(
            "bundle",
            outcome.map(|name| format!("current in profile {name}")),
            "Mend that file.",
        ),
    };
    examined.into_iter().flatten().map(to_check).collect()
}

/// A check for each other host that has run on this machine.
fn other_hosts(ctx: &Context) -> Vec<Check> {
    let mut checks = Vec::new();
    for &host in Host::value_variants() {
        let setup = host.setup(&ctx.settings.env).ok().flatten();
        let Some(setup) = setup.filter(|setup| setup.home().is_dir()) else {
            continue;
        };
        let examine = || match (setup.is_installed()?, setup.defect()?) {
            (false, _) => Err(hosts::not_set_up(host)),
            (true, Some(defect)) => Err(hosts::defect(host, &setup.place(), defect)),
            (true, None) => Ok(format!("set up in {}", setup.place())),
        };
        checks.push(match examine() {
            Err(error) if error.status != Status::BundleBroken => warning(host.word(), error),
            outcome => check(host.word(), outcome, ""),
        });
    }
    checks
}

fn last_hook_failure(ctx: &Context) -> Option<Check> {
    let env = &ctx.settings.env;
    let Failure { time, cause } = failure::last(env)?;
    let file = failure::file(env)?;
    let error = Error::no(Status::Unhealthy, format!("last failed at {time}: {cause}"));
    let advice =
        format!("The agent went on without it. This shows for a week, or until you delete {file}.");
    Some(warning("hook", error.detail(advice)))
}
